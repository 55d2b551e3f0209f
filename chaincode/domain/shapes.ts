import { z } from 'zod';
import type { Line } from './agreement.ts';
import { bankInput } from './bank-details.ts';
import { booksInput, postingInput, ratesInput } from './books-shapes.ts';
import {
  agreementId,
  amount,
  currency,
  dateOrTime,
  filledText,
  limit,
  name,
  outputOnly,
  percent,
  period,
  reason,
  text,
  unitCode,
  userId,
} from './fields.ts';
import { exactAmount } from './money.ts';
import { ROLES } from './parties.ts';
import {
  confirmationInput,
  legalText,
  MAX_RUN_BYTES,
  paymentInput,
  runInput,
} from './payment-shapes.ts';
import {
  type FieldError,
  MAX_FIELD_ERRORS,
  Refusal,
  refuseField,
  refuseFields,
} from './refusal.ts';
import type { Action } from './request.ts';
import {
  keyConfirmationInput,
  keyId,
  keyInput,
  ruleChangeInput,
  ruleConfirmationInput,
  signatureInput,
} from './signing-shapes.ts';
import { isLargerThan } from './size.ts';
import { completeSplit, splitInput } from './split.ts';
import { toStorable } from './text.ts';
import { checkDelegationYears, checkTermsYears } from './years.ts';

export const MAX_AGREEMENT_BYTES = 512 * 1024;
export const MAX_LINES = 2000;
const MAX_OTHER_UNITS = 200;

export {
  agreementId,
  amount,
  currency,
  NAME,
  PERIOD,
  period,
  USER_ID,
  unitCode,
  userId,
} from './fields.ts';

const revision = z.int().min(0);

// zod would drop a `__proto__` key without a word.
const attributes = z.preprocess(
  (value, context) => {
    if (value && Object.hasOwn(value, '__proto__')) {
      context.addIssue({ code: 'custom', path: ['__proto__'], message: 'This name is reserved' });
    }
    return value;
  },
  z.record(filledText(256), text()),
);

const line = z.strictObject({
  lineId: name
    .optional()
    .describe('Unique within the terms. Send it back to keep the identity of a line.'),
  foreignBUAmount: amount,
  foreignBUApproverId: userId,
  period: period.optional(),
  costCentre: text(256).optional(),
  account: text(256).optional(),
  description: text().optional(),
  vatPercent: percent.optional().describe('Added to what is owed.'),
  reverseChargePercent: percent
    .optional()
    .describe('The receiver accounts for it. It is not owed.'),
  withholdingPercent: percent.optional().describe('Taken from what is owed.'),
} satisfies Record<keyof Line, z.ZodType>);

