import { expect, test } from 'vitest';
import { business } from './business.ts';
import { fabric } from './fabric.ts';
import { pipeline } from './pipeline.ts';

test.each(Object.entries({ pipeline, fabric, business }))(
  'the committed %s dashboard is what its source builds',
  async (name, dashboard) => {
    const json = `${JSON.stringify(dashboard, undefined, 2)}\n`;
    await expect(json).toMatchFileSnapshot(`dashboards/${name}.json`);
  },
);
