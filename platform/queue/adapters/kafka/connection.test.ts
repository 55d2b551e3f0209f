import { expect, it } from 'vitest';
import { Connection } from './connection.ts';

it("replaces a client that fails, and passes on none of the client's own error types", async () => {
  let made = 0;
  const connection = new Connection(() => ({
    number: ++made,
    async connect() {},
    async disconnect() {},
  }));
  const cause = new TypeError('metadata is null');
  const error = await connection.use('Sending', () => Promise.reject(cause)).catch((e) => e);
  expect(error).not.toBeInstanceOf(TypeError);
  expect(error).toMatchObject({ message: 'Sending failed: metadata is null', cause });
  expect(await connection.use('Sending', async ({ number }) => number)).toBe(2);
});