const supportingDocument = z.strictObject({
  url: text(8192).regex(
    /^https?:\/\/[^\s/?#\p{Cc}][^\s\p{Cc}]*$/iu,
    'Must be an http or https URL',
  ),
  attachmentDate: dateOrTime,
  name: text(1024).optional(),
  sha256: z
    .string()
    .regex(/^[0-9a-fA-F]{64}$/, 'Must be 64 hexadecimal digits')
    .optional(),
});

const OUTPUT_ONLY = {
  statuses: outputOnly,
  status: outputOnly,
  version: outputOnly,
  revision: outputOnly,
  proposal: outputOnly,
  reversal: outputOnly,
  dispute: outputOnly,
  rejection: outputOnly,
  withdrawn: outputOnly,
  totals: outputOnly,
};

export const termsInput = z.strictObject({
  _id: agreementId.optional(),
  type: filledText(256).optional(),
  description: text().optional(),
  creationDate: dateOrTime.optional(),
  localBUName: unitCode,
  currency: currency.optional(),
  foreignBURechargeDetails: z
    .array(z.strictObject({ foreignBUName: unitCode, foreignBURecharge: z.array(line).min(1) }))
    .min(1),
  supportingDocuments: z.array(supportingDocument).optional(),
  attributes: attributes.optional(),
  split: splitInput.optional(),
  ...OUTPUT_ONLY,
});

export type TermsInput = z.output<typeof termsInput>;

const amendmentInput = termsInput.extend({
  reason: reason.optional().describe('Why the terms should change. Every party can read it.'),
});

/** The gateway and every endorser check each agreement, so this one shape is worth compiling. */
const compiledTerms = z.compile(termsInput);

const unitInput = z.strictObject({
  code: unitCode.optional(),
  name: filledText(256),
  currency,
  mspId: name.optional(),
  legalName: legalText(140).nullish(),
  taxId: legalText(35).nullish(),
  bank: bankInput.nullish(),
  secondApprovalAbove: limit
    .nullish()
    .describe('In its currency. Above it, a proposal needs one more of its approvers.'),
  signedApprovalsAbove: limit
    .nullish()
    .describe('In its currency. Above it, its approvers sign. A PUT cannot raise or clear it.'),
  signing: outputOnly,
  bankChange: outputOnly,
  version: outputOnly,
});

const person = { name: text(256).optional(), email: z.email().max(254).optional() };

const userInput = z.strictObject({
  id: userId.optional(),
  unit: unitCode,
  roles: z
    .array(z.enum(ROLES))
    .max(ROLES.length)
    .refine(
      (roles) => new Set(roles).size < 2 || !(roles.includes('admin') || roles.includes('auditor')),
      'An admin or an auditor holds no other role',
    ),
  disabled: z.boolean().optional(),
  ...person,
  approvalLimit: limit.nullish().describe('In the currency of their own unit.'),
  otherUnits: z
    .array(unitCode)
    .max(MAX_OTHER_UNITS)
    .nullish()
    .describe('Further units of their organisation that they act for, with the same roles.'),
  delegations: outputOnly,
  lenders: outputOnly,
  signingKeys: outputOnly,
  version: outputOnly,
});

const forUnit = unitCode
  .optional()
  .describe('Which of their units the caller acts for. By default, the first that fits.');
const codingValue = text(256).nullish().describe('Left out, it stays. `null` removes it.');

const codingInput = z.strictObject({
  lines: z
    .array(z.strictObject({ lineId: name, costCentre: codingValue, account: codingValue }))
    .min(1)
    .max(MAX_LINES)
    .superRefine((lines, context) => {
      const seen = new Set<string>();
      for (const [index, { lineId }] of lines.entries()) {
        const message = `Line ${lineId} is given twice`;
        if (seen.has(lineId))
          context.addIssue({ code: 'custom', path: [index, 'lineId'], message });
        seen.add(lineId);
      }
    }),
});

const nothing = z.strictObject({});
const remark = z.strictObject({ reason: reason.optional() });

export const BODIES = {
  create: termsInput,
  update: termsInput,
  cancel: remark,
  submit: nothing,
  approve: z.strictObject({ revision, unit: forUnit, signature: signatureInput.optional() }),
  reject: z.strictObject({ revision, reason, unit: forUnit }),
  recall: remark,
  amend: amendmentInput,
  close: remark,
  reverse: z.strictObject({ period, reason }),
  dispute: z.strictObject({ reason, unit: forUnit }),
  resolve: remark,
  code: codingInput,
  comment: z.strictObject({ text: filledText(4000), unit: forUnit }),
  init: z.strictObject({ unit: unitInput, admin: z.strictObject({ id: userId, ...person }) }),
  putUnit: unitInput,
  putUser: userInput,
  closePeriod: nothing,
  // Every proposal reads the record that holds this reason, so it is short.
  reopenPeriod: z.strictObject({ reason: filledText(500).optional() }),
  delegate: z.strictObject({ to: userId, from: dateOrTime, until: dateOrTime }),
  revokeDelegation: z.strictObject({ id: filledText(256) }),
  putRates: ratesInput,
  putBooks: booksInput,
  post: postingInput,
  recordPayment: paymentInput,
  confirmPayment: confirmationInput,
  rejectPayment: z.strictObject({ reason }),
  openRun: runInput,
  approveRun: z.strictObject({ unit: forUnit }),
  rejectRun: z.strictObject({ reason }),
  withdrawRun: remark,
  enrolKey: keyInput,
  confirmKey: keyConfirmationInput,
  removeKey: z.strictObject({ keyId }),
  askRuleChange: ruleChangeInput,
  confirmRuleChange: ruleConfirmationInput,
  dropRuleChange: nothing,
} satisfies Record<Action, z.ZodType>;

export type Body<A extends Action = Action> = z.output<(typeof BODIES)[A]>;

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

export function hasTerms(body: object): body is TermsInput {
  return 'localBUName' in body;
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
