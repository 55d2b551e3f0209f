import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { adviceWhenClosed } from '../domain/periods.ts';
import { type LineSketch, terms } from '../domain/samples.fixture.ts';
import { linesOf } from '../domain/terms.ts';
import { directoryBatches, entry } from './entries.fixture.ts';
import { Memory } from './memory.fixture.ts';
import { STORY } from './story.fixture.ts';

const formatsWritten = (memory: Memory) => [
  ...new Set(memory.transactions.at(-1)!.map(({ value }) => JSON.parse(value).format)),
];
const upgrade = async (memory: Memory) => {
  await memory.declare('Org1MSP');
  await memory.declare('Org2MSP');
};

it('reads and writes format 1 as commit 308980e does, so that their endorsers agree', async () => {
  const memory = await Memory.withDirectory(1);
  const digests = [];
  for (const batch of STORY) {
    await memory.apply(batch);
    const readAndWritten = JSON.stringify([memory.reads.flat().sort(), memory.transactions.at(-1)]);
    digests.push(createHash('sha256').update(readAndWritten).digest('hex').slice(0, 8));
  }
  // Taken by running that commit's `applyBatch` on this story. Never take them from today's code.
  expect(digests.join(' ')).toBe(
    'e01f140a 7f86a3de b4ea0950 abf218f2 01aa93ae d404e816 5b98e20b a842adc1 a6f46e9e 90609bf6 ed7e3c30 4bfd217e d055b7c3 5f27810b e30a908f e4e67d72',
  );
});

