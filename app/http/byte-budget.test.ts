import { expect, test } from 'vitest';
import { ByteBudget } from './byte-budget.ts';

test('a user over their share waits, while others pass', async () => {
  const budget = new ByteBudget(100);
  const granted: string[] = [];
  await budget.take('ann', 70);
  const waiting = budget.take('ann', 20).then(() => granted.push('ann'));
  await budget.take('bob', 30).then(() => granted.push('bob'));
  budget.giveBack('ann', 70);
  await waiting;
  expect(granted).toEqual(['bob', 'ann']);
});
