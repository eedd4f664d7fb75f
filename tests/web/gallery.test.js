// The gallery, in Chromium. Its screenshots are left in `pictures`.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { drag, frames, launch, visit } from './browser.js';
import {
  againstUntouched,
  browser,
  changed,
  names,
  open,
  pixels,
  place,
  root,
  site,
  spy,
  time,
  until,
} from './gallery.js';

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
      await until(page, 0.5);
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

test('it runs under a Content-Security-Policy that allows only its own files and WebAssembly', () =>
  visit(browser, `${site}style.css`, {}, async (page) => {
    await page.route(site, async (route) => {
      const response = await route.fetch();
      const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
      await route.fulfill({ response, headers: { ...response.headers(), 'content-security-policy': policy } });
    });
    await page.goto(`${site}#swell`);
    await page.locator('#time', { hasText: /[1-9]/ }).or(page.getByText('could not')).waitFor();
    assert.ok((await time(page)) > 0);
    await page.getByRole('button', { name: 'Source' }).click();
    await page.locator('#code i').first().waitFor();
  }));

test('a scene that is left with the mouse over it, or even down, leaves nothing to the next', () =>
  visit(browser, `${site}#all`, { script: spy }, async (page) => {
    for (const leave of [() => page.goBack(), () => page.keyboard.press('Escape')]) {
      await open(page, 'chains');
      await page.getByLabel('Cut').check();
      await page.mouse.move(...(await place(page, 0.5, 0.5)));
      await page.mouse.down();
      await page.keyboard.press('h');
      await leave();
      await page.locator('#overview').waitFor();
      await page.mouse.move(700, 5);
      await page.mouse.up();
      await page.locator('a[href="#chains"]').press('Enter');
      await page.locator('#player').waitFor();
      await until(page, 0.05);
      assert.ok(await page.getByLabel('Throw').isChecked());
      assert.ok(await page.locator('#panel').isVisible());
      assert.ok(await page.locator('#notice').isHidden());
      await page.keyboard.press('Escape');
      await page.locator('#overview').waitFor();
    }
    assert.ok(await page.evaluate(() => hands.every(({ x, y }) => Number.isFinite(x + y))));

    await open(page, 'cloth');
    await page.getByLabel('Cut').check();
    await page.keyboard.press('h');
    await page.keyboard.press('n');
    await page.evaluate(() => hands.splice(0));
    await page.mouse.click(...(await place(page, 0.5, 0.5)));
    await page.waitForFunction(() => hands.some((hand) => hand.pressed));
    assert.ok(await page.locator('#panel').isVisible());
  }));

test('a scene that fails says so plainly, covers nothing, and is revived by Reset', () =>
  visit(browser, `${site}#water`, { script: spy }, async (page) => {
    const badSetting = () => engine.setSlider(0, -1);
    const crash = () => {
      engine.draw = () => {
        throw new WebAssembly.RuntimeError('unreachable');
      };
    };
    for (const [fail, cause] of [
      [badSetting, /waveSpeed/],
      [crash, /unreachable/],
    ]) {
      await until(page, 0.05);
      await page.evaluate(fail);
      await page.locator('#notice').waitFor();
      assert.match(await page.getByRole('alert').innerText(), /^This scene .* Press Reset to start it again\.$/);
      await page.getByText('Details').click();
      assert.match(await page.locator('#cause').innerText(), cause);
      const [notice, nav] = [await page.locator('#notice').boundingBox(), await page.locator('nav').boundingBox()];
      assert.ok(notice.y + notice.height <= nav.y);
      await page.screenshot({ path: 'pictures/failure.png' });
      await page.getByRole('button', { name: 'Close' }).click();
      assert.ok(await page.locator('#notice').isHidden());
      const stopped = await time(page);
      await page.getByRole('button', { name: 'Reset' }).click();
      await until(page, stopped + 0.05);
      assert.ok(await page.locator('#notice').isHidden());
    }
  }));

test('the keys reach the scene whatever was clicked last, and Space works a control that Tab reached', () =>
  visit(browser, `${site}#rain`, {}, async (page) => {
    const isPaused = async () => (await page.locator('#pause').textContent()) === 'Play';
    const spaceOnlyPauses = async () => {
      const [paused, url] = [await isPaused(), page.url()];
      await page.keyboard.press(' ');
      await frames(page, 2);
      assert.deepEqual([await isPaused(), page.url()], [!paused, url]);
    };
    await page.getByLabel('boat').uncheck();
    await spaceOnlyPauses();
    assert.equal(await page.getByLabel('boat').isChecked(), false);
    await open(page, 'cloth');
    for (const name of ['Next scene', 'Step', 'Pause']) {
      await page.getByRole('button', { name }).click();
      await spaceOnlyPauses();
    }
    await page.getByLabel('stepper').click();
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await spaceOnlyPauses();
    await page.keyboard.press('r'); // The list has a RungeKutta4.
    assert.deepEqual([await page.getByLabel('stepper').inputValue(), await time(page)], ['SemiImplicitEuler', 0]);
    await page.keyboard.press('Tab');
    await page.keyboard.press(' ');
    await page.locator('#source').waitFor();
  }));

test('the source opens at its top, and the thumbnails keep their place and focus', () =>
  visit(browser, site, { viewport: { width: 600, height: 400 } }, async (page) => {
    const link = (name) => page.locator(`a[href="#${name}"]`);
    const hasFocus = (name) => link(name).evaluate((it) => it === document.activeElement);
    await link('pendulum').evaluate((it) => it.scrollIntoView({ block: 'center' }));
    const scrolled = await page.evaluate(() => scrollY);
    for (const leave of [() => page.goBack(), () => page.getByText('All scenes', { exact: true }).first().click()]) {
      await link('pendulum').click();
      await page.getByRole('button', { name: 'Source' }).click();
      const [first, last] = [page.locator('#code i').first(), page.locator('#code i').last()];
      await first.waitFor();
      assert.ok((await first.boundingBox()).y > 0);
      await last.scrollIntoViewIfNeeded();
      assert.ok((await first.boundingBox()).y < 0);
      await page.keyboard.press('Escape');
      await leave();
      await page.locator('#overview').waitFor();
      await frames(page, 2);
      assert.deepEqual([await page.evaluate(() => scrollY), await hasFocus('pendulum')], [scrolled, true]);
    }
    await link('pendulum').click();
    await page.getByRole('button', { name: 'Next scene' }).click();
    await page.keyboard.press('Escape');
    await page.locator('#overview').waitFor();
    assert.ok(await hasFocus('bouncy-balls'));
  }));
