import { EventEmitter, once } from 'node:events';
import { connect } from 'node:net';
import express from 'express';
import { Client } from 'undici';
import { expect, it, onTestFinished } from 'vitest';
import { listen } from './server.ts';

it('stops without waiting for a connection that never spoke, and answers the call in hand', async () => {
  const calls = new EventEmitter();
  const app = express().get('/', (_request, response) => void calls.emit('call', response));
  const server = await listen(app, '127.0.0.1', 0);
  const silent = connect(Number(new URL(server.url).port), '127.0.0.1');
  await once(silent, 'connect');
  const answer = fetch(server.url).then((response) => response.text());
  const [response] = await once(calls, 'call');

  const closing = server.close();
  // Were it left until the end of the grace, the call would be cut with it.
  await once(silent, 'close');
  response.end('Answered');
  expect(await answer).toBe('Answered');
  await closing;
});

it('drops the body of a refused call unread, and keeps its connection', async () => {
  const app = express().post('/', (_request, response) => void response.status(503).end());
  const server = await listen(app, '127.0.0.1', 0);
  const client = new Client(server.url);
  onTestFinished(() => client.destroy().then(server.close));
  let connections = 0;
  client.on('connect', () => connections++);

  for (let call = 0; call < 3; call++) {
    const answer = await client.request({ method: 'POST', path: '/', body: Buffer.alloc(8e6) });
    await answer.body.dump();
    expect(answer.statusCode).toBe(503);
  }
  expect(connections).toBe(1);
});
