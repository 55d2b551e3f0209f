import { describe, expect, it } from 'vitest';
import { act, allApprove, approved, created, given, type Step } from './scenario.fixture.ts';
import { MAX_TRAIL_CHARACTERS, MAX_TRAIL_ENTRIES } from './trail.ts';

const grown =
  (entries: number, description = ''): Step =>
  (world) => {
    const agreement = world.agreement!;
    const statuses = Array(entries).fill({ ...agreement.statuses[0], description });
    world.agreement = { ...agreement, statuses };
  };

describe.each([
  ['entries', grown(MAX_TRAIL_ENTRIES)],
  ['text', grown(MAX_TRAIL_CHARACTERS / 4000, 'x'.repeat(4000))],
])('a trail that is full of %s', (_, full) => {
  it.each([
    ['update', created],
    ['submit', created],
    ['amend', approved],
    ['dispute', approved],
  ] as const)('takes no %s', (action, history) => {
    expect(given(history, full).when(act('tech.maker', action))).toMatchObject({
      code: 'ILLEGAL_TRANSITION',
      detail: expect.stringContaining('its trail is full'),
    });
  });

  it('still lets the agreement end', () => {
    expect(given(created, full).when(act('tech.maker', 'cancel')).status).toBe('CANCELLED');
    const reversing = given(approved, full, act('tech.maker', 'reverse'));
    expect(reversing.when(...allApprove).status).toBe('REVERSED');
  });
});

it('the room for ending an agreement runs out too', () => {
  const scenario = given(approved, grown(MAX_TRAIL_ENTRIES * 1.2));
  expect(scenario.when(act('tech.maker', 'close')).code).toBe('ILLEGAL_TRANSITION');
});
