import type { Payment } from './balances.ts';
import type { Command, Directory } from './command.ts';
import { exactAmount, minorOf } from './money.ts';
import { checkNetting } from './netting.ts';
import { accountKey } from './open-items.ts';
import { type User, unitsOf } from './parties.ts';
import { Refusal, refuseFields } from './refusal.ts';
import { pastClosedMonth, type Settlement } from './settlement.ts';
import type { Body } from './shapes.ts';
import { checkYears } from './years.ts';

/** A run lapses when one of the items that it would replace is paid. */
export const RUN_STATUSES = ['PROPOSED', 'AGREED', 'REJECTED', 'WITHDRAWN', 'LAPSED'] as const;

/** What a run would do. It is written once, so that an approval writes little. */
export interface NettingPlan {
  id: string;
  /** The open items that it replaces. One of zero is a pair whose charges cancel out. */
  items: Payment[];
  payments: Payment[];
}

export interface Member {
  unit: string;
  /** The unit's `Standing.changes` when the run was opened. */
  sequence: number;
  approvedBy?: string;
  approvedAt?: string;
}

export interface NettingRun {
  id: string;
  upTo: string;
  status: (typeof RUN_STATUSES)[number];
  members: Member[];
  /** The organisation whose treasurer opened it. */
  mspId: string;
  openedBy: string;
  openedAt: string;
  /** Who rejected or withdrew it, or gave the last approval. All its units see this one name. */
  endedBy?: string;
  endedAt?: string;
  reason?: string;
}

/** What keeps a unit's payments and runs from taking the same item, whichever gateway sends them. */
export interface Standing {
  unit: string;
  /** Counts the payments that it has recorded and the runs that it has been part of. */
  changes: number;
  openRun?: string;
}

type StandingOf = (unit: string) => Standing;

/** The same answer whether the run is hidden or absent. */
export function noSuchRun(id: string): Refusal {
  return new Refusal('NOT_FOUND', `There is no netting run ${id}`);
}

export function memberOf(run: NettingRun, unit: string): Member | undefined {
  return run.members.find((member) => member.unit === unit);
}

export function awaits(run: NettingRun, unit: string): boolean {
  const member = memberOf(run, unit);
  return run.status === 'PROPOSED' && member !== undefined && !member.approvedBy;
}

/** The unit that the user's approval would be for. One approval is for one unit. */
export function awaitedUnit(run: NettingRun, user: User, wanted?: string): string | undefined {
  return unitsOf(user).find((unit) => (wanted ?? unit) === unit && awaits(run, unit));
}

/** The faults of a treasurer's request that need no ledger state. The gateway checks them too. */
export function checkRunRequest(
  { upTo, units = [] }: Pick<Body<'openRun'>, 'upTo' | 'units'>,
  findUnit: Directory['findUnit'],
): void {
  checkYears([['/upTo', upTo]]);
  const errors = units.flatMap((unit, at) =>
    findUnit(unit) ? [] : { pointer: `/units/${at}`, detail: `There is no unit ${unit}` },
  );
  if (errors.length > 0) throw refuseFields(errors);
}

export function openRun(
  { subject: { id }, body, user, at }: Command<'openRun'>,
  facts: { mspId: string; findUnit: Directory['findUnit']; standingOf: StandingOf },
): { run: NettingRun; plan: NettingPlan } {
  const { upTo } = body;
  const members = body.basis.map(([unit, sequence]) => ({ unit, sequence }));
  const units = members.map(({ unit }) => unit);
  checkRunRequest({ upTo, units }, facts.findUnit);
  for (const member of members) checkFree(member, facts.standingOf(member.unit));

  const [items, payments] = [flowsOf(body.items), flowsOf(body.payments)];
  if (items.every((item) => minorOf(item) === 0n)) {
    throw new Refusal('ILLEGAL_TRANSITION', `There is no undisputed open item up to ${upTo}`);
  }
  if (new Set(units).size < units.length) throw new Refusal('INVALID', 'A unit is named twice');
  checkFlows(items, new Set(units), 0n);
  checkFlows(payments, new Set(units), 1n);
  checkNetting(items, payments);
  const opened = { mspId: facts.mspId, openedBy: user, openedAt: at };
  return {
    run: { id, upTo, status: 'PROPOSED', members, ...opened },
    plan: { id, items, payments },
  };
}

