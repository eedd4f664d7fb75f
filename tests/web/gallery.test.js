// The gallery, in Chromium. Its screenshots are left in `pictures`.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import test, { after } from 'node:test';
import { drag, frames, launch, phone, serve, visit } from './browser.js';

const root = process.env.TRAER_ROOT;
const site = await serve(`${root}/build/web/gallery`);
const browser = await launch();
after(() => browser.close());

const names = readdirSync(`${root}/demos/scenes`)
  .filter((file) => file !== 'table.cpp')
  .map((file) => file.slice(0, -4).replaceAll('_', '-'));

/** The red, green and blue of the next frame, at a small size. As text they cross far faster than as an array. */
async function pixels(page) {
  const text = await page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const pen = new OffscreenCanvas(240, 160).getContext('2d');
    pen.drawImage(document.getElementById('shapes'), 0, 0, 240, 160);
    return JSON.stringify([...pen.getImageData(0, 0, 240, 160).data]);
  });
  return JSON.parse(text);
}
const changed = (a, b) => a.filter((value, i) => Math.abs(value - b[i]) > 8).length;
const time = async (page) => Number.parseFloat(await page.locator('#time').textContent());
const until = (page, seconds) =>
  page.waitForFunction((end) => Number.parseFloat(document.getElementById('time').textContent) >= end, seconds);

async function place(page, x, y) {
  const box = await page.locator('#shapes').boundingBox();
  return [box.x + x * box.width, box.y + y * box.height];
}

/** The frame at the time that a paused scene has reached, and the one that it has there with no hand. */
async function againstUntouched(page) {
  await page.keyboard.press('.');
  const [touched, seconds] = [await pixels(page), await time(page)];
  await page.keyboard.press('r');
  await page.keyboard.press(' ');
  await until(page, seconds + 0.05);
  await page
    .locator('#timeline')
    .evaluate((bar, value) => Object.assign(bar, { value }).dispatchEvent(new Event('input')), seconds);
  return changed(touched, await pixels(page));
}

test('each scene has a thumbnail and a link, and draws and moves', () =>
  visit(browser, site, {}, async (page) => {
    await page.locator('#thumbnails a').first().waitFor();
    const listed = await page.locator('#thumbnails strong').allTextContents();
    assert.deepEqual(listed.toSorted(), names.toSorted());
    await page.evaluate(() =>
      Promise.all([...document.images].map((image) => Object.assign(image, { loading: 'eager' }).decode())),
    );
    await page.screenshot({ path: 'pictures/overview.png', fullPage: true });
    for (const name of names) {
      await page.locator(`a[href="#${name}"]`).click();
      await page.mouse.move(0, 0);
      await page.waitForFunction((title) => document.title === title, `traer: ${name}`);
      const first = await pixels(page);
      await until(page, 1);
      await page.keyboard.press('.');
      const later = await pixels(page);
      assert.ok(new Set(later).size > 30, `${name} is blank`);
      assert.ok(changed(first, later) > 20, `${name} stands still`);
      await page.screenshot({ path: `pictures/${name}.png` });
      await page.keyboard.press('Escape');
    }
  }));

test('a drag moves the cloth, and a right drag cuts it', () =>
  visit(browser, `${site}#cloth`, {}, async (page) => {
    await until(page, 0.3);
    const untouched = await againstUntouched(page);
    for (const button of ['left', 'right']) {
      await page.keyboard.press('r');
      await page.keyboard.press(' ');
      await drag(page, await place(page, 0.4, 0.35), await place(page, 0.8, 0.6), button);
      await until(page, (await time(page)) + 0.4);
      await page.screenshot({ path: `pictures/drag-${button}.png` });
      await page.keyboard.press('.');
      await page.mouse.up({ button });
      await page.mouse.move(0, 0);
      assert.ok((await againstUntouched(page)) > 2000 + 3 * untouched, button);
    }
  }));

