import { expect, onTestFinished, test } from 'vitest';
import { createLog, type LogLevel } from '../../platform/telemetry/log.ts';
import { createClient, sampleAgreement } from '../support/client.ts';
import { startProduct } from '../support/product.ts';
import { linesAbout, REQUEST_LINES, readLog } from './log.fixture.ts';
import { callersTrace, PATIENTLY } from './trace.fixture.ts';

function recording(level: LogLevel) {
  let text = '';
  const log = createLog('counterfoil', level, { write: (line) => (text += line) });
  return { log, text: () => text };
}

test('at debug level a request can be followed by its id, and no key or body is logged', async () => {
  const { log, text } = recording('debug');
  const product = await startProduct({}, log);
  onTestFinished(product.stop);
  const maker = product.as('tech.maker');
  const { traceId, headers } = callersTrace();
  const agreement = sampleAgreement({ description: 'Confidential terms' });
  const { requestId, txId } = await maker.commit('POST', '/v1/agreements', agreement, headers);
  expect((await createClient(product.url, 'a-mistyped-key').get('/v1/me')).status).toBe(401);

  await expect.poll(() => linesAbout(readLog(text()), requestId), PATIENTLY).toEqual(REQUEST_LINES);
  expect(readLog(text())).toContainEqual(expect.objectContaining({ requestId, traceId }));
  expect(readLog(text())).toContainEqual(expect.objectContaining({ requestId, txId }));
  for (const secret of [...Object.values(product.keys), 'a-mistyped-key', 'Confidential']) {
    expect(text()).not.toContain(secret);
  }
});

test('what a library hangs on an error is not logged', () => {
  const { log, text } = recording('info');
  const cause = Object.assign(new Error('Refused'), { code: 28, config: { password: 'hunter2' } });
  log.warn({ err: new Error('Could not connect', { cause }) }, 'Not ready');
  expect(readLog(text())).toMatchObject([{ err: { cause: { message: 'Refused', code: '28' } } }]);
  expect(text()).not.toContain('hunter2');
});
