import fc from 'fast-check';
import { expect, test } from 'vitest';
import { useProduct } from '../../test/support/product.ts';

const product = useProduct({ RATE_LIMIT: '0' });
const UNITS = ['TECH', 'RISK', 'CAPM-UK'];
const PERIODS = ['2026-10', '2026-11', '2026-12'];
const as = (unit: string, role: string) => product.as(`${unit.toLowerCase()}.${role}`);

const steps = fc.record({
  number: fc.nat(5),
  action: fc.constantFrom(
    'amend',
    'amend',
    'amend',
    'reverse',
    'close',
    'dispute',
    'resolve',
    'recall',
    'closePeriod',
  ),
  approvals: fc.constantFrom(0, 1, 2, 2, 2),
  cents: fc.integer({ min: -99_999, max: 99_999 }),
  period: fc.constantFrom(...PERIODS),
});

async function balancesSeenBy(unit: string): Promise<any[]> {
  return (await as(unit, 'controller').get('/v1/balances')).body.items;
}

test('after any actions both sides see the same debts, and a closed period never moves', async () => {
  const frozen = new Map<string, any[]>();
  const states = new Set<string>();

  for (const { number, action, approvals, cents, period } of fc.sample(steps, {
    seed: 9,
    numRuns: 40,
  })) {
    const parties = [
      UNITS[number % 3]!,
      UNITS[(number + 1 + Math.floor(number / 3)) % 3]!,
    ] as const;
    const [provider, receiver] = parties;
    const path = `/v1/agreements/A${number}`;
    const line = {
      foreignBUAmount: (cents / 100).toFixed(2),
      foreignBUApproverId: `${receiver.toLowerCase()}.approver`,
      period,
    };
    const terms = {
      _id: `A${number}`,
      localBUName: provider,
      foreignBURechargeDetails: [{ foreignBUName: receiver, foreignBURecharge: [line] }],
    };
    const bodies: Record<string, object> = {
      amend: terms,
      reverse: { period, reason: 'Wrong' },
      dispute: { reason: 'Wrong' },
    };
    const maker = as(provider, 'maker');
    if ((await maker.get(path)).status === 404) {
      await maker.settle('POST', '/v1/agreements?submit=true', terms);
    } else if (action === 'closePeriod') {
      await as(provider, 'controller').settle(
        'POST',
        `/v1/units/${provider}/periods/${period}/close`,
      );
      const key = `${provider} ${period}`;
      const now = (await balancesSeenBy(provider)).filter((item) => item.period === period);
      frozen.set(key, frozen.get(key) ?? now);
    } else await maker.settle('POST', `${path}/${action}`, bodies[action]);

    const { revision } = (await maker.get(path)).body;
    for (const unit of parties.slice(0, approvals)) {
      await as(unit, 'approver').settle('POST', `${path}/approve`, { revision });
    }

    const all: any[] = (await product.as('auditor').get('/v1/balances')).body.items;
    states.add(JSON.stringify(all));
    for (const unit of UNITS) {
      const seen = await balancesSeenBy(unit);
      expect(seen).toEqual(all.filter((item) => [item.provider, item.receiver].includes(unit)));
      for (const period of PERIODS.filter((period) => frozen.has(`${unit} ${period}`))) {
        expect(seen.filter((item) => item.period === period)).toEqual(
          frozen.get(`${unit} ${period}`),
        );
      }
    }
  }
  expect(states.size).toBeGreaterThan(5);
  expect([...frozen.values()].flat().length).toBeGreaterThan(0);
});
