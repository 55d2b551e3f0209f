import type { z } from 'zod';
import { ROLES_FOR } from '../../chaincode/domain/access.ts';
import { parseBody } from '../../chaincode/domain/parse-body.ts';
import { REFUSAL_CODES } from '../../chaincode/domain/refusal.ts';
import type { Action } from '../../chaincode/domain/request.ts';
import { BODIES } from '../../chaincode/domain/shapes.ts';
import { type Receipt, receiptShape, receiptsShape } from '../../platform/events/receipt.ts';
import { Problem } from '../http/problem.ts';
import type { Reply } from '../http/reply.ts';
import type { Call, ResponseShape } from '../http/route.ts';
import type { NewRequest } from './new-request.ts';
import { awaitOutcomes, isFinal, PREFER, waitSeconds } from './waiting.ts';
import type { WriteContext } from './write-context.ts';

/** The part of a route's row that every ledger write shares. */
export function writing(action: Action, answer: z.ZodType = receiptShape) {
  const responses: Record<number, ResponseShape> = {
    [committedStatus(action)]: { description: 'Committed within `Prefer: wait`.', json: answer },
    202: {
      description: 'The queue holds it. It will get exactly one outcome.',
      json: answer,
      headers: { Location: 'Where to read the receipt.' },
    },
  };
  const access = ROLES_FOR[action];
  return { access, queues: true, headers: PREFER, responses, problems: REFUSAL_CODES };
}

/** Checked by the chaincode's own code, so that the gateway and the ledger cannot disagree. */
export function bodyOf<A extends Action>(action: A) {
  const json = BODIES[action];
  const optional = json.safeParse({}).success;
  return { json, optional, parse: (body: unknown) => parseBody(action, body) };
}

/**
 * Queues one request and answers for it. What `readExtras` gives after the wait goes
 * beside the receipt's own fields.
 */
export async function write(
  context: WriteContext,
  call: Call,
  request: NewRequest,
  readExtras?: (receipt: Receipt) => Promise<object>,
): Promise<Reply> {
  const { caller, idempotencyKey } = call;
  const accepted = await context.intake.accept(caller, [request], { idempotencyKey });
  const [receipt] = (await awaitOutcomes(context, call, accepted)) as [Receipt];
  const { status, error, requestId, agreementId, txId, blockNumber } = receipt;
  const json = readExtras ? { ...receipt, ...(await readExtras(receipt)) } : receipt;
  const headers: Record<string, string> = { Location: `/v1/requests/${requestId}` };
  if (status === 'QUEUED' || waitSeconds(call) === 0) return { status: 202, headers, json };
  if (error) {
    const members = { requestId, agreementId, txId, blockNumber };
    return new Problem(error.code, error.detail, { errors: error.errors, headers, members }).reply;
  }
  if (receipt.action === 'create') headers.Location = `/v1/agreements/${agreementId}`;
  if (receipt.id && MAKING.includes(receipt.action)) headers.Location = `/v1/${receipt.subject}`;
  return { status: committedStatus(receipt.action), headers, json };
}

/** `writing`, for a route that queues many requests. */
export const writingMany = {
  queues: true,
  headers: PREFER,
  responses: {
    200: { description: 'All became final within `Prefer: wait`.', json: receiptsShape },
    202: { description: 'The queue holds them all. Receipts in order.', json: receiptsShape },
  },
};

export async function writeMany(
  context: WriteContext,
  call: Call,
  requests: NewRequest[],
): Promise<Reply> {
  const { caller, idempotencyKey } = call;
  const accepted = await context.intake.accept(caller, requests, { idempotencyKey });
  const receipts = await awaitOutcomes(context, call, accepted);
  const isSettled = waitSeconds(call) > 0 && receipts.every(isFinal);
  return { status: isSettled ? 200 : 202, json: { receipts } };
}

/** The actions that make something new. */
const MAKING: Action[] = ['create', 'comment', 'post', 'recordPayment', 'openRun'];

function committedStatus(action: Action): number {
  return MAKING.includes(action) ? 201 : 200;
}
