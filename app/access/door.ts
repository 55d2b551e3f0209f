import type { Role } from '../../chaincode/domain/parties.ts';
import type { Context } from '../context.ts';
import { Problem } from '../http/problem.ts';
import type { Door } from '../http/router.ts';
import { RateLimit } from '../intake/rate-limit.ts';
import type { Caller } from './caller.ts';

export function createDoor({ authenticate, intake }: Context, rateLimit: number): Door {
  // Reads are counted apart, so that the sender of a large batch can still follow its receipts.
  const reads = new RateLimit(rateLimit);
  return async (request, { access, queues }) => {
    const caller = await authenticate(request);
    if (typeof access !== 'string') requireRole(caller, access);
    if (queues) {
      intake.screen(caller);
    } else {
      reads.take(caller.user.id);
    }
    return caller;
  };
}

export function requireRole({ user }: Caller, roles: readonly Role[]): void {
  if (roles.some((role) => user.roles.includes(role))) return;
  throw new Problem('FORBIDDEN', `This needs the role ${roles.join(' or ')}.`);
}
