import { setFlagsFromString } from 'node:v8';

/**
 * On a large machine V8 lets the heap grow to four times what is live before it collects. That
 * takes a process with all three services past 512 MB during a large import.
 */
export function limitHeapGrowth(): void {
  setFlagsFromString('--heap-growing-percent=30');
}
