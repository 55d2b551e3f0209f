/** JSON writes a UTF-16 code unit in at most six bytes, and a number in under 32. */
const PER_CODE_UNIT = 6;
const PER_VALUE = 32;
/** Deeper than this counts as too large, at the same depth on every peer. */
const MAX_DEPTH = 64;

/** Whether a value takes more than `bytes` as JSON. Only a large one is written out to see. */
export function isLargerThan(value: unknown, bytes: number): boolean {
  const bound = mostBytes(value, 0);
  if (bound <= bytes) return false;
  return bound === Infinity || new TextEncoder().encode(JSON.stringify(value)).length > bytes;
}

function mostBytes(value: unknown, depth: number): number {
  if (typeof value === 'string') return PER_VALUE + value.length * PER_CODE_UNIT;
  if (typeof value !== 'object' || value === null) return PER_VALUE;
  if (depth > MAX_DEPTH) return Infinity;
  let sum = PER_VALUE;
  if (Array.isArray(value)) {
    for (const item of value) sum += mostBytes(item, depth + 1);
  } else {
    for (const key in value) {
      sum += key.length * PER_CODE_UNIT + mostBytes(value[key as keyof object], depth + 1);
    }
  }
  return sum;
}
