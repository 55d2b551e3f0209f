/** Doubles with each failure up to `maxMs`. Jitter keeps rivals from retrying in step. */
export function backoffMs(failures: number, firstMs: number, maxMs: number): number {
  const ceiling = Math.min(maxMs, firstMs * 2 ** Math.max(0, failures - 1));
  return ceiling * (0.5 + Math.random() / 2);
}
