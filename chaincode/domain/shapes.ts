// The shape of each action's body.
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
import { ROLES } from './parties.ts';
import { confirmationInput, legalText, paymentInput, runInput } from './payment-shapes.ts';
import type { Action } from './request.ts';
import {
  keyConfirmationInput,
  keyId,
  keyInput,
  ruleChangeInput,
  ruleConfirmationInput,
  signatureInput,
} from './signing-shapes.ts';
import { splitInput } from './split.ts';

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

export const OUTPUT_ONLY = {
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

export const amendmentInput = termsInput.extend({
  reason: reason.optional().describe('Why the terms should change. Every party can read it.'),
});

export const unitInput = z.strictObject({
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

export const userInput = z.strictObject({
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

export function hasTerms(body: object): body is TermsInput {
  return 'localBUName' in body;
}
