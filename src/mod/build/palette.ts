import { findGameFile } from '../../assets/game-files.js';
import { isBuiltinPalette, loadPalette } from '../../assets/palette-source.js';
import type { FileLookup } from '../../core/lookup.js';
import { type Palette, samePalette } from '../../core/palette.js';
import { GAME_FACTS } from '../../ports/games.js';
import type { Project } from '../project/project.js';
import type { Note } from '../targets/target.js';

interface ChosenPalette {
  palette?: Palette;
  /** What it was loaded from. */
  source?: string;
  notes: Note[];
}

/** The palette that a project's models are matched to, with a warning if it is not the game's. */
export async function projectPalette(
  { game, gameDir, palette: source }: Project,
  lookup: FileLookup,
): Promise<ChosenPalette> {
  if (source === undefined) return { notes: [] };
  const { title, palette: name, needsPalette } = GAME_FACTS[game];
  const ownFile = gameDir === undefined ? undefined : findGameFile(gameDir, name, lookup);
  const palette = await loadPalette(source, lookup);
  const own = ownFile === source ? palette : ownFile && (await loadPalette(ownFile, lookup));
  // The game's own comes with its shades, which tell the colours that glow.
  if (own && samePalette(own, palette)) return { palette: own, source: ownFile, notes: [] };

  const warn = (message: string): ChosenPalette => ({ palette, source, notes: [{ message }] });
  if (gameDir !== undefined && !own) return warn(`game-dir holds no ${name}, so it may not be ${title}`);
  if (!needsPalette || !(own || isBuiltinPalette(source))) return { palette, source, notes: [] };
  return warn(`the palette is not that of ${title}, so the colours will be wrong there; take it from game-dir instead`);
}
