import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { packagePath } from '../../platform/package-root.ts';

export interface Answer {
  status: number;
  headers: Headers;
  /** Parsed if it is JSON, otherwise the text. */
  body: any;
  bytes: Buffer;
}

type HeaderMap = Record<string, string>;

export const sample = (name: string) => readFileSync(packagePath('samples', name));

export const uniqueId = (prefix = 'T') => `${prefix}-${randomUUID().slice(0, 13)}`;

/** The sample agreement under an id of its own. */
export const sampleAgreement = (changes: object = {}) => ({
  _id: uniqueId(),
  ...JSON.parse(sample('agreement.json').toString()),
  ...changes,
});

/** Those whose approval the sample agreement needs. */
export const APPROVERS = [
  'tech.approver',
  'capm-uk.approver',
  'wm-us.approver',
  'apac-jp.approver',
];

/** Calls the API as one user. A string or a buffer is sent as it is, anything else as JSON. */
export function createClient(url: string, key?: string) {
  async function call(method: string, path: string, body?: unknown, headers: HeaderMap = {}) {
    const isRaw = typeof body === 'string' || body instanceof Uint8Array;
    const response = await fetch(url + path, {
      method,
      redirect: 'manual',
      body: isRaw || body === undefined ? (body as any) : JSON.stringify(body),
      headers: {
        ...(key && { authorization: `Bearer ${key}` }),
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...Object.fromEntries(new Headers(headers)),
      },
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const isJson = response.headers.get('content-type')?.includes('json') && bytes.length > 0;
    const parsed = isJson ? JSON.parse(bytes.toString()) : bytes.toString();
    return { status: response.status, headers: response.headers, body: parsed, bytes } as Answer;
  }

  /** Sends a ledger write, and waits for its outcome. */
  const settle = (method: string, path: string, body?: unknown, headers?: HeaderMap) =>
    call(method, path, body, { prefer: 'wait=60', ...headers });

  return {
    url,
    key,
    call,
    settle,
    get: (path: string, headers?: HeaderMap) => call('GET', path, undefined, headers),
    post: (path: string, body?: unknown, headers?: HeaderMap) => call('POST', path, body, headers),
    /** Like `settle`, but gives the receipt and throws unless it is committed. */
    async commit(method: string, path: string, body?: unknown, headers?: HeaderMap) {
      const answer = await settle(method, path, body, headers);
      if (answer.body.status === 'COMMITTED') return answer.body;
      throw new Error(`${method} ${path} answered ${answer.status}: ${answer.bytes}`);
    },
  };
}

export type Client = ReturnType<typeof createClient>;
