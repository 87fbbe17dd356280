// Builders of animated MagicaVoxel files, with one object.

import { bytesOf, u32 } from './pictures.js';

const chunk = (kind, ...body) => bytesOf(kind, u32(bytesOf(...body).length, 0), ...body);

function dictionary(entries = {}) {
  const texts = Object.entries(entries).flat().map(String);
  return bytesOf(u32(texts.length / 2), ...texts.flatMap((text) => [u32(text.length), text]));
}

/** A model that is a row of voxels along x, in these colours. */
export const dots = (...colours) =>
  bytesOf(
    chunk('SIZE', u32(colours.length, 1, 1)),
    chunk('XYZI', u32(colours.length), ...colours.flatMap((colour, x) => [x, 0, 0, colour])),
  );

/** The root transform, with the attributes of each key. */
export const moved = (keys, attributes) =>
  chunk('nTRN', u32(0), dictionary(attributes), u32(1, -1, 0, keys.length), ...keys.map((key) => dictionary(key)));

/** The shape below the root, with `[frame, model]` for each key. */
export const shape = (keys, attributes) =>
  chunk(
    'nSHP',
    u32(1),
    dictionary(attributes),
    u32(keys.length),
    ...keys.flatMap(([_f, model]) => [u32(model), dictionary({ _f })]),
  );

/** A file of models and nodes. */
export function voxOf(models, ...nodes) {
  const chunks = bytesOf(...models, ...nodes);
  return bytesOf('VOX ', u32(200), 'MAIN', u32(0, chunks.length), chunks);
}

/** A solid block in one colour. */
export function block([width, depth, height], colour) {
  const voxels = new Uint8Array(4 * width * depth * height);
  for (let i = 0; i < voxels.length / 4; i++) {
    voxels.set([i % width, Math.floor(i / width) % depth, Math.floor(i / width / depth), colour], 4 * i);
  }
  return bytesOf(chunk('SIZE', u32(width, depth, height)), chunk('XYZI', u32(voxels.length / 4), voxels));
}

/** A file with one object for each `[model, attributes of its transform]`. */
export function sceneOf(models, objects) {
  const none = dictionary();
  return voxOf(
    models,
    moved([{}]),
    chunk('nGRP', u32(1), none, u32(objects.length, ...objects.map((_, i) => 2 + 2 * i))),
    ...objects.flatMap(([model, key], i) => [
      chunk('nTRN', u32(2 + 2 * i), none, u32(3 + 2 * i, -1, 0, 1), dictionary(key)),
      chunk('nSHP', u32(3 + 2 * i), none, u32(1, model), none),
    ]),
  );
}

/** Three frames, in which the object both changes and moves. */
export const ANIMATED_VOX = voxOf(
  [dots(1), dots(2, 3)],
  moved([{ _f: 0 }, { _f: 2, _t: '4 0 1', _r: 17 }]),
  shape(
    [
      [0, 0],
      [1, 1],
    ],
    { _loop: 1 },
  ),
);
