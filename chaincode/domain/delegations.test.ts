import { expect, it } from 'vitest';
import type { Command, Directory } from './command.ts';
import { delegate } from './delegations.ts';
import { parseBody } from './parse-body.ts';
import { NOW } from './samples.fixture.ts';
import { given } from './scenario.fixture.ts';

const { users } = given().world;
const bodyFrom = (from: string) =>
  parseBody('delegate', { to: 'tech.lead', from, until: '2027-01-01' });

it.each([
  ['2026-11-05', '2026-11-05T00:00:00.000Z'],
  ['2026-11-05T09:30', '2026-11-05T09:30:00.000Z'],
  ['2026-11-05T09:30Z', '2026-11-05T09:30:00.000Z'],
  ['2026-11-05T09:30+01:00', '2026-11-05T08:30:00.000Z'],
  ['2026-11-05T09:30:00-0500', '2026-11-05T14:30:00.000Z'],
  ['2026-11-05T09:30:00.123456789Z', '2026-11-05T09:30:00.123Z'],
])('a vote lent from %s starts at %s', (from, instant) => {
  const command = { requestId: 'r', at: NOW, body: bodyFrom(from) } as Command<'delegate'>;
  const directory = { findUser: (id) => users.get(id) } as Directory;
  const lender = delegate(command, users.get('tech.approver')!, directory);
  expect(lender.delegations).toMatchObject([{ from: instant }]);
});

it.each([
  '2026-02-30',
  '2026-02-30T09:30Z',
  '2026-11-05T24:00Z',
  '2026-11-05 09:30',
  '2026-11',
  '',
])('%j is no date or time', (from) =>
  expect(() => bodyFrom(from)).toThrow('/from: Must be an ISO 8601 date or time'),
);
