import openapiTS, { astToString } from 'openapi-typescript';
import { expect, test } from 'vitest';
import { useProduct } from '../support/product.ts';

const product = useProduct({});

test("the console's types are those of the OpenAPI document (if not: npm run console:types)", async () => {
  const { body } = await product.as().get('/openapi.json');
  const types = astToString(await openapiTS(body, { defaultNonNullable: false, silent: true }), {
    formatOptions: { removeComments: true },
  });
  await expect(
    `// Made from /openapi.json by \`npm run console:types\`.\n${types}`,
  ).toMatchFileSnapshot('../../app/console/api/paths.generated.ts');
});
