import { pino } from 'pino';
import type { Log } from '../../platform/telemetry/log.ts';
import type { Client } from '../support/client.ts';

/** A log that keeps its lines. */
export function keptLog(): { log: Log; lines: any[] } {
  const lines: any[] = [];
  return {
    log: pino({ level: 'debug' }, { write: (line) => lines.push(JSON.parse(line)) }),
    lines,
  };
}

export async function setDisabled(admin: Client, id: string, disabled: boolean): Promise<void> {
  const { body } = await admin.get(`/v1/users/${id}`);
  await admin.commit('PUT', `/v1/users/${id}`, { ...body, disabled });
}
