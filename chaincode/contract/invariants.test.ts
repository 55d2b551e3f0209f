import fc from 'fast-check';
import { expect, it } from 'vitest';
import { AGREEMENT_ACTIONS, type Agreement, STATUSES } from '../domain/agreement.ts';
import { agreedLines } from '../domain/entries.ts';
import { type LineSketch, terms, unitOf } from '../domain/samples.fixture.ts';
import { usualBody } from '../domain/scenario.fixture.ts';
import { entry } from './entries.fixture.ts';
import type { BatchEntry } from './interface.ts';
import { Memory } from './memory.fixture.ts';

const UNITS = ['tech', 'risk', 'capm-uk'];
const APPROVERS = UNITS.flatMap((unit) => [`${unit}.approver`, `${unit}.lead`]);
const unit = fc.constantFrom(...UNITS);
const period = fc.constantFrom('2026-10', '2026-11', '2026-12');
const lines = fc.array(
  fc.tuple(fc.constantFrom(...APPROVERS.slice(2)), fc.integer({ min: -3, max: 3 }), period),
  { minLength: 1, maxLength: 3 },
);

/** Requests for the agreement as it now stands. */
type Move = (agreement: Agreement | undefined) => BatchEntry[];

const action = fc
  .tuple(
    fc.constantFrom('tech', ...UNITS),
    fc.constantFrom('maker', 'lead'),
    fc.constantFrom(...AGREEMENT_ACTIONS),
    lines,
    period,
  )
  .map(
    ([code, role, name, sketches, month]): Move =>
      (agreement) => {
        const body: any = usualBody(name, agreement?.revision);
        if (body.localBUName) Object.assign(body, terms(...(sketches as LineSketch[])));
        if (body.period) body.period = month;
        return [entry(`${code}.${role}`, name, 'A', body)];
      },
  );
const votes = fc.shuffledSubarray(APPROVERS, { minLength: 4 }).map(
  (voters): Move =>
    (agreement) =>
      voters.map((id) => entry(id, 'approve', 'A', usualBody('approve', agreement?.revision))),
);
const upkeep = fc.tuple(unit, period, fc.nat(4)).map(
  ([code, month, choice]): Move =>
    () => {
      const id = `${code}.approver`;
      const home = unitOf(id);
      const admin = home.mspId === 'Org1MSP' ? 'admin' : 'capm-uk.admin';
      const put = (disabled: boolean) =>
        entry(admin, 'putUser', `users/${id}`, { unit: home.code, roles: ['approver'], disabled });
      const path = `units/${home.code}/periods/${month}`;
      const loan = { to: `${code}.lead`, from: '2026-11-01', until: '2026-11-30' };
      return [
        entry(`${code}.controller`, 'closePeriod', path),
        entry(`${code}.controller`, 'reopenPeriod', path),
        entry(id, 'delegate', `delegations/${id}`, loan),
        put(true),
        put(false),
      ].slice(choice, choice + 1);
    },
);
const story = fc.tuple(
  lines,
  fc.array(fc.oneof(action, action, action, votes, votes, upkeep), {
    minLength: 20,
    maxLength: 50,
  }),
);

const figures = (agreement: Agreement | undefined, code?: string, month?: string) =>
  (agreement ? agreedLines(agreement) : [])
    .filter(
      (line) => !code || (line.period === month && [line.provider, line.receiver].includes(code)),
    )
    .map((line) => `${line.receiver} ${line.period} ${line.amount}`)
    .sort();

/** Judged from the trail alone, without the seats that the rules keep. */
function expectConsent(before: Agreement, after: Agreement): void {
  const opened = after.statuses.findLastIndex(
    ({ action }) => action !== 'approve' && action !== 'dispute',
  );
  const [opening, ...rest] = after.statuses.slice(opened);
  const voters = rest
    .filter(({ action }) => action === 'approve')
    .map(({ initiator }) => initiator);
  const parties = [...agreedLines(before), ...agreedLines(after)].flatMap((l) => [
    l.provider,
    l.receiver,
  ]);
  expect(voters.map((id) => unitOf(id).code)).toEqual(expect.arrayContaining(parties));
  expect(new Set(voters).size).toBe(voters.length);
  expect(voters).not.toContain(opening!.initiator);
}

it('moves no amount without every party, nor in a closed period, however it is batched', async () => {
  const seen = { statuses: new Set<string>(), codes: new Set<string>(), changes: 0 };
  const property = fc.asyncProperty(story, async ([first, moves]) => {
    const memory = await Memory.withDirectory();
    const closed = new Map<string, [unit: string, period: string]>();
    const sent: BatchEntry[] = [];
    const create: Move = () => [
      entry('tech.maker', 'create', 'A', terms(...first), { submit: true }),
    ];
    for (const move of [create, ...moves]) {
      for (const request of move(memory.agreement('A'))) {
        const before = memory.agreement('A');
        const { outcomes, periods } = await memory.apply([request]);
        const after = memory.agreement('A')!;
        sent.push(request);
        for (const where of closed.values()) {
          expect(figures(after, ...where)).toEqual(figures(before, ...where));
        }
        if (String(figures(before)) !== String(figures(after))) {
          expectConsent(before!, after);
          seen.changes++;
        }
        for (const each of periods) {
          if (each.closed) closed.set(each.unit + each.period, [each.unit, each.period]);
          else closed.delete(each.unit + each.period);
        }
        seen.statuses.add(after.status);
        seen.codes.add(outcomes[0]!.error?.code ?? '');
      }
    }
    expect(await historyWhenBatched(sent)).toEqual(await versionsIn(memory));
  });
  await fc.assert(property, { seed: 11, numRuns: 120 });
  // The stories must reach the cases that the checks are about.
  expect([...seen.statuses].sort()).toEqual(STATUSES.toSorted());
  expect(seen.codes).toContain('PERIOD_CLOSED');
  expect(seen.changes).toBeGreaterThan(100);
});

/** Sends each organisation's consecutive requests together, and every batch twice. */
async function historyWhenBatched(requests: BatchEntry[]): Promise<Agreement[]> {
  const memory = await Memory.withDirectory();
  const batches: BatchEntry[][] = [];
  for (const request of requests) {
    const last = batches.at(-1);
    if (last && unitOf(last[0]!.user).mspId === unitOf(request.user).mspId) last.push(request);
    else batches.push([request]);
  }
  for (const batch of batches) {
    await memory.apply(batch);
    await memory.apply(batch);
  }
  return versionsIn(memory);
}

async function versionsIn(memory: Memory): Promise<Agreement[]> {
  const history = await memory.ask({ name: 'history', user: 'auditor', id: 'A' });
  return history.map(({ agreement }: any) => agreement);
}
