// The two examples, as they are shipped in the package.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import test, { after } from 'node:test';
import { build, createServer } from 'vite';
import { drag, frames, launch, phone, serve, visit } from './browser.js';

const browser = await launch();
after(() => browser.close());
cpSync('node_modules/traer/examples', 'examples', { recursive: true });

async function moves(page, name) {
  await page.locator('canvas').waitFor();
  await frames(page, 20);
  const before = await page.screenshot();
  await drag(page, [200, 280], [60, 400]);
  assert.notDeepEqual(await page.screenshot({ path: `pictures/${name}.png` }), before);
}

test('the p5.js sketch runs from a file, with plain script tags', async () => {
  cpSync('node_modules/traer', 'examples/p5/node_modules/traer', { recursive: true });
  cpSync('../node_modules/p5/lib/p5.min.js', 'examples/p5/node_modules/p5/lib/p5.min.js');
  // On a first visit p5.js fetches the wording of its own errors, which it then keeps.
  const { version } = JSON.parse(readFileSync('../node_modules/p5/package.json'));
  const script = `localStorage.setItem('en-US-${version}', '{}')`;
  for (const [name, options] of Object.entries({ p5: {}, 'p5-phone': phone })) {
    await visit(browser, `file://${resolve('examples/p5/index.html')}`, { ...options, script }, async (page) => {
      await moves(page, name);
      assert.ok(await page.evaluate('hand.held(physics).position.x < 100'));
    });
  }
});

test('the three.js sketch runs when Vite has built it', async () => {
  await build({ root: 'examples/three', logLevel: 'error' });
  await visit(browser, await serve(resolve('examples/three/dist')), {}, (page) => moves(page, 'three'));
});

test("and under Vite's own server", async (t) => {
  const server = await createServer({
    root: 'examples/three',
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0 },
  });
  t.after(() => server.close());
  await server.listen();
  await visit(browser, server.resolvedUrls.local[0], phone, (page) => moves(page, 'three-phone'));
});
