// These change the whole process, so only a service's entry point calls them.
import { format } from 'node:util';
import type { Log } from './log.ts';

const MOST_CHARACTERS = 2000;

function forward(log: Log, level: 'debug' | 'warn', part: string): (...words: unknown[]) => void {
  return (...words) => {
    // An object may be a connection's options, with its key.
    const plain = words.map((word) =>
      typeof word === 'object' && !(word instanceof Error) ? '[object]' : String(word),
    );
    log[level]({ part, detail: format(...plain).slice(0, MOST_CHARACTERS) }, 'A library reported');
  };
}

/** Turns the text that Node and Fabric's SDK print into log lines. Call it before the SDK loads. */
export function captureLibraryOutput(log: Log): void {
  process.removeAllListeners('warning').on('warning', forward(log, 'warn', 'node'));

  // The SDK reports each failed call. Those that matter are thrown, and logged where caught.
  const [ignore, fault] = [() => undefined, forward(log, 'debug', 'fabric-sdk')];
  const logger = { debug: ignore, info: ignore, warn: fault, error: fault };
  Object.assign(globalThis, { hfc: { ...Reflect.get(globalThis, 'hfc'), logger } });
}

/** gRPC complains on the console. Call it once started: a failure to start is told there too. */
export function captureConsole(log: Log): void {
  console.warn = forward(log, 'warn', 'console');
  console.error = forward(log, 'warn', 'console');
}
