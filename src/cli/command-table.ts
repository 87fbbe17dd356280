import type { AnyCommand } from './arguments/command.js';

/** Every command, with its line in the help. Each is the default export of `commands/NAME.ts`. */
export const COMMANDS: Readonly<Record<string, string>> = {
  convert: 'Turn meshes and voxel files into KVX, KV6 or VOX',
  info: 'Describe any file that voxtool reads',
  halve: 'Halve each dimension of voxel models',
  palette: 'Remap voxel models to a palette, or export a palette',
  pivot: 'Show or change the pivot of voxel models',
  transform: 'Turn, flip, resize, crop or fill voxel models',
  sprite: 'Render the flat fallback sprite of voxel models',
  art: 'List, extract and add the tiles of ART files',
  pack: 'Make or update a GRP, RFF, ZIP or PK3',
  unpack: 'Extract a GRP, RFF, ZIP, PK3 or WAD',
  init: 'Write voxtool.toml for a folder of models or a DEF',
  build: "Build a project's mod for each target",
  check: 'Find faults in models, packs, archives and projects',
  bsp: 'Compile a level and report on it',
  view: 'Open the viewer and print its address',
  poly2vox: "Convert with POLY2VOX's own command line",
};

/** Runs the modules of one command, and of no other. */
export async function loadCommand(name: string): Promise<AnyCommand> {
  return (await import(`./commands/${name}.ts`)).default;
}
