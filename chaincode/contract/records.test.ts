import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ACTIONS } from '../domain/request.ts';
import { SAMPLE_AGREEMENT } from '../domain/samples.fixture.ts';
import { act, approved, given } from '../domain/scenario.fixture.ts';
import { throughCouch } from './memory.fixture.ts';
import { decodeAgreement, decodeWrites, encodeAgreement, FormatError } from './records.ts';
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
      fc.property(extras, fc.constantFrom('amend', 'reverse'), (extra, action) => {
        const body = action === 'amend' ? { ...SAMPLE_AGREEMENT, ...extra } : {};
        const agreement = given(approved).when(act('tech.maker', action, body));
        const record = encodeAgreement(agreement);
        const read = decodeAgreement(throughCouch(record));
        expect(read).toEqual(agreement);
        expect(encodeAgreement(read)).toBe(record);
      }),
      SEEDED,
    );
  });

  it('is smaller than the request, even with its proposal and trail', () => {
    const agreement = given().when(act('tech.maker', 'create', SAMPLE_AGREEMENT, { submit: true }));
    expect(encodeAgreement(agreement).length).toBeLessThan(JSON.stringify(SAMPLE_AGREEMENT).length);
  });

  it('keeps format 1 readable', () => {
    const record =
      '{"format":1,"id":"A","status":"CREATED","units":["TECH"],"version":1,"revision":0,"writers":["tech.maker"],"terms":["RECHARGE",null,"2026-11-05T10:00:00.000Z","TECH","CAD",[["CAPM-UK",[["100.00","capm-uk.approver","2026-11"]]]],[]],"trail":[["2026-11-05T10:00:00.000Z","Created","tech.maker","CREATED","create"]]}';
    expect(decodeAgreement(record)).toStrictEqual(given().when(act('tech.maker', 'create')));
  });

  it.each(['agreement/A', 'request/Org1MSP/r', 'user/u'])('is refused when newer: %s', (key) => {
    expect(() => decodeWrites([{ key, value: '{"format":2}' }])).toThrow(/format 2/);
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
