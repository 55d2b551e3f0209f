import type { Invocation } from './invocation.ts';
import type { Log } from './log.ts';
import { startChaincode } from './server.ts';
import { readSettings } from './settings.ts';

/** Runs the chaincode until SIGINT or SIGTERM. A failure to start is logged, and sets the exit code. */
export async function runChaincode(log: Log, trace?: (run: Invocation) => void): Promise<void> {
  function onInvoke(run: Invocation): void {
    const { name, txId, durationMs, failed } = run;
    log.debug({ function: name, txId, durationMs, failed }, 'Ran a transaction');
    trace?.(run);
  }

  try {
    const chaincode = await startChaincode({ ...readSettings(process.env), log, onInvoke });
    await new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve));
    await chaincode.stop();
  } catch (err) {
    log.fatal({ err }, 'The chaincode could not start');
    process.exitCode = 1;
  }
}