describe('the switch to format 2', () => {
  const create = (id: string) => ['tech.maker', 'create', id, terms()] as const;

  it('waits for every organisation that has a unit, and can be held back again', async () => {
    const memory = await Memory.withDirectory(1);
    expect(await memory.declare('Org1MSP')).toEqual({ isRecorded: false, waitingFor: ['Org2MSP'] });
    expect(await memory.declare('Org1MSP')).toEqual({ isRecorded: true, waitingFor: ['Org2MSP'] });
    // The released listener passes over these keys, and over no others.
    expect(memory.transactions.at(-1)!.map(({ key }) => key)).toEqual(['admins/ready/Org1MSP']);
    await memory.declare('Org1MSP', 1);
    expect((await memory.declare('Org2MSP')).waitingFor).toEqual(['Org1MSP']);
    await memory.send(...create('A'));
    expect(formatsWritten(memory)).toEqual([1]);

    expect((await memory.declare('Org1MSP')).waitingFor).toEqual([]);
    expect((await memory.declare('Org2MSP')).isRecorded).toBe(true);
    await memory.declare('Org1MSP', 1);
    await memory.send(...create('B'));
    expect(formatsWritten(memory)).toEqual([2]);
  });

  it('keeps the names of format 1 from being taken in another case', async () => {
    const memory = await Memory.withDirectory(1);
    const put = (id: string) =>
      memory.send('admin', 'putUser', `users/${id}`, { unit: 'TECH', roles: [] });
    expect([await put('Ann'), await put('ANN')]).toEqual(['COMMITTED', 'COMMITTED']);
    await memory.declare('Org1MSP');
    await memory.declare('Org2MSP');
    for (const twin of ['ann', 'Tech.Maker']) expect(await put(twin)).toBe('ALREADY_EXISTS');
    const unit = { name: 'Twin', currency: 'EUR' };
    expect(await memory.send('admin', 'putUnit', 'units/wm-us', unit)).toBe('ALREADY_EXISTS');
    expect([await put('Ann'), await put('ANN')]).toEqual(['COMMITTED', 'COMMITTED']);
  });

  it("covers an organisation's very first request", async () => {
    const memory = new Memory();
    await upgrade(memory);
    for (const { mspId, entries } of directoryBatches()) {
      await memory.apply(entries.slice(0, 1), mspId);
      expect(formatsWritten(memory)).toEqual([2]);
    }
  });

  it('takes in an organisation that joins later, even one that acts before it is ready', async () => {
    const memory = await Memory.withDirectory();
    const body = { unit: { name: 'Late', currency: 'EUR' }, admin: { id: 'late.admin' } };
    await memory.apply([entry('late.admin', 'init', 'units/LATE', body)], 'Org3MSP');
    expect(formatsWritten(memory)).toEqual([1]);
    await memory.send(...create('A'));
    expect(formatsWritten(memory)).toEqual([2]);

    expect((await memory.declare('Org3MSP')).waitingFor).toEqual([]);
    const user = entry('late.admin', 'putUser', 'users/late.maker', { unit: 'LATE', roles: [] });
    expect((await memory.apply([user], 'Org3MSP')).outcomes).toMatchObject([
      { status: 'COMMITTED' },
    ]);
    expect(formatsWritten(memory)).toEqual([2]);
  });

  it('is the reason given for what format 1 cannot hold', async () => {
    const memory = await Memory.withDirectory(1);
    const body = terms();
    body.foreignBURechargeDetails[0]!.foreignBURecharge[0]!.lineId = 'hosting';
    const { outcomes } = await memory.apply([entry('tech.maker', 'create', 'A', body)]);
    expect(outcomes[0]!.error?.detail).toMatch(/^The field "lineId" needs ledger format 2/);
    await upgrade(memory);
    expect(await memory.send('tech.maker', 'create', 'A', body)).toBe('COMMITTED');
  });

  it.each([
    ['XCG', 'putUnit', 'units/CURACAO', { name: 'Curaçao', currency: 'XCG', mspId: 'Org1MSP' }],
    ['auth0|123', 'putUser', 'users/auth0|123', { unit: 'TECH', roles: ['maker'] }],
  ] as const)('is needed for %s, which older endorsers refuse', async (value, ...request) => {
    const memory = await Memory.withDirectory(1);
    const { outcomes } = await memory.apply([entry('admin', ...request)]);
    expect(outcomes[0]!.error?.detail).toContain(`"${value}" needs ledger format 2`);
    await upgrade(memory);
    expect(await memory.send('admin', ...request)).toBe('COMMITTED');
  });

  it('changes no outcome and no answer, wherever in a story it comes', async () => {
    async function tell(switchAt: number) {
      const memory = await Memory.withDirectory(1);
      const told: unknown[] = [];
      for (const [at, batch] of STORY.entries()) {
        if (at === switchAt) await upgrade(memory);
        told.push((await memory.apply(batch)).outcomes);
      }
      for (const batch of STORY) expect((await memory.apply(batch)).outcomes).toEqual([]);
      const user = 'auditor';
      told.push(await memory.ask({ name: 'agreements', user, filter: {}, limit: 9 }));
      for (const span of [undefined, { first: 4, last: 5 }, { first: 11, last: 12 }]) {
        const versions = await memory.ask({ name: 'history', user, id: 'A', span });
        told.push(versions.map(({ agreement }: any) => agreement));
      }
      const text = JSON.stringify(told, (key, value) => (key === 'lineId' ? undefined : value));
      // Format 1 keeps the released words, which give no advice.
      return JSON.parse(text.replaceAll(`. ${adviceWhenClosed('TECH')}`, ''));
    }
    const inFormat1 = await tell(-1);
    for (const at of STORY.keys()) expect(await tell(at)).toEqual(inFormat1);
  });
});

