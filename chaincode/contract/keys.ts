/** A key is `kind/name`. No name holds a slash, apart from those built here. */
export type KeyKind = 'agreement' | 'version' | 'request' | 'unit' | 'user' | 'periods' | 'admins';

export const agreementKey = (id: string): string => `agreement/${id}`;
/** A version that a later request of the same batch replaced, which key history cannot show. */
export const versionKey = (id: string, version: number): string => `version/${id}/${version}`;
export const markerKey = (mspId: string, requestId: string): string =>
  `request/${encodeURIComponent(mspId)}/${encodeURIComponent(requestId)}`;
export const unitKey = (code: string): string => `unit/${code}`;
export const userKey = (id: string): string => `user/${id}`;
/** All of a unit's periods share a key, so that a batch reads one however many months it names. */
export const periodsKey = (unit: string): string => `periods/${unit}`;
export const adminsKey = (mspId: string): string => `admins/${mspId}`;

/** `0` is the character after `/`. */
export const AFTER_AGREEMENTS = 'agreement0';

export function kindOf(key: string): KeyKind {
  return key.slice(0, key.indexOf('/')) as KeyKind;
}

export function requestIdOf(key: string): string {
  return decodeURIComponent(key.slice(key.lastIndexOf('/') + 1));
}
