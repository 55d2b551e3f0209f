import { pbkdf2Sync } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';

const MECHANISMS = {
  'scram-sha-256': { code: 1, digest: 'sha256', bytes: 32 },
  'scram-sha-512': { code: 2, digest: 'sha512', bytes: 64 },
};
const ITERATIONS = 4096;
const NO_TAGS = 0;

const int32 = (value: number) => [24, 16, 8, 0].map((shift) => (value >> shift) & 0xff);
/** Kafka's compact form, for fewer than 127 bytes. */
const compact = (bytes: Buffer) => [bytes.length + 1, ...bytes];

/** Sends the test broker an AlterUserScramCredentials request, which kafkajs does not have. */
export async function addScramUser(
  dataDir: string,
  account: { mechanism: keyof typeof MECHANISMS; username: string; password: string },
): Promise<void> {
  const { code, digest, bytes } = MECHANISMS[account.mechanism];
  const salt = Buffer.from('counterfoil');
  const [apiKey, version, correlationId, noClientId] = [[0, 51], [0, 0], int32(1), [255, 255]];
  const [noDeletions, oneUpsertion] = [1, 2];
  const request = [
    [apiKey, version, correlationId, noClientId, NO_TAGS, noDeletions, oneUpsertion],
    [compact(Buffer.from(account.username)), code, int32(ITERATIONS), compact(salt)],
    [compact(pbkdf2Sync(account.password, salt, ITERATIONS, bytes, digest)), NO_TAGS, NO_TAGS],
  ].flat(2);

  const settings = readFileSync(join(dataDir, 'kafka', 'server.properties'), 'utf8');
  const [, host, port] = /INTERNAL:\/\/([\d.]+):(\d+)/.exec(settings) ?? [];
  const socket = connect(Number(port), host);
  socket.write(Buffer.from([...int32(request.length), ...request]));
  const signal = AbortSignal.timeout(10_000);
  await once(socket, 'data', { signal }).finally(() => socket.destroy());
}
