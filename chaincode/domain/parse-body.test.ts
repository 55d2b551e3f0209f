import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { parseBody } from './parse-body.ts';
import { type Reason, Refusal } from './refusal.ts';
import { ACTIONS, type Action } from './request.ts';
import { type LineSketch, SAMPLE_AGREEMENT, terms } from './samples.fixture.ts';
import { BODIES } from './shapes.ts';
import { delegationsSubject, parseSubject, periodSubject, userSubject } from './subjects.ts';

function refusalOf(body: unknown, action: Action = 'create'): Reason | undefined {
  try {
    parseBody(action, body);
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error.reason;
    throw error;
  }
}

describe('parseBody', () => {
  it('drops output-only fields, and accepts its own result', () => {
    const read = {
      ...SAMPLE_AGREEMENT,
      status: 'APPROVED',
      version: 3,
      statuses: [{}],
      proposal: null,
    };
    expect(parseBody('update', parseBody('update', read))).toEqual(SAMPLE_AGREEMENT);
  });

  const document = (url: string) => ({
    supportingDocuments: [{ url, attachmentDate: '2026-01-01' }],
  });
  it.each([
    [{ 'a/b~': 1 }, '/a~1b~0'],
    [{ 'nul\0': 1 }, '/nul\uFFFD'],
    [JSON.parse('{"__proto__": {}}'), '/__proto__'],
    [{ attributes: JSON.parse('{"__proto__": "x"}') }, '/attributes/__proto__'],
    [{ attributes: { size: 1 } }, '/attributes/size'],
    [{ description: 'a\0b' }, '/description'],
    [{ description: '\uD83D' }, '/description'],
    [{ _id: '../x' }, '/_id'],
    [{ creationDate: '2026-02-30' }, '/creationDate'],
    [{ currency: 'cad' }, '/currency'],
    [{ foreignBURechargeDetails: [] }, '/foreignBURechargeDetails'],
    [document('javascript:alert(1)'), '/supportingDocuments/0/url'],
    [terms(['tech.approver', 1]), '/foreignBURechargeDetails/0/foreignBUName'],
    [
      { ...terms(['wm-us.lead', 1.5]), currency: 'JPY' },
      '/foreignBURechargeDetails/0/foreignBURecharge/0/foreignBUAmount',
    ],
  ])('points at the fault in %j', (change, pointer) => {
    expect(refusalOf({ ...terms(), ...change })).toMatchObject({
      code: 'INVALID',
      errors: [{ pointer }],
    });
  });

  it('holds an agreement to 2,000 lines and 512 KiB', () => {
    const lines = (count: number) => terms(...Array<LineSketch>(count).fill(['wm-us.lead', 1]));
    expect(refusalOf(lines(2000))).toBeUndefined();
    expect(refusalOf(lines(2001))?.code).toBe('TOO_LARGE');
    expect(refusalOf({ ...terms(), description: '😀'.repeat(130_000) })).toBeUndefined();
    expect(refusalOf({ ...terms(), description: '😀'.repeat(132_000) })?.code).toBe('TOO_LARGE');
  });

  it('bounds the errors that it lists', () => {
    const body = { ...terms(), supportingDocuments: Array(5000).fill({}) };
    expect(refusalOf(body)?.errors).toHaveLength(100);
  });

  it('answers any JSON with a body or a refusal', () => {
    fc.assert(
      fc.property(fc.constantFrom(...ACTIONS), fc.jsonValue(), (action, body) => {
        expect([undefined, 'INVALID']).toContain(refusalOf(body, action)?.code);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it.each(ACTIONS)('describes %s as a closed JSON Schema', (action) => {
    const schema = z.toJSONSchema(BODIES[action], { io: 'input' });
    expect(schema).toMatchObject({ type: 'object', additionalProperties: false });
  });
});

describe('parseSubject', () => {
  it('reads the paths that are built', () => {
    const paths = [periodSubject('TECH', '2026-11'), userSubject('a@b.c'), delegationsSubject('a')];
    expect(paths.map(parseSubject)).toEqual([
      { kind: 'period', unit: 'TECH', period: '2026-11' },
      { kind: 'user', id: 'a@b.c' },
      { kind: 'delegations', lender: 'a' },
    ]);
  });

  it.each(['', 'a\n', 'units/', 'users/a/b', 'units/A/periods/2026-13', 'x/A'])(
    'refuses %j',
    (path) => {
      expect(parseSubject(path)).toBeUndefined();
    },
  );
});

it('takes a netting run of 200 units that all owe each other, and none of twice that size', () => {
  const units = Array.from({ length: 200 }, (_, n) => `UNIT-${100 + n}`);
  const items = units.flatMap((payer, n) =>
    units.slice(n + 1).map((payee) => [payer, payee, 'EUR', '1234567.89']),
  );
  const run = { upTo: '2026-11', basis: units.map((unit) => [unit, 0]), items, payments: [] };
  expect(parseBody('openRun', run).items).toHaveLength(19_900);
  expect(() => parseBody('openRun', { ...run, payments: items })).toThrow('over 1024 KiB');
});
