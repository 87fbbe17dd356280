import { writeModel } from '../../src/assets/model-files.js';
import { unwrap } from '../../src/core/errors.js';
import { TOKEN_HEADER } from '../../src/viewer/shared/protocol.js';
import { fromWire, toWire } from '../../src/viewer/shared/wire.js';
import { modelOf, TEST_PALETTE } from './models.js';

/** Indices of pure colours in the test palette. */
export const [RED, GREEN, BLUE, YELLOW, WHITE] = [224, 28, 3, 252, 254];

/** The red, green and blue of an index. */
export const rgbOf = (index, { colours } = TEST_PALETTE) => [...colours.subarray(3 * index, 3 * index + 3)];

/**
 * A KVX of 10×6×8 that is unlike itself under every turn and mirror. Its front has a `mark` square at the top left, its
 * right side is green, its top blue towards the back, and its back yellow. The rest is white.
 */
export function markedKvx({ mark = RED, pivot } = {}) {
  const indexAt = (x, y, z) => {
    if (y === 5) return x < 3 && z < 3 ? mark : WHITE;
    if (x === 9 && z > 0) return GREEN;
    if (z === 0) return y < 3 ? BLUE : WHITE;
    return y === 0 ? YELLOW : WHITE;
  };
  return writeModel(modelOf([10, 6, 8], indexAt, { pivot }), { format: 'kvx' });
}

/** The box around the pixels of exactly one colour, with its middle and their number. There is none if none has it. */
export function patchOf({ width, height, rgba }, [red, green, blue]) {
  const patch = { left: width, right: 0, top: height, bottom: 0, pixels: 0 };
  for (let at = 0; at < width * height; at++) {
    if (rgba[4 * at] !== red || rgba[4 * at + 1] !== green || rgba[4 * at + 2] !== blue) continue;
    const [x, y] = [at % width, Math.floor(at / width)];
    patch.left = Math.min(patch.left, x);
    patch.right = Math.max(patch.right, x + 1);
    patch.top = Math.min(patch.top, y);
    patch.bottom = Math.max(patch.bottom, y + 1);
    patch.pixels++;
  }
  const { left, right, top, bottom, pixels } = patch;
  if (pixels === 0) return undefined;
  return { ...patch, width: right - left, height: bottom - top, x: (left + right) / 2, y: (top + bottom) / 2 };
}

/** Presses a button of the page, perhaps in a named group. */
export function press(page, name, group) {
  const within = group ? page.getByRole('group', { name: group }) : page;
  return within.getByRole('button', { name, exact: true }).click();
}

/** Talks to a viewer's server as its page does. */
export async function clientOf(url) {
  const read = async (response) => unwrap(fromWire(await response.arrayBuffer()));
  const get = async (route, query = {}) => read(await fetch(`${url}api/${route}?${new URLSearchParams(query)}`));
  const catalogue = await get('catalogue');
  const headers = { origin: new URL(url).origin, [TOKEN_HEADER]: catalogue.token };
  const post = async (route, body) =>
    read(await fetch(`${url}api/${route}`, { method: 'POST', headers, body: toWire(body) }));
  const idOf = (name) => catalogue.models.find((entry) => entry.name === name).id;
  return { get, post, catalogue, headers, idOf };
}
