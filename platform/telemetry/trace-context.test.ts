import { expect, test } from 'vitest';
import { childOf, parseTraceparent, traceparentOf } from './trace-context.ts';

const [traceId, spanId] = ['a'.repeat(32), 'b'.repeat(16)];

test.each([
  [`00-${traceId}-${spanId}-01`, true],
  [`00-${traceId}-${spanId}-03`, true],
  [`00-${traceId}-${spanId}-00`, false],
  [`01-${traceId}-${spanId}-01-more`, true],
])('reads %s', (header, isSampled) => {
  expect(parseTraceparent(header)).toEqual({ traceId, spanId, isSampled });
});

test.each([
  '',
  'nonsense',
  `ff-${traceId}-${spanId}-01`,
  `00-${traceId}-${spanId}-01-more`,
  `00-${traceId.toUpperCase()}-${spanId}-01`,
  `00-${'0'.repeat(32)}-${spanId}-01`,
  `00-${traceId}-${'0'.repeat(16)}-01`,
  `00-${traceId}-${spanId}-01, 00-${traceId}-${spanId}-01`,
])('ignores "%s"', (header) => {
  expect(parseTraceparent(header)).toBeUndefined();
});

test('a child stays in its trace, and can be handed on', () => {
  const child = childOf({ traceId, spanId });
  expect(child).toMatchObject({ traceId, parentId: spanId });
  expect(parseTraceparent(traceparentOf(child))).toMatchObject({ traceId, spanId: child.spanId });
});
