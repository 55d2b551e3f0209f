import contentDisposition from 'content-disposition';
import type { Files } from '../../platform/files/files.ts';
import { ByteBudget } from '../http/byte-budget.ts';
import { Problem } from '../http/problem.ts';
import { send } from '../http/reply.ts';
import { type Call, MIB } from '../http/route.ts';
import { type Document, sha256Of } from './document.ts';

export const MAX_DOCUMENT_BYTES = 32 * MIB;
export const DOWNLOAD_TYPE = 'application/octet-stream';

/** A file is held whole, so that not a byte of a changed one goes out. */
const BYTES_IN_FLIGHT = 3 * MAX_DOCUMENT_BYTES;

export type Download = (call: Call, document: Document, name?: string) => Promise<undefined>;

export function createDownload(files: Files): Download {
  const budget = new ByteBudget(BYTES_IN_FLIGHT);
  return async ({ caller, response }, document, name = document.sha256) => {
    const size = await files.sizeOf(document.fileName).catch(explainOutage);
    if (size === undefined) {
      throw new Problem('NOT_FOUND', "This gateway's storage does not hold the document.");
    }
    if (size > MAX_DOCUMENT_BYTES) throw changed(document);
    await budget.take(caller.user.id, size);
    try {
      const content = await files.read(document.fileName, size).catch(explainOutage);
      if ((await sha256Of(content)) !== document.sha256) throw changed(document);
      await send(response, {
        type: DOWNLOAD_TYPE,
        // An iterable, so that the budget is held until the client has taken it all.
        content: (async function* () {
          yield content;
        })(),
        headers: {
          'Content-Length': String(content.length),
          'Content-Disposition': attachment(name),
          'Content-Security-Policy': "sandbox; default-src 'none'",
        },
      });
    } finally {
      budget.giveBack(caller.user.id, size);
    }
  };
}

/** The plain `filename` is kept to ASCII: Node garbles or refuses other bytes in this header. */
function attachment(name: string): string {
  const safe = name.replace(/[\p{C}/\\]/gu, '_');
  return contentDisposition(safe, { fallback: safe.replace(/[^ -~]/gu, '_') });
}

function changed({ fileName }: Document): Problem {
  return new Problem('INTERNAL', 'The stored file no longer has its SHA-256, so it is withheld.', {
    cause: new Error(`The file ${fileName} has changed. Restore it from a backup.`),
  });
}

export function explainOutage(cause: unknown): never {
  throw new Problem('UNAVAILABLE', 'The document storage failed. Try again shortly.', {
    cause,
    retryAfterSeconds: 5,
  });
}
