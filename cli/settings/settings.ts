import type { z } from 'zod';
import { PIPELINE } from './pipeline.ts';
import { type Environment, readSettings } from './read.ts';

/** Every `COUNTERFOIL_…` setting of the services. A test holds the manual to it. */
export const SETTINGS = { ...PIPELINE };

export type Settings = z.output<z.ZodObject<typeof SETTINGS>>;

export function loadSettings(environment: Environment = process.env): Settings {
  return readSettings(SETTINGS, environment);
}
