// Chromium, and servers on loopback for it to visit.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { chromium } from 'playwright-core';
import { preview } from 'vite';

export async function launch(...more) {
  const args = [
    '--use-angle=swiftshader',
    '--enable-unsafe-swiftshader',
    '--disable-accelerated-2d-canvas', // A software GPU is far slower at that than plain software.
    '--disable-quic',
    '--disable-gpu-watchdog',
    ...more,
  ];
  return chromium.launch({ executablePath: process.env.TRAER_CHROMIUM, args });
}

/** Serves a folder as it is, and returns its address. */
export async function serve(outDir) {
  const server = await preview({
    logLevel: 'silent',
    appType: 'mpa',
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0 },
  });
  after(() => server.close());
  return server.resolvedUrls.local[0];
}

/** Runs `use` on a page, whose console must stay clean and which must load nothing from elsewhere. */
export async function visit(browser, url, { script = '', ...options }, use) {
  // A software GPU's time goes by the pixel.
  const screen = { viewport: { width: 1000, height: 560 }, deviceScaleFactor: 0.6 };
  const context = await browser.newContext({ ...screen, ...options });
  await context.addInitScript({ content: script });
  const page = await context.newPage();
  page.setDefaultTimeout(120_000);
  const complaints = [];
  // The software renderer remarks on every screenshot, and Vite on its socket.
  page.on(
    'console',
    (message) =>
      /GPU stall due to ReadPixels|^\[vite\] connect/.test(message.text()) || complaints.push(message.text()),
  );
  page.on('pageerror', (error) => complaints.push(`${error}`));
  await context.route(
    (to) => to.origin !== new URL(url).origin,
    (route) => {
      complaints.push(`it asked for ${route.request().url()}`);
      return route.abort();
    },
  );
  try {
    await page.goto(url);
    await use(page);
    assert.deepEqual(complaints, []);
  } finally {
    await context.close();
  }
}

export const phone = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true };

export async function frames(page, count) {
  for (let i = 0; i < count; ++i) await page.evaluate(() => new Promise(requestAnimationFrame));
}

export async function drag(page, from, to, button = 'left') {
  await page.mouse.move(...from);
  await page.mouse.down({ button });
  for (let i = 0; i <= 6; ++i) {
    await page.mouse.move(...from.map((x, axis) => x + ((to[axis] - x) * i) / 6));
    await frames(page, 2);
  }
}
