// Checks a request's body against its shape, and names each field that is at fault.
import { z } from 'zod';
import { exactAmount } from './money.ts';
import { MAX_RUN_BYTES } from './payment-shapes.ts';
import {
  type FieldError,
  MAX_FIELD_ERRORS,
  Refusal,
  refuseField,
  refuseFields,
} from './refusal.ts';
import type { Action } from './request.ts';
import {
  amendmentInput,
  BODIES,
  type Body,
  hasTerms,
  MAX_AGREEMENT_BYTES,
  MAX_LINES,
  OUTPUT_ONLY,
  type TermsInput,
  termsInput,
  unitInput,
  userInput,
} from './shapes.ts';
import { isLargerThan } from './size.ts';
import { completeSplit } from './split.ts';
import { toStorable } from './text.ts';
import { checkDelegationYears, checkTermsYears } from './years.ts';

/** The gateway and every endorser check each agreement, so this one shape is worth compiling. */
const compiledTerms = z.compile(termsInput);

/**
 * Checks all that can be checked without the ledger, or throws a `Refusal`. The result has no
 * output-only fields and no defaults, and passes this check again.
 */
export function parseBody<A extends Action>(action: A, body: unknown): Body<A> {
  const parsed = parseShape(action, body);
  if (hasTerms(parsed) && parsed.currency) checkAmounts(parsed, parsed.currency);
  if (action === 'create') checkTermsYears(parsed as Body<'create'>);
  if (action === 'delegate') checkDelegationYears(parsed as Body<'delegate'>);
  return parsed;
}

/** `parseBody` without the amounts and years, for the ledger, whose rules check those. */
export function parseShape<A extends Action>(action: A, body: unknown): Body<A> {
  const schema: z.ZodType = BODIES[action];
  const isTerms = schema === termsInput || schema === amendmentInput;
  let input = body ?? {};
  if (isTerms) input = without(input, Object.keys(OUTPUT_ONLY));
  if (schema === userInput)
    input = without(input, ['delegations', 'lenders', 'signingKeys', 'version']);
  if (schema === unitInput) input = without(input, ['version', 'bankChange', 'signing']);
  const maxBytes = action === 'openRun' ? MAX_RUN_BYTES : MAX_AGREEMENT_BYTES;
  if (isLargerThan(input, maxBytes)) {
    throw new Refusal('TOO_LARGE', `The body is over ${maxBytes / 1024} KiB`);
  }
  const result = (schema === termsInput ? compiledTerms : schema).safeParse(input);
  if (!result.success) throw refuseFields(fieldErrors(result.error));
  if (isTerms) checkLines(result.data as TermsInput);
  return result.data as Body<A>;
}

/** One error for each bad or unknown field. */
export function fieldErrors(error: z.ZodError): FieldError[] {
  return error.issues.slice(0, MAX_FIELD_ERRORS).flatMap((issue) => {
    if (issue.code !== 'unrecognized_keys') {
      return { pointer: pointerTo(issue.path), detail: issue.message };
    }
    return issue.keys.slice(0, MAX_FIELD_ERRORS).map((key) => ({
      pointer: pointerTo([...issue.path, key]),
      detail: `Unknown field "${toStorable(key, 256)}"`,
    }));
  });
}

/** Names every amount that the currency cannot hold. */
export function checkAmounts(terms: TermsInput, code: string): void {
  const errors: FieldError[] = [];
  for (const [i, recharge] of terms.foreignBURechargeDetails.entries()) {
    for (const [j, { foreignBUAmount }] of recharge.foreignBURecharge.entries()) {
      try {
        exactAmount(foreignBUAmount, code);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        errors.push({ pointer: `${linePointer(i, j)}/foreignBUAmount`, detail: error.message });
      }
    }
  }
  if (errors.length > 0) throw refuseFields(errors);
  if (terms.split) completeSplit(terms.split, code);
}

export function linePointer(recharge: number, line: number): string {
  return `/foreignBURechargeDetails/${recharge}/foreignBURecharge/${line}`;
}

function checkLines({ localBUName, foreignBURechargeDetails: recharges }: TermsInput): void {
  const lines = recharges.reduce((sum, recharge) => sum + recharge.foreignBURecharge.length, 0);
  if (lines > MAX_LINES) {
    throw new Refusal('TOO_LARGE', `An agreement has at most ${MAX_LINES} lines, not ${lines}`);
  }
  const own = recharges.findIndex((recharge) => recharge.foreignBUName === localBUName);
  if (own >= 0) {
    const pointer = `/foreignBURechargeDetails/${own}/foreignBUName`;
    throw refuseFields([{ pointer, detail: 'A unit cannot recharge itself' }]);
  }
  const ids = new Set<string>();
  for (const [i, { foreignBURecharge }] of recharges.entries()) {
    for (const [j, { lineId }] of foreignBURecharge.entries()) {
      if (lineId === undefined) continue;
      if (ids.has(lineId))
        throw refuseField(`${linePointer(i, j)}/lineId`, `Another line has the id ${lineId}`);
      ids.add(lineId);
    }
  }
}

function pointerTo(path: PropertyKey[]): string {
  return path
    .map((step) => `/${toStorable(String(step), 256).replaceAll('~', '~0').replaceAll('/', '~1')}`)
    .join('');
}

function without(body: NonNullable<unknown>, fields: string[]): NonNullable<unknown> {
  if (!fields.some((field) => Object.hasOwn(body, field))) return body;
  return Object.fromEntries(Object.entries(body).filter(([field]) => !fields.includes(field)));
}
