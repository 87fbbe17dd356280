import type { AnyCommand } from './arguments/command.js';

/** A command's line in the help, and how to run its modules and no other's. */
type Entry = readonly [summary: string, load: () => Promise<{ default: AnyCommand }>];

/** Every command. */
export const COMMANDS: Readonly<Record<string, Entry>> = {
  convert: [
    'Turn meshes and voxel files into KVX, KV6, VOX or VXL, or back into meshes',
    () => import('./commands/convert.js'),
  ],
  sculpt: ["Turn sprites and a game's tiles into voxel models", () => import('./commands/sculpt.js')],
  info: ['Describe any file that voxtool reads', () => import('./commands/info.js')],
  halve: ['Halve each dimension of voxel models', () => import('./commands/halve.js')],
  palette: ['Remap voxel models to a palette, or export a palette', () => import('./commands/palette.js')],
  pivot: ['Show or change the pivot of voxel models', () => import('./commands/pivot.js')],
  transform: ['Turn, flip, resize, crop or fill voxel models', () => import('./commands/transform.js')],
  merge: ['Put voxel models together, or cut one out of another', () => import('./commands/merge.js')],
  diff: ['Tell how two models or packs look different in the game', () => import('./commands/diff.js')],
  sprite: ['Render the flat fallback sprite of voxel models', () => import('./commands/sprite.js')],
  art: ['List, extract and add the tiles of ART files', () => import('./commands/art.js')],
  pack: ['Make or update a GRP, RFF, ZIP or PK3', () => import('./commands/pack.js')],
  unpack: ['Extract a GRP, RFF, ZIP, PK3 or WAD', () => import('./commands/unpack.js')],
  init: ['Write voxtool.toml for a folder of models or a DEF', () => import('./commands/init.js')],
  build: ["Build a project's mod for each target", () => import('./commands/build.js')],
  check: ['Find faults in models, packs, archives and projects', () => import('./commands/check.js')],
  bsp: ['Compile a level and report on it', () => import('./commands/bsp.js')],
  view: ['Open the viewer and print its address', () => import('./commands/view.js')],
  poly2vox: ["Convert with POLY2VOX's own command line", () => import('./commands/poly2vox.js')],
};
