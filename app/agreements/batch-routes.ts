import { z } from 'zod';
import { ROLES_FOR } from '../../chaincode/domain/access.ts';
import { AGREEMENT_ACTIONS } from '../../chaincode/domain/agreement.ts';
import { parseBody } from '../../chaincode/domain/parse-body.ts';
import { Refusal } from '../../chaincode/domain/refusal.ts';
import { agreementId } from '../../chaincode/domain/shapes.ts';
import { requireRole } from '../access/roles.ts';
import { versionsIn } from '../http/etag.ts';
import { type Fault, Problem } from '../http/problem.ts';
import { MIB, type Route, route } from '../http/route.ts';
import { idempotencyKeyShape } from '../http/shapes.ts';
import { checkBody, invalid, MAX_FAULTS } from '../http/validation.ts';
import type { NewRequest } from '../intake/new-request.ts';
import { writeMany, writingMany } from '../intake/write.ts';
import type { WriteContext } from '../intake/write-context.ts';
import { requireSameId } from './write-routes.ts';

const MAX_REQUESTS = 500;

const entryShape = z.strictObject({
  action: z.enum(AGREEMENT_ACTIONS),
  agreementId: agreementId.optional().describe('Needed for all but a create.'),
  body: z.unknown().optional().describe("The body of the action's own route."),
  idempotencyKey: idempotencyKeyShape.optional(),
  ifMatch: z.string().max(256).optional().describe('As the `If-Match` header.'),
  submit: z.boolean().optional().describe('On a create: submit it in the same step.'),
});

const batchOf = <Entry extends z.ZodType>(entry: Entry) =>
  z.strictObject({ requests: z.array(entry).min(1).max(MAX_REQUESTS) });

/** Checks the number of entries first, so that an oversized batch is not checked entry by entry. */
const outline = batchOf(z.unknown());

export function batchRoutes(context: WriteContext): Route[] {
  return [
    route({
      ...writingMany,
      method: 'post',
      path: '/v1/batch',
      operationId: 'sendBatch',
      summary: 'Send up to 500 requests',
      description: 'Each gets its own outcome. If one is malformed, none is queued.',
      tag: 'Requests',
      access: ['maker', 'approver'],
      body: {
        json: batchOf<z.ZodType>(entryShape),
        parse: (body: unknown) => checkBody(outline, body),
        limit: 16 * MIB,
      },
      async handle(call) {
        const { caller, body } = call;
        context.intake.requireRoom(caller, body.requests.length);
        const requests = requestsOf(body.requests);
        for (const { action } of requests) requireRole(caller, ROLES_FOR[action]);
        return writeMany(context, call, requests);
      },
    }),
  ];
}

function requestsOf(entries: unknown[]): NewRequest[] {
  const requests: NewRequest[] = [];
  const faults: Fault[] = [];
  for (const [index, raw] of entries.entries()) {
    let place = `/requests/${index}`;
    try {
      const entry = checkEntry(raw);
      place += '/body';
      requests.push(requestOf(entry));
    } catch (error) {
      for (const { pointer = '', detail } of faultsIn(error)) {
        faults.push({ index, pointer: place + pointer, detail });
      }
      if (faults.length >= MAX_FAULTS) break;
    }
  }
  if (faults.length > 0) throw invalid(faults);
  return requests;
}

function checkEntry(raw: unknown): z.output<typeof entryShape> {
  const entry = checkBody(entryShape, raw);
  if (entry.action === 'create') return entry;
  if (entry.submit) throw invalid([{ pointer: '/submit', detail: 'Only a create takes this.' }]);
  if (entry.agreementId) return entry;
  throw invalid([{ pointer: '/agreementId', detail: 'Needed for all but a create.' }]);
}

function requestOf(entry: z.output<typeof entryShape>): NewRequest {
  const { action, agreementId, idempotencyKey } = entry;
  const body = parseBody(action, entry.body);
  requireSameId(agreementId, body);
  const subject = agreementId ?? ('_id' in body ? body._id : undefined);
  const submit = entry.submit || undefined;
  return { action, subject, body, idempotencyKey, submit, ifMatch: versionsIn(entry.ifMatch) };
}

function faultsIn(error: unknown): readonly Fault[] {
  if (error instanceof Refusal) return error.errors ?? [{ detail: error.message }];
  if (error instanceof Problem && error.particulars.errors) return error.particulars.errors;
  throw error;
}
