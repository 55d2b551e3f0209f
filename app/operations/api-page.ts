import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Router } from 'express';
import helmet from 'helmet';
import { z } from 'zod';
import { packagePath } from '../../platform/package-root.ts';
import { openApiDocument } from '../http/openapi.ts';
import { type Route, route } from '../http/route.ts';

const PAGE = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Counterfoil API</title>
    <link rel="icon" href="/docs/favicon-32x32.png">
    <link rel="stylesheet" href="/docs/swagger-ui.css">
  </head>
  <body>
    <main id="api"></main>
    <script src="/docs/swagger-ui-bundle.js"></script>
    <script src="/docs/start.js"></script>
  </body>
</html>
`;

const START = `SwaggerUIBundle({ url: '/openapi.json', dom_id: '#api', deepLinking: true, validatorUrl: null });`;

const ASSETS = ['swagger-ui.css', 'swagger-ui-bundle.js', 'favicon-32x32.png'];

/** The table, with one more row that describes it all. */
export function withOpenApi(routes: readonly Route[]): Route[] {
  let content: string | undefined;
  const table: Route[] = [
    ...routes,
    route({
      method: 'get',
      path: '/openapi.json',
      operationId: 'getOpenApi',
      summary: 'Read this description of the API',
      tag: 'Operations',
      access: 'open',
      responses: { 200: { description: 'OpenAPI 3.1.', json: z.looseObject({}) } },
      handle() {
        content ??= JSON.stringify(openApiDocument(table, packageVersion()));
        return { type: 'application/json', content };
      },
    }),
  ];
  return table;
}

/** Swagger UI from our own files. The page takes keys, so it may talk to no other origin. */
export function apiPage(): Router {
  const self = ["'self'"];
  const none = ["'none'"];
  const directives = {
    defaultSrc: none,
    scriptSrc: self,
    styleSrc: self,
    connectSrc: self,
    imgSrc: [...self, 'data:'],
    baseUri: none,
    formAction: none,
    frameAncestors: none,
  };
  const router = Router();
  router.use(
    helmet({
      contentSecurityPolicy: { useDefaults: false, directives },
      strictTransportSecurity: false,
    }),
  );
  router.get('/', (_request, response) => response.type('html').send(PAGE));
  router.get('/start.js', (_request, response) => response.type('js').send(START));
  const { resolve } = createRequire(import.meta.url);
  for (const name of ASSETS) {
    router.get(`/${name}`, (_request, response) =>
      // The package may be installed under a folder whose name begins with a dot.
      response.sendFile(resolve(`swagger-ui-dist/${name}`), { dotfiles: 'allow' }),
    );
  }
  return router;
}

function packageVersion(): string {
  return JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version;
}