function checkFree({ unit, sequence }: Member, { changes, openRun }: Standing): void {
  if (openRun !== undefined) {
    const detail = `${unit} is in the open netting run ${openRun}, which must be agreed, rejected or withdrawn first`;
    throw new Refusal('ILLEGAL_TRANSITION', detail);
  }
  if (changes !== sequence) {
    const detail = `${unit} has just paid or netted, so its open items have changed. Open the run again`;
    throw new Refusal('STALE_REVISION', detail);
  }
}

function flowsOf(flows: Body<'openRun'>['items']): Payment[] {
  return flows.map(([payer, payee, currency, amount]) => {
    return { payer, payee, currency, amount: exactAmount(amount, currency) };
  });
}

function checkFlows(flows: Payment[], units: Set<string>, smallest: bigint): void {
  const seen = new Set<string>();
  for (const flow of flows) {
    const { payer, payee, currency } = flow;
    const isBetweenMembers = payer !== payee && units.has(payer) && units.has(payee);
    if (!isBetweenMembers || minorOf(flow) < smallest || seen.has(accountKey(flow))) {
      throw new Refusal('INVALID', `The run cannot hold ${currency} from ${payer} to ${payee}`);
    }
    seen.add(accountKey(flow));
  }
}

/** A unit may reject a run that it has approved, so none is bound while others stall. */
export function decideRun(
  command: Command<'approveRun' | 'rejectRun' | 'withdrawRun'>,
  run: NettingRun | undefined,
  sender: User,
  mspId: string,
): NettingRun {
  const { action, subject, at } = command;
  const own = unitsOf(sender).filter((unit) => run && memberOf(run, unit));
  if (!run || (action !== 'withdrawRun' && own.length === 0)) throw noSuchRun(subject.id);
  if (action === 'withdrawRun' && run.mspId !== mspId) {
    throw new Refusal('FORBIDDEN', `Only a treasurer of ${run.mspId} withdraws ${run.id}`);
  }
  if (run.status !== 'PROPOSED') {
    const why = run.status === 'LAPSED' ? `. ${run.reason}` : '';
    throw new Refusal('ILLEGAL_TRANSITION', `${run.id} is already ${run.status}${why}`);
  }
  if (command.action !== 'approveRun') {
    const status = action === 'rejectRun' ? 'REJECTED' : 'WITHDRAWN';
    return { ...run, status, endedBy: sender.id, endedAt: at, reason: command.body.reason };
  }
  const wanted = command.body.unit;
  if (wanted !== undefined && !own.includes(wanted)) {
    throw new Refusal('FORBIDDEN', `In ${run.id}, ${sender.id} acts for ${own.join(', ')} only`);
  }
  const unit = awaitedUnit(run, sender, wanted);
  if (!unit) {
    const units = wanted ?? own.join(' and ');
    throw new Refusal('ILLEGAL_TRANSITION', `${units} has already approved ${run.id}`);
  }
  const members = run.members.map((member) =>
    member.unit === unit ? { ...member, approvedBy: sender.id, approvedAt: at } : member,
  );
  return members.every((member) => member.approvedBy)
    ? { ...run, members, status: 'AGREED', endedBy: sender.id, endedAt: at }
    : { ...run, members };
}

/** The run would ask for that money a second time. Every member reads the reason, so it names none. */
export function lapsedBy(payment: Payment, at: string, run: NettingRun, { items }: NettingPlan) {
  const isPaid = (item: Payment) => accountKey(item) === accountKey(payment);
  if (!items.some(isPaid)) return undefined;
  const reason = 'One of its items was paid while it was open. A treasurer can open a new run';
  return { ...run, status: 'LAPSED', endedAt: at, reason } satisfies NettingRun;
}

/** It is posted in the month that it nets, unless that has been closed in the meantime. */
export function settlementOfRun(
  { id, upTo, members }: NettingRun,
  { items, payments }: NettingPlan,
  { requestId, at }: Pick<Command, 'requestId' | 'at'>,
  periodsOf: Directory['periodsOf'],
): Settlement {
  const when = { date: at.slice(0, 10), period: upTo };
  const flows = { paid: items, owed: payments };
  const units = members.map(({ unit }) => unit);
  return pastClosedMonth(
    { kind: 'nettingRun', id, requestId, ...when, ...flows },
    units,
    at,
    periodsOf,
  );
}
