import { once } from 'node:events';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { createPoster } from './poster.ts';
import { selfSigned, trust } from './tls.fixture.ts';

test('over HTTPS, posts only to a trusted certificate for the host in the URL', async () => {
  const { certificate, key } = await selfSigned();
  const bodies: string[] = [];
  const server = createServer({ cert: certificate, key }, async (request, response) => {
    bodies.push(await text(request));
    response.writeHead(204).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const poster = createPoster(async () => ['127.0.0.1']);
  onTestFinished(() => {
    poster.close();
    server.close().closeAllConnections();
  });
  const post = (host: string, body: string) =>
    poster.post({
      url: `https://${host}:${(server.address() as AddressInfo).port}/`,
      headers: {},
      body,
      deadlineMs: 50_000,
      signal: new AbortController().signal,
    });

  await expect(post('127.0.0.1', 'untrusted')).rejects.toMatchObject({
    code: 'DEPTH_ZERO_SELF_SIGNED_CERT',
  });
  trust(certificate);
  await expect(post('localhost', 'misnamed')).rejects.toMatchObject({
    code: 'ERR_TLS_CERT_ALTNAME_INVALID',
  });
  expect(await post('127.0.0.1', 'trusted')).toBe(204);
  expect(bodies).toEqual(['trusted']);
});
