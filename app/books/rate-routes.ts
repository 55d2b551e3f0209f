import { z } from 'zod';
import { parseBody } from '../../chaincode/domain/parse-body.ts';
import { period } from '../../chaincode/domain/shapes.ts';
import { ratesSubject } from '../../chaincode/domain/subjects.ts';
import { checkPeriodYear } from '../../chaincode/domain/years.ts';
import { receiptShape } from '../../platform/events/receipt.ts';
import { isAuditor } from '../http/caller.ts';
import { Problem } from '../http/problem.ts';
import { type Route, route } from '../http/route.ts';
import { invalidParameter } from '../http/validation.ts';
import { bodyOf, write, writing } from '../intake/write.ts';
import type { WriteContext } from '../intake/write-context.ts';
import type { Uploads } from '../month-end/uploads.ts';
import { MAX_RATES_FILE_BYTES, ratesReadingShape, ratesShape } from './shapes.ts';

const month = {
  path: '/v1/rates/{period}',
  tag: 'Books',
  params: z.object({ period }),
  badParams: 'INVALID',
} as const;

const pick = z
  .union([z.enum(['last', 'average']), z.iso.date()], 'Must be last, average or a date')
  .optional()
  .describe("For a file of many days: the month's last day, its average, or one date.");

export function rateRoutes(context: WriteContext, uploads: Uploads): Route[] {
  return [
    route({
      ...month,
      method: 'get',
      operationId: 'getRates',
      summary: "Read your organisation's rates for a month",
      access: 'user',
      query: z.object({
        mspId: z.string().max(64).optional().describe('Auditors may name any organisation.'),
      }),
      responses: { 200: { description: 'The rates.', json: ratesShape } },
      async handle({ caller, params, query: { mspId = caller.unit.mspId } }) {
        if (mspId !== caller.unit.mspId && !isAuditor(caller)) {
          throw new Problem('FORBIDDEN', `You can read the rates of ${caller.unit.mspId} only.`);
        }
        const rates = await context.store.books.rates(mspId, params.period);
        if (rates) return { json: rates };
        throw new Problem('NOT_FOUND', `${mspId} has no rates for ${params.period}.`);
      },
    }),
    route({
      ...writing('putRates', receiptShape.extend({ reading: ratesReadingShape.optional() })),
      ...month,
      method: 'put',
      operationId: 'putRates',
      summary: "Replace your organisation's rates for a month",
      description: "The body is JSON, or the ECB's daily or historical file, zipped or not.",
      query: z.object({ pick }),
      body: { file: ['text/csv', '*/*'], limit: MAX_RATES_FILE_BYTES, or: bodyOf('putRates') },
      async handle(call) {
        const { caller, params, query, body } = call;
        checkPeriodYear(params.period, []);
        const request = { action: 'putRates', subject: ratesSubject(params.period) } as const;
        if (!Buffer.isBuffer(body)) {
          if (query.pick) throw invalidParameter('pick', 'Goes with a file only.');
          return write(context, call, { ...request, body });
        }
        const { readEcbFile } = await import('./ecb-file.ts');
        const read = () => readEcbFile(body, params.period, query.pick);
        const { rates, reading } = await uploads(caller, read);
        const checked = parseBody('putRates', { base: 'EUR', rates });
        return write(context, call, { ...request, body: checked }, async () => ({ reading }));
      },
    }),
  ];
}
