import { onTestFinished } from 'vitest';
import { describeNotifications } from '../notifications-suite.fixture.ts';
import { openSqliteStore } from './sqlite.ts';

describeNotifications(async () => {
  const store = await openSqliteStore({ file: ':memory:' });
  onTestFinished(() => store.close());
  return store;
});
