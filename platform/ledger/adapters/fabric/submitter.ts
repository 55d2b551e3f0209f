import { readFile } from 'node:fs/promises';
import { repeat } from '../../../async/repeat.ts';
import type { Log } from '../../../telemetry/log.ts';
import type { KeyPair } from './profile.ts';
import type { Session } from './session.ts';

/** Polled, because a watch misses files that are swapped behind a link, as Kubernetes does. */
const CHECK_MS = 1000;

/** The identity that signs for one organisation. It follows its files when they are renewed. */
export interface Submitter {
  /** Take it once per transaction: proposal and envelope must have the same signer. */
  readonly session: Session;
  close(): Promise<void>;
}

export async function openSubmitter(
  files: KeyPair,
  openSession: (pem: KeyPair) => Promise<Session>,
  log: Log,
): Promise<Submitter> {
  const read = async (): Promise<KeyPair> => ({
    certificate: await readFile(files.certificate, 'utf8'),
    key: await readFile(files.key, 'utf8'),
  });
  let inUse = await read();
  let session = await openSession(inUse).catch((cause: Error) => {
    throw new Error(`${files.certificate} and ${files.key} cannot sign: ${cause.message}`, {
      cause,
    });
  });
  /** Left open until the next renewal, for the transactions that it has in hand. */
  let previous: Session | undefined;
  let warned = false;

  async function follow(): Promise<void> {
    const found = await read();
    if (found.certificate !== inUse.certificate || found.key !== inUse.key) {
      const renewed = await openSession(found);
      previous?.close();
      [previous, session, inUse] = [session, renewed, found];
      log.info({ certificate: files.certificate }, 'Took up a renewed certificate');
    }
    warned = false;
  }

  const stopFollowing = repeat(CHECK_MS, follow, (err) => {
    if (!warned) log.warn({ err, certificate: files.certificate }, 'Keeping the old certificate');
    warned = true;
  });
  return {
    get session() {
      return session;
    },
    async close() {
      await stopFollowing();
      previous?.close();
      session.close();
    },
  };
}
