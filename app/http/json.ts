import { isUtf8 } from 'node:buffer';
import { isSafeNumber } from 'lossless-json';
import { Problem } from './problem.ts';
import { invalid, pointerTo } from './validation.ts';

const MAX_DEPTH = 32;
/** More than a full batch holds. Parsed, 16 MiB of `[{},{},…]` would take hundreds of megabytes. */
const MAX_VALUES = 1_500_000;
/** A double holds every number of this many digits. */
const SAFE_DIGITS = 15;
/** Fields that take a decimal string wherever they take a number. */
const DECIMAL_FIELDS = new Set(['foreignBUAmount', 'amount', 'weights', 'markupPercent']);

const NUMBER = /[-+.\deE]+/y;

type Span = [start: number, end: number];

/**
 * Parses a body without ever rounding. A number that a double cannot hold becomes a decimal
 * string where the field takes one, and is refused anywhere else.
 */
export function parseJson(bytes: Buffer): unknown {
  if (!isUtf8(bytes)) throw new Problem('MALFORMED', 'The body is not valid UTF-8.');
  const text = bytes.toString().replace(/^\uFEFF/, '');
  const inexact = scan(text);
  const rounded = parse(text);
  if (inexact.length === 0) return rounded;
  const exact = parse(quote(text, inexact));
  refuseMisplaced(rounded, exact, []);
  return exact;
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Problem('MALFORMED', `The body is not valid JSON: ${(error as Error).message}`);
  }
}

/** Enforces the limits before anything is built, and finds the numbers that would be rounded. */
function scan(text: string): Span[] {
  const inexact: Span[] = [];
  let depth = 0;
  let values = 0;
  for (let at = 0; at < text.length && values <= MAX_VALUES; at++) {
    const char = text.charAt(at);
    if (char === '"') at = endOfString(text, at);
    else if (char === ',') values++;
    else if (char === '}' || char === ']') depth--;
    else if (char === '{' || char === '[') {
      values += 2;
      if (++depth > MAX_DEPTH) {
        throw new Problem('MALFORMED', `The body is nested more than ${MAX_DEPTH} levels deep.`);
      }
    } else if (char === '-' || (char >= '0' && char <= '9')) {
      NUMBER.lastIndex = at;
      const number = NUMBER.exec(text)?.[0] ?? char;
      if (!isExact(number)) inexact.push([at, at + number.length]);
      at += number.length - 1;
    }
  }
  if (values > MAX_VALUES) throw new Problem('TOO_LARGE', 'The body holds too many values.');
  return inexact;
}

function isExact(number: string): boolean {
  return (number.length <= SAFE_DIGITS && !/e/i.test(number)) || isSafeNumber(number);
}

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text[end - backslashes - 1] === '\\') backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return text.length;
}

function quote(text: string, spans: Span[]): string {
  const cuts = spans.flat();
  return [0, ...cuts].map((start, index) => text.slice(start, cuts[index])).join('"');
}

function refuseMisplaced(rounded: unknown, exact: unknown, path: string[]): void {
  if (typeof rounded === 'number' && typeof exact === 'string') {
    if (path.slice(-2).some((key) => DECIMAL_FIELDS.has(key)) && path.at(-2) !== 'attributes')
      return;
    throw invalid([{ pointer: pointerTo(path), detail: 'This number cannot be held exactly.' }]);
  }
  if (typeof rounded !== 'object' || rounded === null) return;
  for (const [key, value] of Object.entries(rounded)) {
    refuseMisplaced(value, (exact as Record<string, unknown>)[key], [...path, key]);
  }
}
