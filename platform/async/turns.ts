import { setImmediate as nextTurn } from 'node:timers/promises';

const ROWS_PER_TURN = 500;

/** Slices of a long list, between which other requests are served. */
export async function* inTurns<T>(
  items: Iterable<T>,
  rowsIn: (item: T) => number = () => 1,
): AsyncGenerator<T[]> {
  let slice: T[] = [];
  let rows = 0;
  for (const item of items) {
    slice.push(item);
    rows += rowsIn(item);
    if (rows < ROWS_PER_TURN) continue;
    yield slice;
    slice = [];
    rows = 0;
    await nextTurn();
  }
  if (slice.length > 0) yield slice;
}

export async function mapInTurns<T, U>(
  items: Iterable<T>,
  map: (item: T, index: number) => U,
): Promise<U[]> {
  const mapped: U[] = [];
  for await (const slice of inTurns(items)) {
    for (const item of slice) mapped.push(map(item, mapped.length));
  }
  return mapped;
}
