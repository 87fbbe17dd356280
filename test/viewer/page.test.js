import { expect } from 'vitest';
import { browserTest, openPage, picture, serve } from '../support/browser.js';
import { workspace } from '../support/cli.js';

browserTest('with no argument it draws a sample', async () => {
  const page = await openPage(`${await serve(workspace())}?ui=0`, { width: 320, height: 240 });
  const { width, height, at } = await picture(page);
  expect([width, height]).toEqual([320, 240]);
  expect(at(160, 120)).not.toEqual(at(0, 0));
});
