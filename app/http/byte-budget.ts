import { Problem } from './problem.ts';

const MAX_WAITING = 1000;
const MAX_WAIT_MS = 10_000;
/** What one user may hold, so that their slow uploads leave room for everyone else's. */
const USER_SHARE = 0.75;

interface Claim {
  user: string;
  bytes: number;
  grant(): void;
}

/** Bounds the bodies in memory. A call that does not fit waits, with its body left in the socket. */
export class ByteBudget {
  private held = 0;
  private readonly heldBy = new Map<string, number>();
  private readonly waiting = new Set<Claim>();

  constructor(private readonly capacity: number) {}

  async take(user: string, bytes: number): Promise<void> {
    if (this.tryTake(user, bytes)) return;
    if (this.waiting.size >= MAX_WAITING) throw busy();
    await new Promise<void>((resolve, reject) => {
      const timer = setTimeout(() => {
        this.waiting.delete(claim);
        reject(busy());
      }, MAX_WAIT_MS);
      const grant = () => {
        clearTimeout(timer);
        resolve();
      };
      const claim = { user, bytes, grant };
      this.waiting.add(claim);
    });
  }

  giveBack(user: string, bytes: number): void {
    this.add(user, -bytes);
    for (const claim of this.waiting) {
      if (!this.tryTake(claim.user, claim.bytes)) continue;
      this.waiting.delete(claim);
      claim.grant();
    }
  }

  private tryTake(user: string, bytes: number): boolean {
    const own = this.heldBy.get(user) ?? 0;
    const fits = this.held + bytes <= this.capacity && own + bytes <= this.capacity * USER_SHARE;
    if (fits) this.add(user, bytes);
    return fits;
  }

  private add(user: string, bytes: number): void {
    this.held += bytes;
    const own = (this.heldBy.get(user) ?? 0) + bytes;
    if (own > 0) this.heldBy.set(user, own);
    else this.heldBy.delete(user);
  }
}

function busy(): Problem {
  return new Problem('OVERLOADED', 'Too many large bodies are in hand. Try again shortly.');
}
