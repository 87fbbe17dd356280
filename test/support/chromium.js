// Finds and starts Chromium, for the tests and the benchmark.

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The headless shell comes first, as the full browser starts a process for its own interface beside every page. */
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];
const folders = (process.env.PATH ?? '').split(delimiter);
const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
export const executablePath = (process.env.VOXTOOL_CHROMIUM ? [process.env.VOXTOOL_CHROMIUM] : onPath).find(existsSync);

/** WebGL2 in software, so that pictures are the same on every machine. */
const ARGUMENTS = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-gpu-compositing',
  '--disable-quic',
  '--force-color-profile=srgb',
];

export async function launchChromium() {
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath, args: ARGUMENTS });
}