test('on a phone it is sharp, it fits, and a finger drags the cloth', () =>
  visit(browser, `${site}#cloth`, phone, async (page) => {
    await until(page, 0.1);
    assert.deepEqual(
      await page.evaluate(() => [document.getElementById('shapes').width, document.body.scrollWidth]),
      [1170, 390],
    );
    const devtools = await page.context().newCDPSession(page);
    for (let i = 0; i <= 6; ++i) {
      const [x, y] = await place(page, 0.4 + i * 0.08, 0.4 + i * 0.06);
      await devtools.send('Input.dispatchTouchEvent', {
        type: i === 0 ? 'touchStart' : 'touchMove',
        touchPoints: [{ x, y }],
      });
      await frames(page, 2);
    }
    await page.keyboard.press('.');
    await page.screenshot({ path: 'pictures/phone.png' });
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    assert.ok((await againstUntouched(page)) > 2000);
    await page.getByText('All scenes', { exact: true }).tap();
    await page.evaluate(() => document.images[5].decode());
    await page.screenshot({ path: 'pictures/phone-overview.png' });
  }));

test('the controls have labels, and they and the keys work', () =>
  visit(browser, `${site}#cloth`, {}, async (page) => {
    await until(page, 1.2);
    assert.deepEqual(
      await page.locator('input, select').evaluateAll((all) => all.filter((it) => !it.labels.length && !it.ariaLabel)),
      [],
    );
    await page.getByRole('button', { name: 'Pause' }).click();
    const [paused, before] = [await time(page), await pixels(page)];
    await page.keyboard.press('[');
    assert.ok(Math.abs((await time(page)) - (paused - 1)) < 0.02);
    await page.keyboard.press(']');
    assert.equal(changed(before, await pixels(page)), 0);

    await page.locator('#slider0').press('End');
    await page.getByLabel('stepper').selectOption('Leapfrog');
    await page.getByRole('button', { name: 'Reset' }).click();
    await page.keyboard.press('s');
    assert.equal(await page.getByLabel('stepper').inputValue(), 'RungeKutta4');
    assert.ok(await page.locator('#slider0').evaluate((it) => it.valueAsNumber === Number(it.max)));

    await page.getByRole('button', { name: 'Source' }).click();
    await page.locator('#code i').first().waitFor();
    assert.equal(await page.locator('#code').textContent(), readFileSync(`${root}/demos/scenes/cloth.cpp`, 'utf8'));
    await page.screenshot({ path: 'pictures/source.png' });
    await page.keyboard.press('Escape');
    for (const [key, ending, start] of [
      ['p', '.png', /^.PNG/],
      ['e', '.svg', /<svg/],
    ]) {
      const download = page.waitForEvent('download', (it) => it.suggestedFilename() === `cloth${ending}`);
      await page.keyboard.press(key);
      assert.match(readFileSync(await (await download).path(), 'latin1'), start);
    }
    await page.keyboard.press('n');
    assert.notEqual(new URL(page.url()).hash, '#cloth');
  }));

test('a tab that comes back goes on from where it was', () =>
  visit(browser, `${site}#pendulum`, {}, async (page) => {
    await until(page, 0.1);
    const jump = await page.evaluate(async () => {
      const now = () => Number.parseFloat(document.getElementById('time').textContent);
      const before = now();
      for (const end = performance.now() + 1500; performance.now() < end; ); // No frames, as when hidden.
      document.dispatchEvent(new Event('visibilitychange'));
      await new Promise(requestAnimationFrame);
      return now() - before;
    });
    assert.equal(jump, 0);
  }));

test("ink runs on the page's WebGL context", () =>
  visit(browser, `${site}?TRAER_GPU_COLUMNS=96#ink`, {}, async (page) => {
    await until(page, 0.2);
    const first = await pixels(page);
    await until(page, 1);
    assert.ok(changed(first, await pixels(page)) > 500);
    await page.screenshot({ path: 'pictures/ink-on-gpu.png' });
    await page.keyboard.press('[');
    await page.keyboard.press('n');
    await until(page, 0.2);
  }));

test('it says why when WebGL is missing or lost, or a link is wrong', async () => {
  await visit(browser, `${site}#nothing`, {}, (page) => page.getByText('no scene called “nothing”').waitFor());
  const page = await browser.newPage();
  await page.goto(`${site}#cloth`);
  await until(page, 0.1);
  await page.evaluate(() =>
    document.getElementById('shapes').getContext('webgl2').getExtension('WEBGL_lose_context').loseContext(),
  );
  await page.getByText('taken the graphics card away').waitFor();
  await page.close();
  const without = await launch('--disable-3d-apis');
  await visit(without, `${site}#cloth`, {}, (it) =>
    it.getByText('WebGL 2, which this browser lacks').waitFor(),
  ).finally(() => without.close());
});
