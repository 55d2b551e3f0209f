import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ACTIONS } from '../domain/request.ts';
import { SAMPLE_AGREEMENT } from '../domain/samples.fixture.ts';
import { act, approved, given } from '../domain/scenario.fixture.ts';
import { decode, encode } from './kinds.ts';
import { throughCouch } from './memory.fixture.ts';
import { FormatError } from './packing.ts';
import { decodeWrites } from './records.ts';
import { decodeBatch, encodeBatch } from './wire.ts';

const SEEDED = { seed: 2026, numRuns: 200 };
const anyText = fc.string({ unit: 'binary' });

describe('a record', () => {
  it('survives CouchDB, to the byte, whatever users wrote', () => {
    const text = anyText.filter((each) => !each.includes('\0'));
    const key = fc.constantFrom('_id', 'z', 'a', '10', '9', 'constructor', '~version');
    const extras = fc.record(
      { description: text, attributes: fc.dictionary(key, text) },
      { requiredKeys: [] },
    );
    fc.assert(
      fc.property(
        extras,
        fc.constantFrom('amend', 'reverse'),
        fc.constantFrom(1, 2),
        (extra, action, format) => {
          const body = action === 'amend' ? { ...SAMPLE_AGREEMENT, ...extra } : {};
          const agreement = given(approved).when(act('tech.maker', action, body));
          const record = encode('agreements', agreement, format);
          const read = decode('agreements', 'A', throughCouch(record));
          expect(read).toEqual(agreement);
          expect(encode('agreements', read, format)).toBe(record);
        },
      ),
      SEEDED,
    );
  });

  it('is smaller than the request, even with its proposal and trail', () => {
    const agreement = given().when(act('tech.maker', 'create', SAMPLE_AGREEMENT, { submit: true }));
    expect(encode('agreements', agreement, 2).length).toBeLessThan(
      JSON.stringify(SAMPLE_AGREEMENT).length,
    );
  });

  it('keeps format 1 readable', () => {
    const record =
      '{"format":1,"id":"A","status":"CREATED","units":["TECH"],"version":1,"revision":0,"writers":["tech.maker"],"terms":["RECHARGE",null,"2026-11-05T10:00:00.000Z","TECH","CAD",[["CAPM-UK",[["100.00","capm-uk.approver","2026-11"]]]],[]],"trail":[["2026-11-05T10:00:00.000Z","Created","tech.maker","CREATED","create"]]}';
    expect(decode('agreements', 'A', record)).toStrictEqual(
      given().when(act('tech.maker', 'create')),
    );
  });

  it('keeps format 2 readable', () => {
    const record =
      '{"format":2,"status":"CREATED","units":["TECH"],"data":[null,1,0,["RECHARGE",null,"2026-11-05T10:00:00.000Z",1,"CAD",[["CAPM-UK",[["100.00","capm-uk.approver","2026-11"]]]],[]],["tech.maker"],[[2,"Created",6,0,"create"]]]}';
    expect(decode('agreements', 'A', record)).toStrictEqual(
      given().when(act('tech.maker', 'create')),
    );
  });

  it.each([
    '2026-11-05T10:00:00.123Z',
    '1969-12-31T23:59:59.999Z',
    '2026-11-05T10:00:00+01:00',
    '2026-11-05T10:00:00.12Z',
  ])('keeps the time %s as it was written', (at) => {
    const agreement = given().when(
      act('tech.maker', 'create', { creationDate: '2026-11-05' }, { at, submit: true }),
    );
    expect(decode('agreements', 'A', encode('agreements', agreement, 2))).toEqual(agreement);
  });

  it('is read rightly when a unit has the name of a status', () => {
    const agreement = { ...given(approved).when(), visibleTo: ['APPROVED', 'CAPM-UK'] };
    expect(decode('agreements', 'A', encode('agreements', agreement, 2))).toEqual(agreement);
  });

  const line = Array(40).fill('1');
  it.each([
    ['agreement/A', { format: 3 }, 'ledger format 3'],
    ['user/u', { format: 3 }, 'ledger format 3'],
    ['invoice/1', { format: 2, data: [] }, 'the ledger key invoice/1'],
    ['unit/U', { format: 2, data: [], owner: 'x' }, 'the field "owner"'],
    ['agreement/A', { format: 1, owner: 'x' }, 'the field "owner"'],
    ['agreement/A', { format: 2, owner: 'x' }, 'the field "owner"'],
    [
      'request/Org1MSP/r',
      { format: 1, data: [0, ...Array(40).fill(null), 1] },
      /cell \d+ of a marker/,
    ],
    [
      'agreement/A#1',
      { format: 2, data: ['R', '', '', '', '', [['U', [line]]]] },
      /cell \d+ of a line/,
    ],
  ])('stops the reader by name when it is newer: %s %#', (key, value, name) => {
    expect(() => decodeWrites([{ key, value: JSON.stringify(value) }])).toThrow(name);
  });
});

describe('the wire', () => {
  const heading = {
    requestId: anyText,
    user: anyText,
    action: fc.constantFrom(...ACTIONS),
    subject: anyText,
  };
  const abandoned = fc.record({ code: fc.constant('MALFORMED' as const), detail: anyText });
  const batch = fc.array(
    fc.oneof(fc.record({ ...heading, message: anyText }), fc.record({ ...heading, abandoned })),
  );

  it('carries any batch, and notices a missing end', () => {
    fc.assert(
      fc.property(batch, (entries) => {
        expect(decodeBatch(encodeBatch(entries))).toEqual(entries);
        const last = {
          requestId: 'r',
          user: 'u',
          action: 'submit',
          subject: 'A',
          message: '{}',
        } as const;
        expect(() => decodeBatch(encodeBatch([...entries, last]).subarray(0, -1))).toThrow(
          FormatError,
        );
      }),
      SEEDED,
    );
  });

  it.each(['', 'null\n', '{"format":2,"rows":[]}\n', '{"format":1,"rows":[[1]]}\n'])(
    'refuses %j',
    (text) => expect(() => decodeBatch(Buffer.from(text))).toThrow(FormatError),
  );
});

it('zips a large batch, and refuses one that is cut short', () => {
  const heading = { requestId: 'r', user: 'u', action: 'create', subject: 's' } as const;
  const entries = [{ ...heading, message: 'Zürich '.repeat(10_000) }];
  const bytes = encodeBatch(entries);
  expect(bytes.length).toBeLessThan(10_000);
  expect(decodeBatch(bytes)).toEqual(entries);
  expect(() => decodeBatch(bytes.subarray(0, -9))).toThrow(FormatError);
});
