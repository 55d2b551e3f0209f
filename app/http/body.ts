import type { IncomingMessage } from 'node:http';
import { parseJson } from './json.ts';
import { Problem } from './problem.ts';
import { type FileBody, type JsonBody, KIB, MIB } from './route.ts';
import { checkBody } from './validation.ts';

export const JSON_LIMIT = 512 * KIB;

const JSON_TYPE = /^application\/([\w.-]+\+)?json$/;

export function mediaTypeOf(request: IncomingMessage): string {
  return (request.headers['content-type']?.split(';', 1)[0] ?? '').trim().toLowerCase();
}

/** Judges a body by its headers alone, and gives the most bytes that it can bring. */
export function announcedBytes(request: IncomingMessage, rule: JsonBody | FileBody): number {
  const { headers } = request;
  const limit = rule.limit ?? JSON_LIMIT;
  const bytes = headers['transfer-encoding'] ? limit : Number(headers['content-length'] ?? 0);
  if (bytes > limit) throw tooLarge(limit);
  if ((headers['content-encoding'] ?? 'identity') !== 'identity') {
    throw new Problem('UNSUPPORTED_MEDIA_TYPE', 'Send the body without a Content-Encoding.');
  }
  return bytes;
}

export async function readBody(
  request: IncomingMessage,
  rule: JsonBody | FileBody,
  beforeParsing?: () => void,
): Promise<unknown> {
  const bytes = await readBytes(request, rule.limit ?? JSON_LIMIT);
  beforeParsing?.();
  const type = mediaTypeOf(request);
  if ('file' in rule) {
    if (rule.file.includes(type) || rule.file.includes('*/*')) return bytes;
    throw unsupported(rule.file.join(' or '));
  }
  if (bytes.length > 0 && !JSON_TYPE.test(type)) throw unsupported('application/json');
  if (bytes.length === 0 && !rule.optional) throw new Problem('MALFORMED', 'The body is missing.');
  const value = bytes.length > 0 ? parseJson(bytes) : {};
  return rule.parse ? rule.parse(value) : checkBody(rule.json, value);
}

function readBytes(request: IncomingMessage, limit: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const cutShort = () => {
      if (!request.readableEnded) reject(new Problem('MALFORMED', 'The body was cut short.'));
    };
    if (request.destroyed) return cutShort();
    request.on('close', cutShort);
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= limit) chunks.push(chunk);
      // The rest is read and dropped, so that a client that is still sending gets the answer.
      else if (size - chunk.length <= limit) {
        chunks.length = 0;
        reject(tooLarge(limit));
      }
    });
    request.on('end', () => resolve(Buffer.concat(chunks.splice(0))));
  });
}

function tooLarge(limit: number): Problem {
  const size = limit >= MIB ? `${limit / MIB} MiB` : `${limit / KIB} KiB`;
  return new Problem('TOO_LARGE', `The body is larger than ${size}.`);
}

function unsupported(wanted: string): Problem {
  return new Problem('UNSUPPORTED_MEDIA_TYPE', `Send the body with Content-Type: ${wanted}.`);
}
