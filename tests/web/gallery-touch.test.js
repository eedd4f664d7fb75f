// The gallery on a phone, under real touches.
import assert from 'node:assert/strict';
import test from 'node:test';
import { frames, phone, visit } from './browser.js';
import { againstUntouched, browser, open, place, site, spy, until } from './gallery.js';

/** A phone with coarse pixels, which draws sooner. */
const sized = (width, height) => ({ ...phone, viewport: { width, height }, deviceScaleFactor: 1, script: spy });

/** Numbered fingers. Their clock goes on 10 ms at each touch, however slow the machine is. */
async function fingersOn(page) {
  const devtools = await page.context().newCDPSession(page);
  const down = new Map();
  let timestamp = Date.now() / 1000;
  const send = async (type, touchPoints) => {
    timestamp += 0.01;
    await devtools.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp });
    await frames(page, 2);
  };
  return {
    put(id, [x, y]) {
      const type = down.has(id) ? 'touchMove' : 'touchStart';
      return send(type, [...down.set(id, { id, x, y }).values()]);
    },
    async slide(id, from, to) {
      for (let i = 0; i <= 6; ++i)
        await this.put(
          id,
          from.map((x, axis) => x + ((to[axis] - x) * i) / 6),
        );
    },
    lift(id) {
      const finger = down.get(id);
      down.delete(id);
      return send('touchEnd', [finger]);
    },
    rest() {
      timestamp += 1;
    },
  };
}

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Where the scene has the pointer, in tenths of the stage, and what that is doing. */
async function pointerIn(page) {
  await frames(page, 3);
  const { x, y, present, down, cutting } = await page.evaluate(() => hands.at(-1));
  const doing = ['away', 'hovering', 'down'][present + down];
  return [Math.round(10 * x), Math.round(10 * y), cutting ? 'cutting' : doing];
}

test('on a phone it is sharp, it fits, and a finger drags the cloth', () =>
  visit(browser, `${site}#cloth`, phone, async (page) => {
    await until(page, 0.1);
    assert.deepEqual(
      await page.evaluate(() => [document.getElementById('shapes').width, document.body.scrollWidth]),
      [1170, 390],
    );
    const touch = await fingersOn(page);
    await touch.slide(0, await place(page, 0.4, 0.4), await place(page, 0.88, 0.76));
    await page.keyboard.press('.');
    await page.screenshot({ path: 'pictures/phone.png' });
    await touch.lift(0);
    assert.ok((await againstUntouched(page)) > 2000);
    await page.getByText('All scenes', { exact: true }).tap();
    await page.evaluate(() => document.images[5].decode());
    await page.screenshot({ path: 'pictures/phone-overview.png' });
  }));

test('a finger scrolls past a slider, and slides or taps it', () =>
  visit(browser, `${site}#chains`, sized(667, 300), async (page) => {
    await page.getByRole('button', { name: 'Pause' }).tap();
    const touch = await fingersOn(page);
    const slider = page.locator('#slider0');
    const gravity = () => page.evaluate(() => engine.state().sliders[0].value);
    await slider.scrollIntoViewIfNeeded();
    const [x, y] = await middleOf(slider);
    await page.touchscreen.tap(x, y);
    assert.ok(Math.abs((await gravity()) - 1000) < 30);
    await touch.slide(0, [x, y], [x + 120, y + 10]);
    await touch.lift(0);
    assert.equal(await gravity(), 2000);
    await touch.slide(0, [x, y], [x + 12, y - 60]);
    await touch.lift(0);
    assert.equal(await gravity(), 2000);
    assert.ok((await middleOf(slider))[1] < y - 20);
  }));

test('a finger that rests, off the stage or on it, neither blocks a drag nor steals it', () =>
  visit(browser, `${site}#pendulum`, sized(390, 664), async (page) => {
    await until(page, 0.05);
    const touch = await fingersOn(page);
    for (const resting of [await middleOf(page.locator('#about')), await place(page, 0.03, 0.9)]) {
      await touch.put(0, resting);
      touch.rest();
      await touch.slide(1, await place(page, 0.3, 0.3), await place(page, 0.7, 0.4));
      assert.deepEqual(await pointerIn(page), [7, 4, 'down']);
      await touch.lift(0);
      await touch.put(0, resting);
      assert.deepEqual(await pointerIn(page), [7, 4, 'down']);
      await touch.lift(1);
      assert.deepEqual(await pointerIn(page), [7, 4, 'hovering']);
      await touch.lift(0);
    }
    const radius = await page.evaluate(() => hands.at(-1).radius);
    assert.ok(2 * radius * 390 > 43.9, 'a fingertip is 44 pixels wide');
  }));

test('a finger carries the cup without tipping it, and another tips it', () =>
  visit(browser, `${site}#pour`, sized(390, 664), async (page) => {
    await page.getByRole('button', { name: 'Pause' }).tap();
    const touch = await fingersOn(page);
    await touch.slide(0, await place(page, 0.3, 0.4), await place(page, 0.6, 0.5));
    assert.deepEqual(await pointerIn(page), [6, 5, 'hovering']);
    assert.ok(await page.evaluate(() => hands.every((hand) => !hand.down && !hand.cutting)));
    await touch.put(1, await middleOf(page.getByLabel('Tip')));
    await touch.lift(1);
    assert.deepEqual(await pointerIn(page), [6, 5, 'down']);
    assert.match(await page.locator('#panel').innerText(), /Hold to tip the cup/);
  }));

test('upright or sideways, text can be read, controls can be hit, and help names no mouse', () =>
  visit(browser, `${site}#steppers`, sized(390, 664), async (page) => {
    await until(page, 0.05);
    for (const [width, height] of [
      [320, 568],
      [390, 664],
      [568, 320],
      [667, 375],
      [844, 340],
      [768, 1024],
    ]) {
      await page.setViewportSize({ width, height });
      await frames(page, 2);
      const size = `${width} by ${height}`;
      assert.ok(await page.evaluate(() => labels.length > 14 && labels.every((it) => it.height > 10.99)), size);
      assert.ok((await page.locator('#timeline').boundingBox()).width >= 150, size);
      const stage = await page.locator('#stage').boundingBox();
      assert.ok(stage.width === width || stage.height === height, size);
      for (const control of await page.locator('nav > *, #transport button, #timeline').all()) {
        const box = await control.boundingBox();
        assert.ok(Math.min(box.width, box.height) >= 44, size);
        assert.ok(box.x + box.width <= width && box.y + box.height <= height, size);
      }
    }
    await open(page, 'chains');
    assert.doesNotMatch(await page.locator('#panel').innerText(), /right|click|button|shift/i);
  }));
