import type { Period, Unit, User } from './parties.ts';
import type { Action } from './request.ts';
import type { Body } from './shapes.ts';
import type { SubjectOf } from './subjects.ts';

/** A request whose message has been read and found well formed. */
export type Command<A extends Action = Action> = {
  [Each in A]: {
    action: Each;
    requestId: string;
    user: string;
    subject: SubjectOf<Each>;
    body: Body<Each>;
    /** When it was accepted: the only clock that the rules see. */
    at: string;
    ifMatch?: number[];
    submit?: boolean;
  };
}[A];

/** What the rules may look up. */
export interface Directory {
  findUnit: (code: string) => Unit | undefined;
  findUser: (id: string) => User | undefined;
  periodsOf: (unit: string) => Period[];
  /** The ids of an organisation's enabled admins. */
  adminsOf: (mspId: string) => string[];
}
