import type { Context } from '../context.ts';
import type { Route } from '../http/route.ts';
import { allocationRoute } from './allocation-route.ts';
import { booksRoutes } from './books-routes.ts';
import { importRoutes } from './import-routes.ts';
import type { JournalAccounts } from './journal.ts';
import { reportRoutes } from './report-routes.ts';
import { queueUploads } from './uploads.ts';

export function monthEndRoutes(context: Context & { journal: JournalAccounts }): Route[] {
  const uploads = queueUploads();
  return [
    ...importRoutes(context, uploads),
    allocationRoute(),
    ...reportRoutes(context),
    ...booksRoutes(context, context.journal, uploads),
  ];
}
