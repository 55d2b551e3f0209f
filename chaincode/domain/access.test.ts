import { describe, expect, it } from 'vitest';
import { type LineSketch, terms } from './samples.fixture.ts';
import { act, approver, created, given, lends, submitted, user } from './scenario.fixture.ts';

const approves = (id: string) => act(id, 'approve');
const proposed = (author: string, ...lines: LineSketch[]) => [
  act(author, 'create', terms(...lines), { submit: true }),
];
const filled = (agreement: any) => agreement.proposal.seats.map((seat: any) => seat.filledBy);
const third = approver('capm-uk.third', 'CAPM-UK');

describe('seats', () => {
  it('are one for the local unit and one for each distinct approver', () => {
    const history = proposed('tech.maker', ['wm-us.lead', 1], ['wm-us.lead', 2], ['risk.lead', 3]);
    expect(given(history).when().proposal.seats).toEqual([
      { unit: 'TECH' },
      { unit: 'WM-US', approver: 'wm-us.lead' },
      { unit: 'RISK', approver: 'risk.lead' },
    ]);
  });

  it.each([
    [
      'creator',
      [act('tech.lead', 'create'), act('tech.maker', 'update'), act('tech.maker', 'submit')],
    ],
    ['editor', [...created, act('tech.lead', 'update'), act('tech.maker', 'submit')]],
    ['submitter', [...created, act('tech.lead', 'submit')]],
  ])('are closed to the %s, even as a delegate', (_, history) => {
    const lent = lends('tech.approver', 'tech.lead');
    expect(given(lent, history).when(approves('tech.lead')).code).toBe('FORBIDDEN');
  });

  it('are emptied by a new revision', () => {
    const again = [act('tech.maker', 'recall'), act('tech.maker', 'submit')];
    const agreement = given(submitted, approves('tech.approver')).when(...again);
    expect(filled(agreement)).toEqual([undefined, undefined]);
  });

  it('give no second vote, for or against', () => {
    const voted = [...submitted, approves('tech.approver')];
    expect(given(voted).when(approves('tech.approver')).code).toBe('FORBIDDEN');
    expect(given(voted).when(act('tech.approver', 'reject')).code).toBe('FORBIDDEN');
  });
});

describe('a stand-in', () => {
  it('is refused while the named approver can vote', () => {
    expect(given(submitted).when(approves('capm-uk.lead')).code).toBe('FORBIDDEN');
  });

  it.each([{ disabled: true }, { roles: [] }])('replaces an approver with %j', (change) => {
    const agreement = given(submitted, user('capm-uk.approver', change)).when(
      approves('capm-uk.lead'),
    );
    expect(agreement.statuses.at(-1)).toMatchObject({
      initiator: 'capm-uk.lead',
      onBehalfOf: 'capm-uk.approver',
      description: 'Approved for CAPM-UK on behalf of capm-uk.approver',
    });
  });

  it('replaces the author of the proposal', () => {
    const agreed = [
      ...proposed('tech.maker', ['capm-uk.lead', 1]),
      approves('tech.approver'),
      approves('capm-uk.lead'),
    ];
    const closing = given(agreed, act('capm-uk.lead', 'close'), approves('tech.approver'));
    expect(closing.when(approves('capm-uk.approver')).status).toBe('CLOSED');
  });

  const both = proposed('tech.maker', ['capm-uk.approver', 1], ['capm-uk.lead', 2]);
  const gone = user('capm-uk.approver', { disabled: true });

  it('fills their own seat first, and no other', () => {
    const scenario = given(both, gone);
    expect(filled(scenario.when(approves('capm-uk.lead')))).toEqual([
      undefined,
      undefined,
      'capm-uk.lead',
    ]);
    expect(scenario.when(approves('capm-uk.lead')).code).toBe('FORBIDDEN');
  });

  it.each([
    ['capm-uk.third', 'capm-uk.lead'],
    ['capm-uk.lead', 'capm-uk.third'],
  ])('leaves the proposal fillable when %s votes before %s', (first, second) => {
    const scenario = given(both, gone, third, lends('capm-uk.lead', 'capm-uk.third'));
    const votes = [first, second, 'tech.approver'].map(approves);
    expect(scenario.when(...votes).status).toBe('APPROVED');
  });
});

describe('a delegate', () => {
  it.each([
    ['2026-11-01T00:00:00Z', '2026-11-30T00:00:00Z', undefined],
    ['2026-11-06T00:00:00Z', '2026-11-30T00:00:00Z', 'FORBIDDEN'],
    ['2026-11-01T00:00:00Z', '2026-11-05T09:59:59Z', 'FORBIDDEN'],
  ])('votes only between %s and %s', (from, until, code) => {
    const lent = lends('capm-uk.approver', 'capm-uk.lead', from, until);
    expect(given(submitted, lent).when(approves('capm-uk.lead')).code).toBe(code);
  });

  it('cannot lend the vote on', () => {
    const chain = [
      lends('capm-uk.approver', 'capm-uk.lead'),
      lends('capm-uk.lead', 'capm-uk.third'),
    ];
    expect(given(submitted, third, chain).when(approves('capm-uk.third')).code).toBe('FORBIDDEN');
  });
});
