import { pause } from '../../platform/async/pause.ts';
import { type Deployment, requireKeys } from '../deployment.ts';
import { Client, problemCode } from './client.ts';
import { Confirmations } from './confirmations.ts';
import { followEvents } from './event-stream.ts';
import type { Load } from './load.ts';
import type { Meter } from './meter.ts';
import type { Player } from './player.ts';
import { type Step, stepsOf } from './steps.ts';

interface Receipt {
  requestId: string;
  agreementId: string;
}

export interface Writing {
  /** `false` ends each request at its 202, for a gateway with nothing behind it. */
  confirm?: boolean;
  /** Gains the id of one agreement from each call. */
  agreementIds?: string[];
}

const KEPT_IDS = 10_000;
/** A refused sender rests, so that a deployment that says no is not asked in a tight loop. */
const REST_MS = 100;

export function callOf({ action, body }: Step, ids: (string | undefined)[]): [string, string] {
  if (ids.length === 1) {
    return [action === 'create' ? '/v1/agreements' : `/v1/agreements/${ids[0]}/${action}`, body];
  }
  const entry = (id?: string) =>
    `{"action":"${action}",${id ? `"agreementId":"${id}",` : ''}"body":${body}}`;
  return ['/v1/batch', `{"requests":[${ids.map(entry).join(',')}]}`];
}

/** Writes over HTTP. Each step follows the 202 of the last, as the contract allows. */
export async function openWriter(
  deployment: Deployment,
  load: Load,
  meter: Meter,
  { confirm = true, agreementIds = [] }: Writing = {},
): Promise<Player> {
  const steps = stepsOf(load);
  const { perCall } = load;
  requireKeys(
    deployment,
    steps.map((step) => step.user),
  );
  const confirmations = new Confirmations(meter);
  const endEvents = confirm ? await followEvents(deployment, confirmations) : undefined;
  const client = new Client(deployment, load.connections);
  const [createPath, createText] = callOf(steps[0] as Step, Array(perCall).fill(undefined));
  const create = [createPath, Buffer.from(createText)] as const;

  /** Gives the receipts, or the code of the failure. */
  async function send(step: Step, ids: string[]): Promise<Receipt[] | string> {
    const [path, body] = step.action === 'create' ? create : callOf(step, ids);
    const answer = await client.call(step.user, path, body).catch(() => undefined);
    if (!answer) return 'NO_ANSWER';
    if (answer.status !== 202) return problemCode(answer);
    const parsed = JSON.parse(answer.body.toString());
    return parsed.receipts ?? [parsed];
  }

  return {
    weigh: () => perCall * steps.length,
    async play(index, dueAt) {
      meter.sent(perCall * steps.length);
      let ids: string[] = [];
      for (const [done, step] of steps.entries()) {
        const receipts = await send(step, ids);
        if (typeof receipts === 'string') {
          meter.failed(perCall * (steps.length - done), receipts);
          return pause(REST_MS);
        }
        meter.accepted(perCall, dueAt);
        if (confirm) for (const { requestId } of receipts) confirmations.expect(requestId, dueAt);
        else meter.release(perCall);
        ids = receipts.map((receipt) => receipt.agreementId);
      }
      const place = agreementIds.length < KEPT_IDS ? agreementIds.length : index % KEPT_IDS;
      agreementIds[place] = ids[0] as string;
    },
    async close() {
      await Promise.all([endEvents?.(), client.close()]);
    },
  };
}