describe('a vote in format 2', () => {
  const approvers = ['capm-uk.approver', 'wm-us.approver', 'apac-jp.approver'];

  it('writes under 2 KB on 2,000 lines and a long trail, and reads no terms', async () => {
    const memory = await Memory.withDirectory();
    const lines = Array.from({ length: 2000 }, (_, i): LineSketch => [approvers[i % 3]!, i]);
    const rounds = Array.from({ length: 50 }).flatMap(() => [
      entry('tech.maker', 'recall', 'A', { reason: 'x'.repeat(4000) }),
      entry('tech.maker', 'submit', 'A'),
    ]);
    await memory.apply([
      entry('tech.maker', 'create', 'A', terms(...lines), { submit: true }),
      ...rounds,
    ]);
    expect(await memory.send('tech.controller', 'closePeriod', 'units/TECH/periods/2026-10')).toBe(
      'COMMITTED',
    );
    const readTerms = [];
    for (const user of ['tech.approver', ...approvers]) {
      expect(await memory.send(user, 'approve', 'A', { revision: 51 })).toBe('COMMITTED');
      const written = memory.transactions.at(-1)!.map(({ key, value }) => key + value);
      expect(Buffer.byteLength(written.join(''))).toBeLessThan(2000);
      expect(memory.reads).toHaveLength(2);
      readTerms.push(memory.reads.flat().includes('agreement/A#1'));
    }
    expect(readTerms).toEqual([false, false, false, false]);
    expect([...memory.records.keys()].filter((key) => key.includes('#'))).toEqual([
      'agreement/A#1',
    ]);
    expect(memory.agreement('A')).toMatchObject({ status: 'APPROVED' });
  });

  it.each([
    ['2026-10', 'COMMITTED', 2],
    ['2026-11', 'PERIOD_CLOSED', 3],
    ['2026-12', 'COMMITTED', 3],
  ])('that is the last, once %s is closed, is %s', async (period, outcome, rounds) => {
    const memory = await Memory.withDirectory();
    const body = terms(['capm-uk.approver', 10]);
    await memory.send('tech.maker', 'create', 'A', body, { submit: true });
    await memory.send('capm-uk.approver', 'approve', 'A', { revision: 1 });
    await memory.send('capm-uk.controller', 'closePeriod', `units/CAPM-UK/periods/${period}`);
    expect(await memory.send('tech.approver', 'approve', 'A', { revision: 1 })).toBe(outcome);
    expect(memory.reads).toHaveLength(rounds);
  });

  it('still counts the trail that its record leaves out', async () => {
    const memory = await Memory.withDirectory();
    await memory.send('tech.maker', 'create', 'A', terms());
    const rounds = Array.from({ length: 125 }).flatMap(() => [
      entry('tech.maker', 'submit', 'A'),
      entry('tech.maker', 'recall', 'A', { reason: 'x'.repeat(4000) }),
    ]);
    await memory.apply(rounds);
    const { outcomes } = await memory.apply([entry('tech.maker', 'submit', 'A')]);
    expect(outcomes[0]!.error?.detail).toContain('its trail is full');
  });
});

it.each([
  [1, false],
  [40, true],
])('keeps every version of a batch of %i rounds; some under keys: %s', async (count, hasKeys) => {
  const memory = await Memory.withDirectory();
  const rounds = Array.from({ length: count }).flatMap(() => [
    entry('tech.maker', 'submit', 'A'),
    entry('tech.maker', 'recall', 'A'),
  ]);
  const { agreements } = await memory.apply([
    entry('tech.maker', 'create', 'A', terms()),
    ...rounds,
  ]);
  const history = await memory.ask({ name: 'history', user: 'tech.maker', id: 'A' });

  const numbers = Array.from({ length: 1 + rounds.length }, (_, at) => at + 1);
  expect(agreements.map(({ agreement }) => agreement.version)).toEqual(numbers);
  expect(history.map(({ agreement }: any) => agreement.statuses.length)).toEqual(numbers);
  expect(agreements.at(-1)!.record).not.toContain('superseded');
  expect(memory.records.get('agreement/A')!.length).toBeLessThanOrEqual(4096);
  expect([...memory.records.keys()].some((key) => key.startsWith('version/'))).toBe(hasKeys);
});

describe("a line's id", () => {
  const lines = (...sketches: [amount: number, lineId?: string][]) => {
    const body = terms(...sketches.map(([amount]): LineSketch => ['capm-uk.approver', amount]));
    for (const [at, [, lineId]] of sketches.entries()) {
      body.foreignBURechargeDetails[at]!.foreignBURecharge[0]!.lineId = lineId;
    }
    return body;
  };
  const idsIn = (memory: Memory) =>
    linesOf(memory.agreement('A')!.terms).map(({ lineId }) => lineId);

  it.each([1, 2] as const)(
    'is kept when sent back, and never given twice: from format %i',
    async (format) => {
      const memory = await Memory.withDirectory(format);
      await memory.send('tech.maker', 'create', 'A', lines([10], [20], [30]));
      expect(idsIn(memory)).toEqual(['1', '2', '3']);
      await upgrade(memory);
      await memory.send('tech.maker', 'update', 'A', lines([21, '2'], [30], [40], [50, '2.3']));
      expect(idsIn(memory)).toEqual(['2', '3', '2.3.1', '2.3']);
      await memory.send('tech.maker', 'update', 'A', lines([10]));
      expect(idsIn(memory)).toEqual(['3.1']);
    },
  );

  it('is unique within the terms', async () => {
    const memory = await Memory.withDirectory();
    expect(await memory.send('tech.maker', 'create', 'A', lines([1, 'x'], [2, 'x']))).toBe(
      'INVALID',
    );
    await memory.send('tech.maker', 'create', 'A', lines([1], [2, '1']));
    expect(idsIn(memory)).toEqual(['1.1.1', '1']);
  });
});
