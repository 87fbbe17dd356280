// The World tab in a real browser, on a generated VXL: how soon it shows, and what memory a long flight takes.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { executablePath, launchChromium } from '../test/support/chromium.js';
import { landscapeVxl } from '../test/support/vxl-files.js';
import { voxtool } from './measure.js';
import { against, megabytes, seconds, table } from './report.js';

const viewport = { width: 1280, height: 720 };

/** As the DevTools protocol numbers it. */
const SHIFT = 8;

/** A leg is flown in stages of so many voxels, after each of which all detail is let in. There are two legs to a round. */
const [STAGES, STAGE_LENGTH] = [2, 400];

export async function benchWorld(scratch, rounds) {
  if (!executablePath) return console.log('\nThe World tab is not measured, as there is no Chromium.');
  const file = join(scratch, 'landscape.vxl');
  writeFileSync(file, landscapeVxl(1024));
  const starts = [];
  for (let round = 0; round < rounds; round++) starts.push(await inViewer(file, timeStart));
  const median = (key) => starts.map((start) => start[key]).sort((a, b) => a - b)[rounds >> 1];
  const row = table('A landscape of 1024×1024×256 in the World tab', ['What', 'Measured']);
  row(['First picture', against(median('first'), 2, ' s')]);
  row(['Full detail', seconds(median('full'))]);
  if (process.platform === 'linux') await inViewer(file, (viewer) => fly(viewer, 2 * rounds, row));
}

/** The clock starts with the command. The browser is running already, and has nothing cached. */
async function inViewer(file, work) {
  const browser = await launchChromium();
  const page = await plainPage(await browser.newBrowserCDPSession());
  await page.send('Page.enable');
  await page.send('Page.addScriptToEvaluateOnNewDocument', { source: `(${noteFirstPicture})()` });
  const started = Date.now();
  const [node, ...args] = voxtool('view', '--no-open', file);
  const server = spawn(node, args);
  try {
    await page.send('Page.navigate', { url: String((await once(server.stdout, 'data'))[0]).trim() });
    return await work({ page, server, started });
  } finally {
    server.kill();
    await browser.close();
  }
}

/** A page without Playwright's watch on the network, under which the browser keeps a copy of every answer. */
async function plainPage(browser) {
  const { targetId } = await browser.send('Target.createTarget', { url: 'about:blank' });
  const { sessionId } = await browser.send('Target.attachToTarget', { targetId, flatten: false });
  const waiting = [];
  browser.on('Target.receivedMessageFromTarget', ({ message }) => {
    const { id, result } = JSON.parse(message);
    waiting[id]?.(result);
  });
  const send = (method, params) =>
    new Promise((resolve) => {
      const message = JSON.stringify({ id: waiting.push(resolve) - 1, method, params });
      browser.send('Target.sendMessageToTarget', { sessionId, message });
    });
  /** The value of an expression in the page, at the first frame in which it has one. */
  async function waitFor(text) {
    const expression = `new Promise(requestAnimationFrame).then(() => ${text})`;
    const answer = await send('Runtime.evaluate', { expression, awaitPromise: true });
    return answer?.result.value || waitFor(text);
  }
  await send('Emulation.setDeviceMetricsOverride', { ...viewport, deviceScaleFactor: 1, mobile: false });
  return { browser, send, waitFor };
}

/** Runs in the page. Reading a pixel back waits until the first frame that has triangles is really drawn. */
function noteFirstPicture() {
  const { prototype } = WebGL2RenderingContext;
  const { drawElements } = prototype;
  prototype.drawElements = function (...args) {
    drawElements.apply(this, args);
    prototype.drawElements = drawElements;
    queueMicrotask(() => {
      this.readPixels(0, 0, 1, 1, this.RGBA, this.UNSIGNED_BYTE, new Uint8Array(4));
      window.firstPictureAt = Date.now();
    });
  };
}

const settle = (page) => page.waitFor("document.body.hasAttribute('data-ready')");

async function timeStart({ page, started }) {
  const first = await page.waitFor('window.firstPictureAt');
  await settle(page);
  return { first: (first - started) / 1000, full: (Date.now() - started) / 1000 };
}

/** The memory that some processes hold, in MB, less the program files that they have mapped. */
function memoryOf(ids) {
  const sizes = ids.flatMap((id) => [
    ...readFileSync(`/proc/${id}/status`, 'utf8').matchAll(/(?:RssAnon|RssShmem|VmSwap):\s*(\d+)/g),
  ]);
  return sizes.reduce((sum, [, kibibytes]) => sum + (1024 * kibibytes) / 1e6, 0);
}

/** Flies legs that fan out from the start, with the keys and the mouse, and prints the most memory during each. */
async function fly({ page, server }, legs, row) {
  await page.waitFor('window.firstPictureAt');
  const { processInfo } = await page.browser.send('SystemInfo.getProcessInfo');
  const ids = processInfo.filter(({ type }) => type === 'renderer' || type === 'GPU').map(({ id }) => id);
  const place = async () =>
    (await page.waitFor("document.querySelectorAll('[aria-label=World] dd')[1].textContent")).split(',');
  const key = (type, key, code) => page.send('Input.dispatchKeyEvent', { type, key, code, modifiers: SHIFT });
  const mouse = (type, x, y) => page.send('Input.dispatchMouseEvent', { type, x, y, button: 'left' });
  let [voxels, peak] = [0, 0];
  const sampling = setInterval(() => {
    peak = Math.max(peak, memoryOf(ids));
  }, 100).unref();

  for (let leg = 0; leg < legs; leg++) {
    await key('keyDown', '1', 'Digit1');
    await mouse('mouseMoved', 600, 300);
    await mouse('mousePressed', 600, 300);
    for (const type of ['mouseMoved', 'mouseReleased']) await mouse(type, 600 + 260 * Math.cos(2.4 * leg), 330);
    await settle(page);
    const start = await place();
    let flown = 0;
    for (let stage = 1; stage <= STAGES; stage++) {
      await key('keyDown', 'W', 'KeyW');
      while (flown < stage * STAGE_LENGTH)
        flown = Math.hypot(...(await place()).map((part, axis) => part - start[axis]));
      await key('keyUp', 'W', 'KeyW');
      await settle(page);
    }
    voxels += flown;
    row([`The page's peak on the way to ${Math.round(voxels)} voxels`, against(peak, 400, ' MB')]);
    peak = 0;
  }
  clearInterval(sampling);
  row(["The command's memory at the end", megabytes(memoryOf([server.pid]))]);
}
