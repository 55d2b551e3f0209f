import { describe, expect, it } from 'vitest';
import { agreedLines } from './entries.ts';
import { parseBody } from './parse-body.ts';
import { terms } from './samples.fixture.ts';
import {
  act,
  allApprove,
  approved,
  closes,
  created,
  given,
  inFormat,
  submitted,
} from './scenario.fixture.ts';
import { viewersOf } from './visibility.ts';

const maker = (action: Parameters<typeof act>[1], body?: object) => act('tech.maker', action, body);
const approves = (user: string) => act(user, 'approve');
const amounts = (agreement: any) => agreedLines(agreement).map((l) => `${l.period} ${l.amount}`);
const agreed = (body: object) => [maker('create', body), maker('submit'), ...allApprove];

describe('a dispute', () => {
  const closing = [...approved, maker('close'), approves('capm-uk.approver')];
  const overruled = [act('capm-uk.maker', 'dispute'), approves('tech.approver')];

  it('empties the seats that its unit filled, so the last approval does not override it', () => {
    const agreement = given(closing).when(...overruled);
    expect(agreement.status).toBe('DISPUTED');
    expect(agreement.proposal.seats[1]).toEqual({ unit: 'CAPM-UK', approver: 'capm-uk.approver' });
    expect(given(closing, overruled).when(approves('capm-uk.approver')).status).toBe('CLOSED');
  });

  it("leaves other units' seats filled", () => {
    expect(given(closing).when(maker('dispute'), approves('tech.approver')).status).toBe('CLOSED');
  });

  it('is decided as released while the ledger writes format 1', () => {
    expect(given(inFormat(1), closing).when(...overruled).status).toBe('CLOSED');
  });
});

describe('a reversal', () => {
  const quarter = agreed(
    terms(['capm-uk.approver', 1, '2026-10'], ['capm-uk.approver', 3, '2026-12']),
  );
  const november = maker('reverse', { period: '2026-11' });
  const negated = (agreement: any) => amounts(agreement).slice(2);

  it('is refused before the first line', () => {
    expect(given(quarter).when(maker('reverse', { period: '2026-09' }))).toMatchObject({
      code: 'INVALID',
      errors: [{ pointer: '/period', detail: expect.stringContaining('2026-10') }],
    });
  });

  it('negates a later line in its own month, which must be open', () => {
    const reversed = given(quarter).when(november, ...allApprove);
    expect(negated(reversed)).toEqual(['2026-11 -1.00', '2026-12 -3.00']);
    expect(given(quarter, closes('TECH', '2026-12')).when(november).code).toBe('PERIOD_CLOSED');
  });

  it('keeps its entries if it was agreed in format 1, but not if it was only proposed', () => {
    const old = given(inFormat(1), quarter).when(november, ...allApprove);
    expect(negated(old)).toEqual(['2026-11 -1.00', '2026-11 -3.00']);
    const late = given(inFormat(1), quarter, november, inFormat(2)).when(...allApprove);
    expect(negated(late)).toEqual(['2026-11 -1.00', '2026-12 -3.00']);
  });
});

describe('a year outside 1970 to 2099', () => {
  const dated = (period: string) => terms(['capm-uk.approver', 1, period]);
  const attached = [{ url: 'https://example.com/a', attachmentDate: '2100-01-01' }];

  it.each([
    [dated('0027-01'), '/foreignBURechargeDetails/0/foreignBURecharge/0/period'],
    [{ ...dated('2026-11'), creationDate: '1969-12-31' }, '/creationDate'],
    [{ ...terms(), supportingDocuments: attached }, '/supportingDocuments/0/attachmentDate'],
  ])('is refused by the gateway and by the ledger: %#', (body, pointer) => {
    expect(() => parseBody('create', body)).toThrow(pointer);
    expect(given(created).when(maker('update', body)).errors).toMatchObject([{ pointer }]);
  });

  it('is refused in a reversal and a delegation, and the first and last years are not', () => {
    expect(given(approved).when(maker('reverse', { period: '2100-01' })).code).toBe('INVALID');
    const loan = { to: 'tech.lead', from: '1970-01-01', until: '2099-12-31' };
    expect(parseBody('delegate', loan)).toEqual(loan);
    expect(() => parseBody('delegate', { ...loan, until: '9999-12-31' })).toThrow('/until');
  });

  it('may stay in a stored agreement, which can still be amended and reversed', () => {
    const stored = [inFormat(1), ...agreed(dated('2127-01')), inFormat(2)];
    expect(given(stored).when(maker('amend', dated('2127-01'))).revision).toBe(2);
    expect(given(stored).when(maker('amend', dated('2127-02'))).code).toBe('INVALID');
    expect(given(stored).when(maker('reverse', { period: '2127-01' })).revision).toBe(2);
  });
});

describe('who sees an agreement', () => {
  const wider = terms(['capm-uk.approver', 1], ['wm-us.approver', 2]);
  const byReceiver = [...approved, act('capm-uk.maker', 'amend', wider)];
  const redrafted = [...submitted, act('capm-uk.approver', 'reject')];

  it.each([
    ['a draft', created, []],
    ['a rejected draft', redrafted, ['CAPM-UK']],
    ['a draft that names another', [...redrafted, maker('update', terms(['wm-us.lead', 1]))], []],
    ["the provider's amendment", [...approved, maker('amend', wider)], ['CAPM-UK', 'WM-US']],
    ['that, recalled', [...approved, maker('amend', wider), maker('recall')], ['CAPM-UK']],
    ["a receiver's amendment", byReceiver, ['CAPM-UK']],
    ['that, backed', [...byReceiver, approves('tech.approver')], ['CAPM-UK', 'WM-US']],
  ])('%s', (_, history, receivers) => {
    expect(viewersOf(given(history).when())).toEqual(['TECH', ...receivers]);
  });

  it("takes no vote from an added unit before the provider's", () => {
    expect(given(byReceiver).when(approves('wm-us.approver')).code).toBe('NOT_FOUND');
    const all = [...allApprove, approves('wm-us.approver')];
    expect(amounts(given(byReceiver).when(...all))).toHaveLength(2);
  });
});
