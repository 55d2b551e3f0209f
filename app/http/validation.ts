import type { z } from 'zod';
import { fieldErrors } from '../../chaincode/domain/parse-body.ts';
import { type Fault, Problem } from './problem.ts';

export const MAX_FAULTS = 100;

export function pointerTo(path: readonly PropertyKey[]): string {
  return path.map((key) => `/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
}

/** The detail repeats the first fault, for clients that show nothing else. */
export function invalid(errors: Fault[]): Problem {
  const [first] = errors;
  const place = first?.parameter ?? (first?.pointer || 'The body');
  const others = errors.length > 1 ? ` (and ${errors.length - 1} more)` : '';
  return new Problem('INVALID', `${place}: ${first?.detail}${others}`, {
    errors: errors.slice(0, MAX_FAULTS),
  });
}

export function invalidParameter(parameter: string, detail: string): Problem {
  return invalid([{ parameter, pointer: pointerTo([parameter]), detail }]);
}

export function checkBody<Value>(shape: z.ZodType<Value>, body: unknown): Value {
  const result = shape.safeParse(body);
  if (!result.success) throw invalid(fieldErrors(result.error));
  return result.data;
}

/** A mistyped filter must not be ignored: the answer would look right, and hold too much. */
export function checkQuery(
  shape: z.ZodObject | undefined,
  values: Record<string, unknown>,
): unknown {
  const known = shape?.shape ?? {};
  const unknown = Object.keys(values).filter((name) => !Object.hasOwn(known, name));
  if (unknown.length === 0) return shape && checkParameters(shape, values);
  const detail = `Unknown query parameter. This route takes ${Object.keys(known).join(', ') || 'none'}.`;
  throw invalid(
    unknown.map((parameter) => ({ parameter, pointer: pointerTo([parameter]), detail })),
  );
}

export function checkParameters(shape: z.ZodObject, values: Record<string, unknown>): unknown {
  for (const name in values) {
    // PostgreSQL cannot hold a NUL, and would fail as if it were down.
    if (String(values[name]).includes('\0')) throw invalidParameter(name, 'Must not hold a NUL.');
  }
  const result = shape.safeParse(values);
  if (result.success) return result.data;
  throw invalid(
    fieldErrors(result.error).map((fault) => ({
      ...fault,
      parameter: fault.pointer.split('/')[1],
    })),
  );
}
