#!/usr/bin/env node
import { createProgram } from './program.ts';

try {
  await createProgram().parseAsync();
} catch (error) {
  const isBug = error instanceof TypeError || error instanceof ReferenceError;
  console.error(error instanceof Error && !isBug ? error.message || String(error) : error);
  process.exit(1);
}
