import type { Page } from '../../chaincode/contract/interface.ts';
import { invalidParameter } from './validation.ts';

/** Pages a list that is held in memory, in the order of a key that is unique in it. */
export function pageBy<Item>(
  items: Iterable<Item>,
  keyOf: (item: Item) => string,
  { limit, cursor }: { limit: number; cursor?: string },
): Page<Item> {
  const after = cursor === undefined ? undefined : decode(cursor);
  const rest = [...items]
    .filter((item) => after === undefined || keyOf(item) > after)
    .sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
  const last = rest.length > limit ? rest[limit - 1] : undefined;
  return { items: rest.slice(0, limit), nextCursor: last ? encode(keyOf(last)) : null };
}

const MARK = 'after:';

function encode(key: string): string {
  return Buffer.from(MARK + key).toString('base64url');
}

function decode(cursor: string): string {
  const text = Buffer.from(cursor, 'base64url').toString();
  if (!text.startsWith(MARK)) throw invalidParameter('cursor', 'Not a cursor of this list.');
  return text.slice(MARK.length);
}
