import { maySee } from '../domain/access.ts';
import type { AgreementAction } from '../domain/agreement.ts';
import type { Command } from '../domain/command.ts';
import { decide } from '../domain/decide.ts';
import { type DirectoryAction, decideDirectory } from '../domain/directory.ts';
import { evolve } from '../domain/evolve.ts';
import { Refusal } from '../domain/refusal.ts';
import { isAgreementAction, type Outcome } from '../domain/request.ts';
import { identify } from '../domain/sender.ts';
import type { BatchEntry, Caller, State } from './interface.ts';
import * as keys from './keys.ts';
import { readEntry } from './read-entry.ts';
import { planLinked, planNamed } from './read-plan.ts';
import { ADMINS, AGREEMENT, MARKER, PERIODS, SUPERSEDED, UNIT, USER } from './records.ts';
import { Snapshot } from './snapshot.ts';

type Result = Pick<Outcome, 'error' | 'version' | 'agreementStatus' | 'unit'>;

/** A small request writes its whole agreement, so a batch's own size does not bound its writes. */
const MAX_WRITTEN_LENGTH = 16 * 2 ** 20;

/**
 * Gives each request an outcome, in order, in two bulk reads and one bulk write. A request that
 * already has one is passed over. Throws a `Refusal` only at a caller who may not write at all.
 * A batch that would write too much fails, and succeeds in parts: one request is never too much.
 */
export async function applyBatch(
  state: State,
  caller: Caller,
  entries: BatchEntry[],
): Promise<void> {
  checkSubmitter(caller);
  const { mspId } = caller;
  const requests = entries.map(readEntry);
  const markers = requests.map(({ heading }) => keys.markerKey(mspId, heading.requestId));
  const commands = requests.flatMap((request) => ('command' in request ? request.command : []));

  const snapshot = new Snapshot(state);
  const named = new Set(markers);
  for (const command of commands) planNamed(named, command, mspId);
  await snapshot.load(named);
  const linked = new Set<string>();
  for (const command of commands) planLinked(linked, command, snapshot);
  await snapshot.load(linked);

  for (const [position, request] of requests.entries()) {
    const marker = markers[position] as string;
    if (snapshot.has(marker)) continue;
    if (snapshot.writtenLength > MAX_WRITTEN_LENGTH) {
      throw new Error('The batch would write too much for one transaction. Send it in parts.');
    }
    const result =
      'command' in request ? execute(request.command, mspId, snapshot) : { error: request.refused };
    snapshot.put(marker, MARKER, { position, ...request.heading, ...result });
  }
  if (snapshot.writes.size === 0) return;
  await state.putMany(Array.from(snapshot.writes, ([key, value]) => ({ key, value })));
}

/** Only a submitter is trusted to say which user is asking. */
export function checkSubmitter({ mspId, isSubmitter }: Caller): void {
  if (!isSubmitter) throw new Refusal('FORBIDDEN', `This identity is not a submitter of ${mspId}`);
}

function execute(command: Command, mspId: string, snapshot: Snapshot): Result {
  try {
    return isOnAgreement(command)
      ? changeAgreement(command, mspId, snapshot)
      : changeDirectory(command, mspId, snapshot);
  } catch (error) {
    return rejection(error);
  }
}

function isOnAgreement(command: Command): command is Command<AgreementAction> {
  return isAgreementAction(command.action);
}

function rejection(error: unknown): Result {
  if (error instanceof Refusal) return { error: error.reason };
  throw error;
}

function changeAgreement(
  command: Command<AgreementAction>,
  mspId: string,
  snapshot: Snapshot,
): Result {
  const { id } = command.subject;
  const sender = identify(command.user, mspId, snapshot);
  const before = snapshot.findAgreement(id);
  try {
    const after = evolve(before, decide(command, before, { sender, directory: snapshot }));
    const replaced = snapshot.writes.get(keys.agreementKey(id));
    if (replaced) snapshot.put(keys.versionKey(id, after.version - 1), SUPERSEDED, replaced);
    snapshot.put(keys.agreementKey(id), AGREEMENT, after);
    return { version: after.version, agreementStatus: after.status };
  } catch (error) {
    const agreementStatus = before && maySee(sender, before) ? before.status : undefined;
    return { ...rejection(error), agreementStatus };
  }
}

function changeDirectory(
  command: Command<DirectoryAction>,
  mspId: string,
  snapshot: Snapshot,
): Result {
  const { concerns, unit, user, periods, admins } = decideDirectory(command, mspId, snapshot);
  if (unit) snapshot.put(keys.unitKey(unit.code), UNIT, unit);
  if (user) snapshot.put(keys.userKey(user.id), USER, user);
  if (periods) snapshot.put(keys.periodsKey(concerns), PERIODS, periods);
  if (admins) snapshot.put(keys.adminsKey(mspId), ADMINS, admins);
  return { unit: concerns };
}
