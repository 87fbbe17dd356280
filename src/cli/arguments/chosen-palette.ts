import { isBuiltinPalette, loadPalette } from '../../assets/palette-source.js';
import type { FileLookup } from '../../core/lookup.js';
import type { Palette } from '../../core/palette.js';
import { absolutePath } from '../../node/disk/user-paths.js';

interface PaletteChoice {
  options: { palette?: string; gameDir?: string };
  lookup: FileLookup;
}

/** The one of `--palette` and `--game-dir` that gives the palette, with its path made absolute. */
export function paletteOrigin({ palette, gameDir }: PaletteChoice['options']): PaletteChoice['options'] {
  if (palette === undefined) return { gameDir: gameDir && absolutePath(gameDir) };
  return { palette: isBuiltinPalette(palette) ? palette : absolutePath(palette) };
}

/** The palette of `--palette`, or else that of the game folder, if either is given. */
export async function chosenPalette({ options, lookup }: PaletteChoice): Promise<Palette | undefined> {
  const { palette, gameDir } = paletteOrigin(options);
  const source = palette ?? gameDir;
  return source === undefined ? undefined : loadPalette(source, lookup);
}

/** The palette of `--palette` alone, for a command that would otherwise keep the model's own. */
export function namedPalette({ options: { palette }, lookup }: PaletteChoice): Promise<Palette | undefined> {
  return chosenPalette({ options: { palette }, lookup });
}
