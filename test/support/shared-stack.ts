import type { TestProject } from 'vitest/node';
import { type StackAccess, startStack } from './stack.ts';

declare module 'vitest' {
  interface ProvidedContext {
    stack: StackAccess;
  }
}

/**
 * One stack for the whole `stack` project, read with `inject('stack')`. COUNTERFOIL_FABRIC_BIN
 * and COUNTERFOIL_STACK_STATE_DB choose its Fabric and its state database.
 */
export default async function shareStack(project: TestProject): Promise<() => Promise<void>> {
  const { stop, pids: _pids, pid: _pid, ...access } = await startStack();
  project.provide('stack', access);
  return stop;
}
