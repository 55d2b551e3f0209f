/** When each arrival is due, in milliseconds from the start of the run. */
export interface Schedule {
  /** Absent at saturation, where an arrival is due as soon as there is room for it. */
  dueMs?(index: number): number;
  arrivals: number;
  /** Nothing is sent after this. */
  lastMs: number;
}

/** How far behind its schedule a run may fall before the rest is given up. */
const GRACE_MS = 10_000;

export function saturation(seconds: number, arrivals: number): Schedule {
  return { arrivals, lastMs: seconds * 1000 };
}

export function fixedRate(perSecond: number, seconds: number, atMost: number): Schedule {
  return {
    dueMs: (index) => (index * 1000) / perSecond,
    arrivals: Math.min(atMost, Math.ceil(perSecond * seconds)),
    lastMs: seconds * 1000 + GRACE_MS,
  };
}

export function recorded(arrivalsMs: readonly number[], speed: number): Schedule {
  return {
    dueMs: (index) => (arrivalsMs[index] ?? 0) / speed,
    arrivals: arrivalsMs.length,
    lastMs: (arrivalsMs.at(-1) ?? 0) / speed + GRACE_MS,
  };
}
