import type { Action } from '../../chaincode/domain/request.ts';

/** One request, as a route hands it to the intake. */
export interface Submission {
  action: Action;
  /** An agreement's id, or a path. Left out, a create gets a new id. */
  subject?: string;
  /** Already checked against the action's shape. */
  body?: unknown;
  ifMatch?: number[];
  /** On a create: submit it in the same step. */
  submit?: boolean;
  /** This request's own key, which wins over that of the call. */
  idempotencyKey?: string;
}
