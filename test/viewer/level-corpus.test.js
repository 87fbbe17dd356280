// The level view against frames of EDuke32's software renderer, and against itself without culling.
import { readdirSync, readFileSync } from 'node:fs';
import crc32 from 'crc-32';
import { PNG } from 'pngjs';
import { describe, expect } from 'vitest';
import { readMap } from '../../src/formats/game/map.js';
import { compileLevel } from '../../src/level/compile.js';
import { toFileSpace } from '../../src/level/frame.js';
import { levelFromMap } from '../../src/level/from-map.js';
import { traceRay } from '../../src/level/trace.js';
import { browserTest, openPage, picture, serve } from '../support/browser.js';
import { workspace } from '../support/cli.js';
import { corpus } from '../support/corpus.js';
import { changedPixels, countsOf, press } from '../support/level-page.js';
import { pointInTheOpen, seeded } from '../support/maps.js';

const hasCorpus = Boolean(process.env.VOXTOOL_CORPUS);
const views = hasCorpus ? JSON.parse(readFileSync(corpus('levels/views/views.json'), 'utf8')) : [];
const sceneOf = ({ map, def }) => (def ? `${map} with ${def}` : map);
const mapsIn = (game) => readdirSync(corpus('levels', game)).filter((name) => name.endsWith('.map'));
/** Each is slow in software, so only a long run has more than one map of each game. */
const MAPS_A_GAME = process.env.VOXTOOL_FUZZ_ROUNDS ? Infinity : 1;
const maps = hasCorpus
  ? ['ken', 'blood'].flatMap((game) =>
      mapsIn(game)
        .slice(0, MAPS_A_GAME)
        .map((name) => [name, game]),
    )
  : [];

/** What is left is mostly that the engine's frames widen 6-bit colours to 0..252, and ours to 0..255. */
const MOST_DIFFERENCE = 2.5;
const CAMERAS_A_MAP = 20;

const frameOf = (name) => PNG.sync.read(readFileSync(corpus('levels/views', name))).data;

/** Opens a map at its first view, and gives a function that draws any of its views. */
async function openBare({ map, camera, def }) {
  const mod = def ? [corpus('levels/ken', def)] : [];
  const url = await serve(workspace(), ...mod, '--map', map, '--game-dir', corpus('levels/ken'));
  const page = await openPage(`${url}?cam=${camera}&ui=0`, { width: 640, height: 480 });
  return async (view) => {
    if (view.camera !== camera) await jumpTo(page, view.camera);
    return (await picture(page)).rgba;
  };
}

/** Sets the panel's camera, even where the panel is hidden. */
const jumpTo = (page, camera) =>
  page.evaluate((value) => {
    Object.assign(document.querySelector('.level-camera'), { value }).dispatchEvent(new Event('change'));
  }, String(camera));

/** The mean absolute difference of two frames, each reduced to 80×60. */
function reducedDifference(a, b) {
  const sums = new Float64Array(80 * 60 * 3);
  for (let pixel = 0; pixel < 640 * 480; pixel++) {
    const block = 80 * (Math.floor(pixel / 640) >> 3) + ((pixel % 640) >> 3);
    for (let part = 0; part < 3; part++) sums[3 * block + part] += (a[4 * pixel + part] - b[4 * pixel + part]) / 64;
  }
  return sums.reduce((total, sum) => total + Math.abs(sum), 0) / sums.length;
}

function differenceAt(pixels, a, b) {
  const parts = pixels.flatMap((pixel) => [0, 1, 2].map((part) => Math.abs(a[4 * pixel + part] - b[4 * pixel + part])));
  return parts.reduce((total, part) => total + part) / parts.length;
}

/** With several samples to a pixel, the software renderer lets a face that is seen edge on show through a nearer one. */
function withoutMultisampling() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, { ...options, antialias: false });
  };
}

/** A random place for a camera, far enough from every face for its near plane not to cut through one. */
function eyeIn(level, random) {
  const eye = pointInTheOpen(level, random);
  const corners = Array.from({ length: 8 }, (_, bits) => eye.map((part, axis) => part + (bits & (1 << axis) ? 1 : -1)));
  return corners.some((corner) => traceRay(level, eye, corner)) ? eyeIn(level, random) : eye;
}

describe.skipIf(!hasCorpus)('the level view on real maps', () => {
  browserTest.for([...new Set(views.map(sceneOf))])("the views of %s are the engine's", async (scene, { annotate }) => {
    const ofScene = views.filter((view) => sceneOf(view) === scene);
    const ourFrame = await openBare(ofScene[0]);
    for (const view of ofScene) {
      const [ours, theirs] = [await ourFrame(view), frameOf(view.picture)];
      const difference = reducedDifference(ours, theirs);
      await annotate(`${view.picture}: difference ${difference.toFixed(2)}`);
      expect.soft(difference, view.picture).toBeLessThan(MOST_DIFFERENCE);
      if (!view.def) continue;

      const without = frameOf('nukeland-0.png');
      const voxels = changedPixels(theirs, without);
      const [withModels, withSprites] = [ours, without].map((frame) => differenceAt(voxels, frame, theirs));
      await annotate(`on the voxels ${withModels.toFixed(1)}, and ${withSprites.toFixed(1)} without them`);
      expect(withModels).toBeLessThan(withSprites / 3);
    }
  });

  browserTest.for(maps)('culling changes no pixel of %s', { timeout: 600_000 }, async ([name, game]) => {
    const path = corpus('levels', game, name);
    const level = compileLevel(levelFromMap(readMap(readFileSync(path))), { vis: 'none' });
    const url = await serve(workspace(), corpus('levels/ken/pawns.def'), '--map', path);
    const page = await openPage(url, { width: 960, height: 400, before: withoutMultisampling });
    await press(page, 't');
    await page.getByText('The PVS is from full vis.').waitFor({ timeout: 500_000 });
    const random = seeded(8);
    const cameras = Array.from({ length: CAMERAS_A_MAP }, () => [
      ...toFileSpace(level.frame, eyeIn(level, random)),
      Math.floor(2048 * random()),
    ]);
    const tour = async () => {
      const pictures = [];
      let faces = 0;
      for (const camera of cameras) {
        await jumpTo(page, camera);
        pictures.push((await picture(page)).rgba);
        faces += (await countsOf(page)).portals;
      }
      return { pictures, faces };
    };
    const culled = await tour();
    await press(page, '1', '2', '3');
    const whole = await tour();
    for (const [at, camera] of cameras.entries()) {
      expect.soft(changedPixels(whole.pictures[at], culled.pictures[at]), `from ${camera}`).toHaveLength(0);
    }
    expect(new Set(culled.pictures.map((rgba) => crc32.buf(rgba))).size).toBeGreaterThan(CAMERAS_A_MAP / 2);
    // Blood's maps here are small, and may be seen whole.
    if (game === 'ken') expect(culled.faces).toBeLessThan(whole.faces);
  });
});
