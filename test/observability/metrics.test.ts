import { expect, test } from 'vitest';
import { sampleAgreement } from '../support/client.ts';
import { useProduct } from '../support/product.ts';
import { PATIENTLY } from './trace.fixture.ts';

const product = useProduct({ BLOCK_SIZE: '4' });

async function valueAt(series: string): Promise<number | undefined> {
  const lines: string[] = (await product.as().get('/metrics')).body.split('\n');
  const line = lines.find((each) => each.startsWith(`counterfoil_${series} `));
  return line ? Number(line.split(' ')[1]) : undefined;
}

test('outcomes are counted by resulting status and by reason, from zero', async () => {
  const clashes = 'rejections_total{code="ALREADY_EXISTS"}';
  expect(await valueAt(clashes)).toBe(0);
  expect(await valueAt('resubmissions_total{reason="conflict"}')).toBe(0);

  const [maker, agreement] = [product.as('tech.maker'), sampleAgreement()];
  await maker.commit('POST', '/v1/agreements?submit=true', agreement);
  await maker.settle('POST', '/v1/agreements', agreement);

  await expect.poll(() => valueAt(clashes), PATIENTLY).toBe(1);
  expect(await valueAt('agreement_actions_total{action="create",status="PENDING_APPROVAL"}')).toBe(
    1,
  );
  // The embedded ledger puts one transaction in each block.
  const blocks = await valueAt('block_fill_ratio_count');
  expect(await valueAt('block_fill_ratio_sum')).toBe(blocks! / 4);
});
