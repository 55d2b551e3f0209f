import { expect, it } from 'vitest';
import { useProduct } from '../../test/support/product.ts';
import { loadSettings } from '../../wiring/settings/settings.ts';
import { diagnose } from './doctor.ts';

const product = useProduct();

it('finds the stack in the data folder, and reaches its servers, nodes and certificates', async () => {
  const findings = await diagnose(loadSettings({ COUNTERFOIL_DATA_DIR: product.dataDir }));
  const details = Object.fromEntries(findings.map(({ check, detail }) => [check, detail]));
  const roundTrip = expect.stringMatching(/^[\d.]+ ms$/);
  expect(details).toMatchObject({
    'Round trip, store': roundTrip,
    'Round trip, queue': roundTrip,
    'Round trip, ledger': roundTrip,
    'Node, peer-org2': expect.stringContaining('its certificate expires on'),
    'Node, orderer-1': expect.stringContaining('its certificate expires on'),
    'Certificate, Org1MSP submitter': expect.stringContaining('expires on'),
    'Block bytes': '16384, for batches of up to 500',
    'Block fill': expect.stringMatching(/^\d+%/),
  });
});
