import pLimit from 'p-limit';
import { z } from 'zod';
import { Problem } from '../http/problem.ts';
import type { FileBody } from '../http/route.ts';
import { FileRefusal } from '../spreadsheets/file-refusal.ts';
import { MEDIA_TYPES } from '../spreadsheets/report.ts';
import { MAX_FILE_BYTES } from '../spreadsheets/sheet.ts';

/** A small workbook can unzip into a large table, so the size of bodies alone bounds nothing. */
const READ_AT_ONCE = 2;
const MAX_WAITING = 32;

/** Any media type is taken, since browsers and `curl` label the same file in many ways. */
export const spreadsheetBody: FileBody = {
  file: ['text/csv', MEDIA_TYPES.xlsx, '*/*'],
  limit: MAX_FILE_BYTES,
};

export const localeParameter = z
  .string()
  .max(35)
  .refine(isLocale, 'Must be a locale such as de-DE')
  .optional()
  .describe('Settles numbers and dates that can be read in two ways.');

function isLocale(tag: string): boolean {
  try {
    return Intl.NumberFormat.supportedLocalesOf(tag).length > 0;
  } catch {
    return false;
  }
}

/** Runs the reading of a file in its turn, and answers for a file that is refused. */
export type Uploads = <T>(read: () => Promise<T>) => Promise<T>;

export function queueUploads(): Uploads {
  const inTurn = pLimit(READ_AT_ONCE);
  return async (read) => {
    if (inTurn.pendingCount >= MAX_WAITING) {
      throw new Problem('OVERLOADED', 'Too many files are being read.', { retryAfterSeconds: 5 });
    }
    try {
      return await inTurn(read);
    } catch (error) {
      if (!(error instanceof FileRefusal)) throw error;
      throw new Problem(error.code, error.message, { errors: error.errors });
    }
  };
}
