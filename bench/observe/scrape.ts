import { request } from 'undici';

/** One process's metrics: each value under its series, such as `name{label="value"}`. */
export type Samples = Map<string, number>;

export function parseSamples(text: string): Samples {
  const samples: Samples = new Map();
  for (const [, series, value] of text.matchAll(/^([a-zA-Z_:][\w:]*(?:\{.*\})?) (\S+)/gm)) {
    samples.set(series as string, Number(value));
  }
  return samples;
}

/** Scrapes each process. One that does not answer is left out. */
export async function scrape(urls: Record<string, string>): Promise<Map<string, Samples>> {
  const scrapes = await Promise.allSettled(
    Object.entries(urls).map(async ([name, url]) => {
      const { body } = await request(url, { reset: true, signal: AbortSignal.timeout(5000) });
      return [name, parseSamples(await body.text())] as const;
    }),
  );
  return new Map(scrapes.flatMap((each) => (each.status === 'fulfilled' ? [each.value] : [])));
}

/** What the counters of all processes gained between two scrapes. */
export function growth(before: Map<string, Samples>, after: Map<string, Samples>): Samples {
  const gained: Samples = new Map();
  for (const [process, samples] of after) {
    const earlier = before.get(process);
    if (!earlier) continue;
    for (const [series, value] of samples) {
      const was = earlier.get(series) ?? 0;
      // A counter that fell belongs to a process that started again from zero.
      gained.set(series, (gained.get(series) ?? 0) + (value < was ? value : value - was));
    }
  }
  return gained;
}

/** The sum of a metric's series that carry `label`, written as in `phase="queue"`. */
export function total(samples: Samples, name: string, label = ''): number {
  let sum = 0;
  for (const [series, value] of samples) {
    if ((series === name || series.startsWith(`${name}{`)) && series.includes(label)) sum += value;
  }
  return sum;
}

/** A histogram's mean, if it has observed anything. */
export function mean(samples: Samples, histogram: string, label = ''): number | undefined {
  const count = total(samples, `${histogram}_count`, label);
  return count > 0 ? total(samples, `${histogram}_sum`, label) / count : undefined;
}
