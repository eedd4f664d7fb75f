// What the gallery's tests share.
import { readdirSync } from 'node:fs';
import { after } from 'node:test';
import { launch, serve } from './browser.js';

export const root = process.env.TRAER_ROOT;
export const site = await serve(`${root}/build/web/gallery`);
export const browser = await launch();
after(() => browser.close());

export const names = readdirSync(`${root}/demos/scenes`)
  .filter((file) => file !== 'table.cpp')
  .map((file) => file.slice(0, -4).replaceAll('_', '-'));

/** The red, green and blue of the next frame, at a small size. As text they cross far faster than as an array. */
export async function pixels(page) {
  const text = await page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const pen = new OffscreenCanvas(240, 160).getContext('2d');
    pen.drawImage(document.getElementById('shapes'), 0, 0, 240, 160);
    return JSON.stringify([...pen.getImageData(0, 0, 240, 160).data]);
  });
  return JSON.parse(text);
}
export const changed = (a, b) => a.filter((value, i) => Math.abs(value - b[i]) > 8).length;
export const time = async (page) => Number.parseFloat(await page.locator('#time').textContent());
export const until = (page, seconds) =>
  page.waitForFunction((end) => Number.parseFloat(document.getElementById('time').textContent) >= end, seconds);

export async function place(page, x, y) {
  const box = await page.locator('#shapes').boundingBox();
  return [box.x + x * box.width, box.y + y * box.height];
}

/** The frame at the time that a paused scene has reached, and the one that it has there with no hand. */
export async function againstUntouched(page) {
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

/** A page's script that keeps its `engine`, the `hands` that it was given, and the last `labels` that it drew. */
export const spy = `(${() => {
  let start;
  const watch = (engine) => {
    const { play, draw } = engine;
    engine.play = (seconds, hand) => {
      window.hands.push(hand);
      play(seconds, hand);
    };
    engine.draw = (...sizes) => Object.assign(window, { labels: draw(...sizes) }).labels;
    return Object.assign(window, { engine, hands: [] }).engine;
  };
  Object.defineProperty(window, 'startEngine', {
    get: () => (settings) => start(settings).then(watch),
    set: (real) => {
      start = real;
    },
  });
}})()`;

/** Follows a link to a scene, and waits for it. */
export async function open(page, name) {
  await page.evaluate((hash) => Object.assign(location, { hash }).hash, name);
  await page.waitForFunction((title) => document.title === title, `traer: ${name}`);
}
