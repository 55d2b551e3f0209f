import { createLog, LOG_LEVELS } from './log.ts';
import { runChaincode } from './run.ts';

const asked = process.env.COUNTERFOIL_LOG_LEVEL || 'info';
const level = LOG_LEVELS.find((known) => known === asked);
if (!level) throw new Error(`COUNTERFOIL_LOG_LEVEL must be one of ${LOG_LEVELS.join(', ')}.`);

await runChaincode(createLog('chaincode', level));
