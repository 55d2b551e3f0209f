import { randomUUID } from 'node:crypto';
import { v7 as timeOrderedId } from 'uuid';
import { MESSAGE_FORMAT, type Message } from '../../chaincode/domain/request.ts';
import { newSubject } from '../../chaincode/domain/subjects.ts';
import { withDeadline } from '../../platform/async/deadline.ts';
import { mapInTurns } from '../../platform/async/turns.ts';
import { type Receipt, receiptOf, untilInForce } from '../../platform/events/receipt.ts';
import type { Queue, QueueMessage } from '../../platform/queue/queue.ts';
import type {
  Admission,
  Final,
  KeyedRequest,
  Queued,
  Requests,
} from '../../platform/store/store.ts';
import type { Log } from '../../platform/telemetry/log.ts';
import type { Metrics } from '../../platform/telemetry/metrics.ts';
import type { Caller } from '../http/caller.ts';
import { Problem } from '../http/problem.ts';
import { MAX_FAULTS } from '../http/validation.ts';
import type { Backlog } from './backlog.ts';
import type { FormatGate } from './format-gate.ts';
import { fingerprint, type NewRequest } from './new-request.ts';
import { RateLimit } from './rate-limit.ts';
import { type Spacing, Stage } from './stage.ts';
import { type TracedCaller, traceparentAt } from './trace.ts';

/** Requests in one store commit or one send. */
const CHUNK = 2000;
/**
 * A commit and its send cost far more than a request in them. Requests that are sent together
 * also share a batch, so waiting here shortens the wait in the consumer.
 */
const COMMIT_SPACING: Spacing = { leastMs: 25, mostMs: 50, lullMs: 5 };
/** A call with more requests than this is bulk work, which its sender's other calls may pass. */
const SMALL_CALL = 100;
const DEADLINE_MS = 20_000;

export interface IntakeParts {
  requests: Requests;
  formatGate: FormatGate;
  queue: Queue;
  backlog: Backlog;
  log: Log;
  metrics: Metrics;
  settings: { rateLimit: number; idOrder: 'time' | 'random' };
}

export interface AcceptOptions {
  /** The key of the call as a whole. */
  idempotencyKey?: string;
  traceparent?: string;
}

/**
 * Where requests enter: store the receipts, then send, then answer. Waiting calls share one commit
 * and one send, and the next commit overlaps the send.
 */
export class Intake {
  private readonly storing: Stage<KeyedRequest[], Admission>;
  /** An import is stored in one long commit, for which other calls need not wait. */
  private readonly storingImports: Stage<KeyedRequest[], Admission>;
  private readonly sending: Stage<QueueMessage[], void>;
  private readonly rate: RateLimit;
  private readonly inHand = new Set<Promise<unknown>>();

  constructor(private readonly parts: IntakeParts) {
    this.rate = new RateLimit(parts.settings.rateLimit);
    const admit = (calls: KeyedRequest[][]) => {
      // A millisecond for each request gives a large import the time that it needs.
      const ms = calls.reduce((sum, call) => sum + call.length, DEADLINE_MS);
      return withDeadline(parts.requests.admit(calls), ms, 'Storing receipts');
    };
    this.storing = new Stage(admit, CHUNK, COMMIT_SPACING);
    this.storingImports = new Stage(admit, CHUNK);
    this.sending = new Stage(async (calls) => {
      await withDeadline(parts.queue.send(calls.flat()), DEADLINE_MS, 'Sending to the queue');
      return [];
    }, CHUNK);
  }

  /** Refuses a write before its body is read, if the user has no room in the backlog. */
  screen({ user }: Caller): void {
    this.rate.take(user.id);
    this.parts.backlog.requireRoom(user.id, 1);
  }

  /** Refuses a batch that would not fit, before its entries are checked. */
  requireRoom({ user }: Caller, count: number): void {
    this.parts.backlog.requireRoom(user.id, count);
  }

  /**
   * Resolves, with receipts in order, once the queue holds every request. After a `Problem` none
   * was queued; after any other error some may be. The caller has checked roles and shapes.
   */
  accept(
    caller: TracedCaller,
    requests: readonly NewRequest[],
    options: AcceptOptions = {},
  ): Promise<Receipt[]> {
    return this.track(
      this.enter(caller, requests, { traceparent: caller.traceparent, ...options }),
    );
  }

  /** Waits for every call that is being accepted, even if its client has left. */
  async drain(): Promise<void> {
    while (this.inHand.size > 0) await Promise.allSettled(this.inHand);
  }

