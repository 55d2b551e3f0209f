import type { AgreementAction } from '../../chaincode/domain/agreement.ts';

export interface Step {
  user: string;
  action: AgreementAction;
  body?: object;
  /** What the ledger must decide, if the steps before it took effect once and in order. */
  expected: 'COMMITTED' | 'REJECTED';
}

/** What happens to one agreement. */
export interface Story {
  id: string;
  steps: Step[];
}

/** Of both organisations, so that an agreement's order must hold across their batches. */
export const USERS = ['tech.maker', 'tech.approver', 'capm-uk.approver'] as const;

const [MAKER, OURS, THEIRS] = USERS;

export const termsOf = (id: string, amount = 100) => ({
  _id: id,
  localBUName: 'TECH',
  foreignBURechargeDetails: [
    {
      foreignBUName: 'CAPM-UK',
      foreignBURecharge: [{ foreignBUAmount: amount, foreignBUApproverId: THEIRS }],
    },
  ],
});

/** The minimal standard generator of Park and Miller: numbers between 0 and 1. */
export function seeded(seed: number): () => number {
  let state = (seed * 7919 + 1) % 2147483647;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

const step = (user: string, action: AgreementAction, body?: object): Step => ({
  user,
  action,
  body,
  expected: 'COMMITTED',
});

export const creation = (id: string): Story => ({
  id,
  steps: [step(MAKER, 'create', termsOf(id))],
});

export function tell(id: string, random: () => number): Story {
  const { steps } = creation(id);
  const terms = () => termsOf(id, 1 + Math.floor(random() * 9999));
  let revision = 0;
  const propose = (action: AgreementAction, body?: object) => {
    steps.push(step(MAKER, action, body));
    revision++;
  };
  const approve = () => {
    const approvers = random() < 0.5 ? [OURS, THEIRS] : [THEIRS, OURS];
    steps.push(...approvers.map((user) => step(user, 'approve', { revision })));
  };

  // Too early: it would succeed if it came again after the submission.
  if (random() < 0.3)
    steps.push({ ...step(OURS, 'approve', { revision: 1 }), expected: 'REJECTED' });
  // Nothing but its marker stops an update from taking effect twice.
  while (random() < 0.5) steps.push(step(MAKER, 'update', terms()));
  if (random() < 0.1) return { id, steps: [...steps, step(MAKER, 'cancel')] };
  propose('submit');
  while (random() < 0.3) {
    const reject = step(THEIRS, 'reject', { revision, reason: 'Too much' });
    steps.push(random() < 0.5 ? reject : step(MAKER, 'recall'));
    propose('submit');
  }
  approve();
  if (random() < 0.3) {
    steps.push(step(THEIRS, 'dispute', { reason: 'Not as metered' }));
    propose('resolve');
    approve();
  }
  if (random() < 0.3) {
    propose('amend', terms());
    approve();
  }
  return { id, steps };
}
