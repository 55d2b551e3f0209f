import type { Agreement, AgreementAction } from './agreement.ts';
import type { Command, Directory } from './command.ts';
import { decide } from './decide.ts';
import { evolve } from './evolve.ts';
import { parseShape } from './parse-body.ts';
import type { Period, Unit, User } from './parties.ts';
import type { Rates } from './rates.ts';
import { Refusal } from './refusal.ts';
import { NOW, SAMPLE_DIRECTORY, terms } from './samples.fixture.ts';

interface World {
  format: number;
  users: Map<string, User>;
  units: Map<string, Unit>;
  rates: Map<string, Rates>;
  periods: Period[];
  agreement?: Agreement;
}

export type Step = (world: World) => void;

export function directoryOf(world: World): Directory {
  return {
    format: world.format,
    findName: () => undefined,
    findUnit: (code) => world.units.get(code),
    findUser: (id) => world.users.get(id),
    periodsOf: (unit) => world.periods.filter((period) => period.unit === unit),
    adminsOf: () => [],
    ratesOf: (mspId, period) => world.rates.get(`${mspId}/${period}`),
  };
}

/** A vote names the open revision, unless the body says otherwise. */
export function act(user: string, action: AgreementAction, body?: object, rest = {}): Step {
  return (world) => {
    const directory = directoryOf(world);
    const command = {
      action,
      requestId: 'request',
      user,
      subject: { kind: 'agreement', id: 'A' },
      body: parseShape(action, { ...usualBody(action, world.agreement?.revision), ...body }),
      at: NOW,
      ...rest,
    } as Command<AgreementAction>;
    const context = { sender: world.users.get(user)!, directory };
    world.agreement = freeze(evolve(world.agreement, decide(command, world.agreement, context)));
  };
}

export function usualBody(action: AgreementAction, revision = 0): object {
  const reason = 'Usage differs';
  const bodies: Partial<Record<AgreementAction, object>> = {
    create: terms(),
    update: terms(),
    amend: terms(['capm-uk.approver', 200]),
    approve: { revision },
    reject: { revision, reason },
    reverse: { period: '2026-12', reason },
    dispute: { reason },
  };
  return bodies[action] ?? {};
}

export function inFormat(format: number): Step {
  return (world) => Object.assign(world, { format });
}

export function user(id: string, change: Partial<User>): Step {
  return ({ users }) => users.set(id, { ...users.get(id)!, id, ...change });
}

export function approver(id: string, unit: string): Step {
  return user(id, { unit, roles: ['approver'], disabled: false, delegations: [] });
}

export function lends(lender: string, to: string, from = NOW, until = NOW): Step {
  return user(lender, { delegations: [{ id: 'lent', to, from, until }] });
}

export function closes(unit: string, period: string): Step {
  return ({ periods }) =>
    periods.push({ unit, period, closed: true, changedBy: '', changedAt: '' });
}

/** `given(history).when(step)` gives the agreement that results, or the refusal's reason. */
export function given(...history: (Step | Step[])[]) {
  const users = SAMPLE_DIRECTORY.users.map((each) => ({
    ...each,
    disabled: false,
    delegations: [],
  }));
  const world: World = {
    format: 2,
    users: new Map(users.map((each) => [each.id, each])),
    units: new Map(SAMPLE_DIRECTORY.units.map((each) => [each.code, each])),
    rates: new Map(),
    periods: [],
  };
  for (const step of history.flat()) step(world);
  return {
    world,
    when(...steps: Step[]): any {
      try {
        for (const step of steps) step(world);
        return world.agreement;
      } catch (error) {
        if (error instanceof Refusal) return error.reason;
        throw error;
      }
    },
  };
}

/** Makes any change to an earlier version throw. */
function freeze<T>(value: T): T {
  if (value && typeof value === 'object') Object.values(value).forEach(freeze);
  return Object.freeze(value);
}

export const created = [act('tech.maker', 'create')];
export const submitted = [...created, act('tech.maker', 'submit')];
export const allApprove = [act('tech.approver', 'approve'), act('capm-uk.approver', 'approve')];
export const approved = [...submitted, ...allApprove];
