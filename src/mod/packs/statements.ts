// What a pack's scripts say beyond its bindings and tiles, in a form that can be compared.

import type { FileLookup } from '../../core/lookup.js';
import type { Target } from '../../ports/index.js';
import { BOUND_OPTIONS } from './doom-route.js';
import { followRoutes } from './index.js';
import { openPack } from './pack.js';

/** The statements whose whole effect is in the bindings and tiles, or that change nothing on the screen. */
const ACCOUNTED_FOR =
  /^(#?include|#?define |voxel|definevoxel|artfile|dummytile|cachesize|echo|rffdefineid|tilefromtexture.* (file|name) )/;

/** Such as `animtilerange 10 13 3 2`: in lower case, on one line, and without comments or quotes. */
export function otherStatements(root: string, lookup: FileLookup, target: Target): Set<string> {
  const { defs, voxelDefs } = followRoutes(openPack(root, lookup), target);
  const ofDefs = defs
    .flatMap(({ statements }) => [...statements.values()].flat())
    .map(({ text }) => plain(text))
    .filter((text) => text !== '' && !ACCOUNTED_FOR.test(text));
  const ofVoxelDefs = voxelDefs
    .flatMap(({ entries }) => entries)
    .flatMap(({ sprites, options }) =>
      Object.entries(options)
        .filter(([key]) => !BOUND_OPTIONS.includes(key))
        .flatMap((option) => sprites.map((sprite) => plain(`${sprite} ${option.join(' ')}`))),
    );
  return new Set([...ofDefs, ...ofVoxelDefs]);
}

function plain(text: string): string {
  const words = text.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, ' ').match(/[{}]|[^\s{}",]+/g) ?? [];
  return words.join(' ').replaceAll('\\', '/').toLowerCase();
}
