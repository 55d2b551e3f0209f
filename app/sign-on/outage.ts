import { IdentityUnavailableError } from '../../platform/identity/identity.ts';
import { Problem } from '../http/problem.ts';

/** A 401 would send the user off to mend a credential that may be perfectly good. */
export function explainOutage(cause: unknown): never {
  if (!(cause instanceof IdentityUnavailableError)) throw cause;
  throw new Problem('UNAVAILABLE', 'The sign-on service is not answering. API keys still work.', {
    cause,
    retryAfterSeconds: 5,
  });
}