  private async enter(caller: Caller, requests: readonly NewRequest[], options: AcceptOptions) {
    if (requests.length === 0) return [];
    const { metrics } = this.parts;
    const began = performance.now();
    const toQueue = await this.parts.formatGate.pass(requests);
    const { stored, confirmSent } = await this.store(caller, requests, options);
    await this.send(stored, toQueue, options);
    this.confirm(confirmSent);
    await untilInForce(stored);
    for (const { action } of stored) metrics.accepted.inc({ action });
    metrics.phase.observe({ phase: 'accept' }, (performance.now() - began) / 1000);
    return stored.map(receiptOf);
  }

  private async store(caller: Caller, requests: readonly NewRequest[], options: AcceptOptions) {
    const release = this.parts.backlog.reserve(caller.user.id, requests.length);
    this.rate.charge(caller.user.id, requests.length - 1);
    let newCount = 0;
    try {
      const keyed = await this.withIds(caller, requests, options.idempotencyKey);
      const stage = keyed.length > CHUNK ? this.storingImports : this.storing;
      const admission = await stage.add(keyed, keyed.length);
      if ('reusedKeys' in admission) throw keysReused(requests, admission.reusedKeys);
      const stored = admission.requests;
      newCount = keyed.filter((own, at) => own.requestId === stored[at]?.requestId).length;
      return { stored, confirmSent: () => admission.confirmSent() };
    } finally {
      release(newCount);
    }
  }

  private withIds(
    { user, unit }: Caller,
    requests: readonly NewRequest[],
    callKey: string | undefined,
  ): Promise<KeyedRequest[]> {
    const newId = this.parts.settings.idOrder === 'time' ? timeOrderedId : randomUUID;
    const acceptedAt = new Date().toISOString();
    return mapInTurns(requests, (request) => {
      const ownKey = request.idempotencyKey;
      const hasKey = (ownKey ?? callKey) !== undefined;
      return {
        requestId: newId(),
        user: user.id,
        action: request.action,
        subject: request.subject ?? newSubject(request.action, newId()),
        mspId: unit.mspId,
        acceptedAt,
        idempotency: hasKey ? { fingerprint: fingerprint(request), ownKey, callKey } : undefined,
      };
    });
  }

  /** A repeat is sent again, with its first ids and time, because its first send may have failed. */
  private async send(
    stored: (Queued | Final)[],
    requests: readonly NewRequest[],
    options: AcceptOptions,
  ): Promise<void> {
    const bulk = requests.length > SMALL_CALL || undefined;
    for (let start = 0; start < stored.length; start += CHUNK) {
      const messages = stored.slice(start, start + CHUNK).flatMap((request, index) => {
        if (request.status !== 'QUEUED') return [];
        const { requestId, user, action, subject, mspId, acceptedAt } = request;
        const { body, added, ifMatch, ifExists, submit } = requests[start + index] as NewRequest;
        const message: Message = {
          format: MESSAGE_FORMAT,
          acceptedAt,
          body: added ? { ...(body as object), ...added } : body,
          ifMatch,
          ifExists,
          submit,
        };
        const traceparent = traceparentAt(start + index, options.traceparent);
        const envelope = { requestId, user, action, subject, mspId, traceparent, bulk };
        return { envelope, value: JSON.stringify(message) };
      });
      if (messages.length > 0) await this.sending.add(messages, messages.length);
    }
  }

  /** A failure here does not fail the call: the queue has the requests, so the answer is 202. */
  private confirm(confirmSent: () => Promise<void>): void {
    this.track(withDeadline(confirmSent(), DEADLINE_MS, 'Confirming a send')).catch((err) =>
      this.parts.log.warn({ err }, 'Could not record a send'),
    );
  }

  private track<Result>(work: Promise<Result>): Promise<Result> {
    this.inHand.add(work);
    return work.finally(() => this.inHand.delete(work));
  }
}

function keysReused(requests: readonly NewRequest[], indexes: number[]): Problem {
  const detail = 'This idempotency key was already used for a different request.';
  const errors = indexes
    .filter((index) => requests[index]?.idempotencyKey !== undefined)
    .slice(0, MAX_FAULTS)
    .map((index) => ({ index, pointer: `/requests/${index}/idempotencyKey`, detail }));
  return new Problem('IDEMPOTENCY_KEY_REUSED', detail, errors.length > 0 ? { errors } : {});
}
