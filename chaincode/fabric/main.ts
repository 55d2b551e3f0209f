import { pino } from 'pino';
import { startChaincode } from './server.ts';
import { readSettings } from './settings.ts';

const log = pino(
  {
    base: { service: 'chaincode', pid: process.pid },
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (label) => ({ level: label }) },
  },
  pino.destination({ fd: 2, sync: true }),
);

try {
  log.level = process.env.COUNTERFOIL_LOG_LEVEL || 'info';
  const chaincode = await startChaincode({
    ...readSettings(process.env),
    log,
    onInvoke: (invocation) => log.debug(invocation, 'Ran a transaction'),
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void chaincode.stop());
} catch (err) {
  log.fatal({ err }, 'The chaincode could not start');
  process.exitCode = 1;
}
