import { PNG } from 'pngjs';
import { expect, onTestFinished, test } from 'vitest';
import { executablePath, launchChromium } from './chromium.js';

if (!executablePath) {
  const cause = 'Chromium is neither on PATH nor at VOXTOOL_CHROMIUM';
  if (process.env.VOXTOOL_REQUIRE_BROWSER) throw new Error(`The browser tests cannot run: ${cause}.`);
  process.stderr.write(`SKIPPING the browser tests: ${cause}.\n`);
}

let launched;

// biome-ignore lint/correctness/noEmptyPattern: Vitest reads what a fixture needs from this pattern.
async function closeBrowserAtTheEnd({}, use) {
  await use();
  await (await launched)?.close();
}

/** A test that needs Chromium. Without one it is skipped, or fails if VOXTOOL_REQUIRE_BROWSER is set. */
export const browserTest = test
  .extend({ browser: [closeBrowserAtTheEnd, { scope: 'worker', auto: true }] })
  .skipIf(!executablePath);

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

/** The line that creeps along while the page is at work would have software draw 60 frames a second. */
function stopAnimations() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('#stage::after { animation: none !important }');
  document.adoptedStyleSheets = [sheet];
}

/**
 * Opens an address in the worker's one browser, and gives Playwright's page once the scene is drawn. Any error on its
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
  await page.addInitScript(stopAnimations);
  if (before) await page.addInitScript(before);
  await page.goto(url);
  await ready(page);
  return page;
}

/** Waits until whatever has been asked of the page is loaded and drawn. */
export function ready(page) {
  return page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    while (!document.body.hasAttribute('data-ready')) await new Promise((resolve) => setTimeout(resolve, 10));
  });
}

/** The whole window. Playwright's own screenshot takes twice as long, most of it to compress. */
async function screenshot(page) {
  const session = await page.context().newCDPSession(page);
  const { data } = await session.send('Page.captureScreenshot', { optimizeForSpeed: true });
  await session.detach();
  return PNG.sync.read(Buffer.from(data, 'base64'), { checkCRC: false });
}

/** The picture without the controls over it, as a `Bitmap` whose `at(x, y)` gives `[red, green, blue]`. */
export async function picture(page) {
  await ready(page);
  const setOpacity = (opacity) =>
    page.evaluate((value) => {
      for (const layer of document.querySelectorAll('#stage > :not(canvas)')) layer.style.opacity = value;
      const { x, y, width, height } = document.querySelector('#stage').getBoundingClientRect();
      return [x, y, width, height].map(Math.round);
    }, opacity);
  const [left, top, width, height] = await setOpacity('0');
  const rgba = new Uint8Array(4 * width * height);
  PNG.bitblt(await screenshot(page), { width, height, data: rgba }, left, top, width, height, 0, 0);
  await setOpacity('');
  const at = (x, y) => [...rgba.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
  return { width, height, rgba, at };
}
