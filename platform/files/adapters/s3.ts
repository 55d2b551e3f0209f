import { hash } from 'node:crypto';
import { AwsClient } from 'aws4fetch';
import { readBounded } from '../../async/read-bounded.ts';
import type { Files } from '../files.ts';

const CALL_MS = 60_000;

export interface S3Options {
  /** The bucket's address, in either style, with any prefix. */
  url: string;
  region: string;
  accessKeyId: string;
  secretAccessKey: string;
}

export function s3Files({ url, ...credentials }: S3Options): Files {
  const signer = new AwsClient({ ...credentials, service: 's3' });

  async function call(method: string, name: string, body?: Buffer): Promise<Response> {
    const address = `${url.replace(/\/+$/, '')}/${name}`;
    const { headers } = await signer.sign(address, {
      method,
      // With the hash signed, the server refuses a body that was damaged on the way.
      headers: { 'x-amz-content-sha256': hash('sha256', body ?? '') },
    });
    // Lengths must be those of the file, not of a compressed copy.
    headers.set('accept-encoding', 'identity');
    const signal = AbortSignal.timeout(CALL_MS);
    const answer = await fetch(address, { method, headers, body, signal, redirect: 'error' }).catch(
      // `fetch` fails with a TypeError, which would pass for a bug of ours.
      (cause) => Promise.reject(new Error(`${url} did not answer`, { cause })),
    );
    if (answer.ok || (method === 'HEAD' && answer.status === 404)) return answer;
    await answer.body?.cancel();
    throw new Error(`${url} answered ${answer.status} to a ${method}`);
  }

  return {
    async write(name, content) {
      await (await call('PUT', name, content)).body?.cancel();
    },
    async sizeOf(name) {
      const { ok, headers } = await call('HEAD', name);
      return ok ? Number(headers.get('content-length')) : undefined;
    },
    read: async (name, size) => readBounded(await call('GET', name), size),
  };
}
