import { z } from 'zod';
import type { Command } from '../domain/command.ts';
import { parseShape } from '../domain/parse-body.ts';
import { REFUSAL_CODES, type Reason, Refusal } from '../domain/refusal.ts';
import { ACTIONS, type Heading, MESSAGE_FORMAT, type Message } from '../domain/request.ts';
import { USER_ID } from '../domain/shapes.ts';
import { parseSubject, subjectKind } from '../domain/subjects.ts';
import { toStorable } from '../domain/text.ts';
import type { BatchEntry } from './interface.ts';

/** A request, with what it asks for or why that cannot be made out. */
export type Request = { heading: Heading } & ({ command: Command } | { refused: Reason });

const MAX_HEADING_LENGTH = 256;
const MAX_DETAIL_LENGTH = 2000;

/** Strict: a field that a newer gateway added may be a condition, which must not be passed over. */
const messageShape = z.strictObject({
  format: z.literal(MESSAGE_FORMAT),
  acceptedAt: z.iso.datetime({ offset: true }).max(40),
  body: z.unknown().optional(),
  ifMatch: z.array(z.number()).optional(),
  ifExists: z.boolean().optional(),
  submit: z.boolean().optional(),
} satisfies Record<keyof Message, z.ZodType>);

const compiledMessage = z.compile(messageShape);

/** Never throws on bad input, and leaves nothing in an outcome that a store could not hold. */
export function readEntry(entry: BatchEntry): Request {
  const heading = {
    requestId: toStorable(entry.requestId, MAX_HEADING_LENGTH),
    user: toStorable(entry.user, MAX_HEADING_LENGTH),
    action: toStorable(entry.action, MAX_HEADING_LENGTH) as Heading['action'],
    subject: toStorable(entry.subject, MAX_HEADING_LENGTH),
  };
  if ('abandoned' in entry) {
    const { code, detail } = entry.abandoned;
    const known = REFUSAL_CODES.includes(code) ? code : 'MALFORMED';
    return { heading, refused: { code: known, detail: toStorable(detail, MAX_DETAIL_LENGTH) } };
  }
  try {
    return { heading, command: readCommand(heading, entry.message) };
  } catch (error) {
    if (error instanceof Refusal) return { heading, refused: error.reason };
    throw error;
  }
}

function readCommand({ requestId, user, action, subject: path }: Heading, text: string): Command {
  if (!ACTIONS.includes(action)) throw new Refusal('MALFORMED', `There is no action ${action}`);
  if (!USER_ID.test(user)) throw new Refusal('MALFORMED', `"${user}" is not a user id`);
  const subject = parseSubject(path);
  if (subject?.kind !== subjectKind(action)) {
    throw new Refusal('MALFORMED', `"${path}" is not a subject for ${action}`);
  }
  const { acceptedAt: at, body, ifMatch, ifExists, submit } = readMessage(text);
  const parsed = parseShape(action, body);
  const command = { action, requestId, user, subject, body: parsed, at, ifMatch, ifExists, submit };
  return command satisfies Record<keyof Command, unknown> as Command;
}

// Every peer must write the same bytes, so no sentence here quotes the runtime's own errors.
function readMessage(text: string): z.output<typeof messageShape> {
  let json: { format?: unknown } | null;
  try {
    json = JSON.parse(text);
  } catch {
    throw new Refusal('MALFORMED', 'The queued message is not JSON');
  }
  if (json?.format !== MESSAGE_FORMAT) {
    const found = typeof json?.format === 'number' ? `format ${json.format}` : 'no format';
    const detail = `The queued message has ${found}, and this chaincode reads format ${MESSAGE_FORMAT}`;
    throw new Refusal('MALFORMED', detail);
  }
  const result = compiledMessage.safeParse(json);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  if (issue?.code === 'unrecognized_keys') {
    const field = toStorable(String(issue.keys[0]), MAX_HEADING_LENGTH);
    const detail = `The queued message has the field "${field}", which this chaincode does not know`;
    throw new Refusal('MALFORMED', detail);
  }
  throw new Refusal('MALFORMED', `The queued message has a bad ${String(issue?.path[0])}`);
}
