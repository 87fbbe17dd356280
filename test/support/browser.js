import { PNG } from 'pngjs';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { executablePath, launchChromium } from './chromium.js';

if (!executablePath) {
  const cause = 'Chromium is neither on PATH nor at VOXTOOL_CHROMIUM';
  if (process.env.VOXTOOL_REQUIRE_BROWSER) throw new Error(`The browser tests cannot run: ${cause}.`);
  process.stderr.write(`SKIPPING the browser tests: ${cause}.\n`);
}

/** A test that needs Chromium. Without one it is skipped, or fails if VOXTOOL_REQUIRE_BROWSER is set. */
export const browserTest = test.skipIf(!executablePath);

let launched;
afterAll(async () => (await launched)?.close());

/** Runs `voxtool view` in a workspace until the test ends, and gives its address. */
export function serve(folder, ...args) {
  const child = folder.start({}, 'view', '--no-open', ...args);
  // SIGTERM lets it clear up first.
  onTestFinished(() => child.exitCode === null && new Promise((resolve) => child.once('exit', resolve).kill()));
  let stderr = '';
  child.stderr.on('data', (chunk) => {
    stderr += chunk;
  });
  return new Promise((resolve, reject) => {
    child.stdout.once('data', (chunk) => resolve(String(chunk).trim()));
    child.once('close', (status) => reject(new Error(`voxtool view ended with ${status}: ${stderr}`)));
  });
}

/**
 * Opens an address in the file's one browser, and gives Playwright's page once the scene is drawn. Any error on its
 * console fails the test. `before` is a function to run in the page ahead of the page's own code.
 */
export async function openPage(url, { width = 1280, height = 720, before } = {}) {
  launched ??= launchChromium();
  const page = await (await launched).newPage({ viewport: { width, height } });
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.stack));
  page.setDefaultTimeout(90_000);
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  if (before) await page.addInitScript(before);
  await page.goto(url);
  await ready(page);
  return page;
}

/** Waits until whatever has been asked of the page is loaded and drawn. */
export async function ready(page) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.waitForSelector('body[data-ready]', { state: 'attached' });
}

/** The picture without the controls over it, as a `Bitmap` whose `at(x, y)` gives `[red, green, blue]`. */
export async function picture(page) {
  await ready(page);
  const setOpacity = (opacity) =>
    page.evaluate((value) => {
      for (const layer of document.querySelectorAll('#stage > :not(canvas)')) layer.style.opacity = value;
    }, opacity);
  await setOpacity('0');
  const { width, height, data } = PNG.sync.read(
    await page.screenshot({ clip: await page.locator('#stage').boundingBox() }),
  );
  await setOpacity('');
  const at = (x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
  return { width, height, rgba: new Uint8Array(data), at };
}
