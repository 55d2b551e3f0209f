import { pause } from './pause.ts';

/**
 * Runs `work` now, and again `ms` after each run ends, so that runs never overlap.
 * Returns the function that stops it and waits for the run in hand.
 */
export function repeat(
  ms: number,
  work: () => Promise<unknown>,
  onError: (error: unknown) => void,
): () => Promise<void> {
  const stopping = new AbortController();
  const running = (async () => {
    while (!stopping.signal.aborted) {
      await work().catch(onError);
      await pause(ms, stopping.signal);
    }
  })();
  return () => {
    stopping.abort();
    return running;
  };
}
