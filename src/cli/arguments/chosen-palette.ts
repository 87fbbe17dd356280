import { isBuiltinPalette, loadPalette } from '../../assets/palette-source.js';
import type { FileLookup } from '../../core/lookup.js';
import type { Palette } from '../../core/palette.js';
import { absolutePath } from '../../node/disk/user-paths.js';

interface PaletteChoice {
  options: { palette?: string; gameDir?: string };
  lookup: FileLookup;
}

/** The palette of `--palette`, or else that of the game folder, if either is given. */
export async function chosenPalette({ options, lookup }: PaletteChoice): Promise<Palette | undefined> {
  const { palette, gameDir } = options;
  if (palette !== undefined && isBuiltinPalette(palette)) return loadPalette(palette, lookup);
  const source = palette ?? gameDir;
  return source === undefined ? undefined : loadPalette(absolutePath(source), lookup);
}

/** The palette of `--palette` alone, for a command that would otherwise keep the model's own. */
export function namedPalette({ options: { palette }, lookup }: PaletteChoice): Promise<Palette | undefined> {
  return chosenPalette({ options: { palette }, lookup });
}
