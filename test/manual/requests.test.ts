import { expect, test } from 'vitest';
import { type Answer, sample } from '../support/client.ts';
import { useProduct } from '../support/product.ts';

const product = useProduct({});

/** Runs the part of the .http format that the file uses, and gives each answer. */
async function run(file: string): Promise<Answer[]> {
  const variables: Record<string, string> = { url: '' };
  const named: Record<string, Answer> = {};
  const answers: Answer[] = [];

  const fill = (text: string) =>
    text.replace(/\{\{(.+?)\}\}/g, (_, reference: string) => {
      const [name, path] = reference.split('.response.body.$.') as [string, string?];
      if (!path) return variables[name];
      const id = /@\.id=='(.+)'/.exec(path)?.[1];
      const { body } = named[name]!;
      return id ? body.items.find((user: any) => user.id === id).key : body[path];
    });

  for (const section of file.split(/^###.*$/m)) {
    for (const [, name, value] of section.matchAll(/^@(\w+) = (.+)$/gm)) {
      variables[name!] ??= fill(value!);
    }
    const request = section.replace(/^[#@].*$/gm, '').trim();
    if (!request) continue;
    const [head, body] = fill(request).split('\n\n');
    const [line, ...headers] = head!.split('\n');
    const [method, path] = line!.split(' ') as [string, string];
    const answer = await product
      .as()
      .call(method, path, body, Object.fromEntries(headers.map((header) => header.split(': '))));
    named[/^# @name (\w+)/m.exec(section)?.[1] ?? ''] = answer;
    answers.push(answer);
  }
  return answers;
}

test('samples/requests.http takes an agreement to APPROVED', async () => {
  const answers = await run(sample('requests.http').toString());

  expect(answers.map(({ status }) => status)).toEqual([200, 202, ...Array(7).fill(200)]);
  expect(answers.at(-2)?.body.items).toMatchObject([{ receiver: 'CAPM-UK', amount: '1200.50' }]);
  expect(answers.at(-1)?.body.status).toBe('APPROVED');
});
