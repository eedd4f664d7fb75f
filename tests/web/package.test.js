// The installed package, under the tools that users have.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import test from 'node:test';
import * as t from 'traer';
import * as processing from 'traer/processing';
import { launch, serve } from './browser.js';

const require = createRequire(import.meta.url);

function runTool(path, ...given) {
  try {
    execFileSync(process.execPath, [`../node_modules/${path}`, ...given], { encoding: 'utf8', stdio: 'pipe' });
  } catch ({ stdout, stderr }) {
    assert.fail(stdout + stderr);
  }
}

test('import and require give the same classes, and package.json can be read', () => {
  assert.deepEqual(require('traer'), { ...t });
  assert.deepEqual(require('traer/processing'), { ...processing });
  assert.equal(require('traer/package.json').name, 'traer');
});

test('the types hold under TypeScript 5.6, however modules are found', () => {
  for (const name of ['types.mts', 'types.cts']) copyFileSync('types.ts', name);
  for (const [module, moduleResolution, ...files] of [
    ['commonjs', 'node10', 'types.ts'],
    ['node16', 'node16', 'types.mts', 'types.cts'],
    ['esnext', 'bundler', 'types.ts'],
  ]) {
    const compilerOptions = { module, moduleResolution, target: 'es2020', strict: true, noEmit: true, types: [] };
    writeFileSync(
      'old.json',
      JSON.stringify({ compilerOptions: { ...compilerOptions, skipDefaultLibCheck: true }, files }),
    );
    runTool('typescript-5.6/bin/tsc', '--project', 'old.json');
  }
});

test("it works in Jest's jsdom, with files that Node has read", () => {
  mkdirSync('jest', { recursive: true });
  writeFileSync('jest/package.json', '{ "jest": { "testEnvironment": "jsdom", "transform": {} } }');
  const physics = new t.ParticleSystem();
  physics.makeParticle(1, 2, 3);
  writeFileSync('jest/scene.traer', t.save(physics, { title: 'Ünï ☃ 😀' }).bytes);
  writeFileSync(
    'jest/sketch.test.js',
    `const { load, ParticleSystem, save } = require('traer');
    test('a sketch', () => {
      const physics = new ParticleSystem();
      const kept = { title: '' };
      const bytes = require('node:fs').readFileSync(__dirname + '/scene.traer');
      load(physics, bytes, kept);
      expect([kept.title, physics.particles()[0].position.y]).toEqual(['Ünï ☃ 😀', 3]);
      expect([...save(physics, kept).bytes]).toEqual([...bytes]);
      expect(() => physics.makeParticle(-1)).toThrow(/mass must/);
      expect(new (require('traer/processing').Vector3D)(3, 4, 0).length()).toBe(5);
    });`,
  );
  runTool('jest/bin/jest.js', '--rootDir=jest', '--config=jest/package.json', '--runInBand', '--no-watchman');
});

test("a Content-Security-Policy needs 'wasm-unsafe-eval' and no more, and the error says so", async (context) => {
  const browser = await launch();
  context.after(() => browser.close());
  mkdirSync('policy', { recursive: true });
  copyFileSync(require.resolve('traer/traer.js'), 'policy/traer.js');
  const address = await serve(resolve('policy'));
  const open = async (name, sources) => {
    const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${sources}">`;
    writeFileSync(`policy/${name}.html`, `<!doctype html>${policy}<script src="traer.js"></script>`);
    const page = await browser.newPage();
    const errors = [];
    page.on('pageerror', ({ message }) => errors.push(message));
    await page.goto(`${address}${name}.html`);
    return { errors, drag: await page.evaluate('globalThis.traer && new traer.ParticleSystem(1, 0.25).drag') };
  };
  assert.deepEqual(await open('allowed', "'self' 'wasm-unsafe-eval'"), { errors: [], drag: 0.25 });
  assert.match((await open('forbidden', "'self'")).errors.join(), /^traer: .*add 'wasm-unsafe-eval' to its script-src/);
});
