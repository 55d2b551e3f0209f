// The chaincode is packaged on its own and writes the same lines, so the one definition is there.
export { createLog, LOG_LEVELS, type Log, type LogLevel } from '../../chaincode/fabric/log.ts';
