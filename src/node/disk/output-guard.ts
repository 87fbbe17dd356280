import { existsSync, realpathSync } from 'node:fs';
import { VoxtoolError } from '../../core/errors.js';
import { foldName } from '../../core/file-names.js';
import { option } from '../../core/option-names.js';
import { baseName, folderOf, joinPath, normalizePath } from '../../core/paths.js';
import { absolutePath, isWithin } from './user-paths.js';

/** What must never be written. */
export interface Protected {
  /** The installed game, with everything below it. */
  gameDir?: string;
  /** Files that are being read. */
  inputs?: readonly string[];
  /** Whether `--in-place` is a way out. */
  offersInPlace?: boolean;
}

/** A check that refuses an absolute output path if it is protected, under whatever name and through whatever link. */
export function outputGuard({ gameDir, inputs = [], offersInPlace }: Protected): (output: string) => void {
  const game = gameDir ? realPath(absolutePath(gameDir)) : undefined;
  let realInputs: Set<string> | undefined;

  return (output) => {
    if (game !== undefined && isWithin(realPath(output), game)) {
      throw new VoxtoolError('conflict', 'it is in the game folder, which voxtool only reads', {
        file: output,
        hint: `Write somewhere else with ${option('output')}, and copy the result into the game yourself.`,
      });
    }
    if (!existsSync(output)) return;
    realInputs ??= new Set(inputs.map((input) => realPath(absolutePath(input))));
    if (realInputs.has(realPath(output))) {
      throw new VoxtoolError('conflict', 'it is an input, and the output would replace it', {
        file: output,
        hint: `Write somewhere else with ${option('output')}${offersInPlace ? `, or give ${option('inPlace')} to replace each input` : ''}.`,
      });
    }
  };
}

/** A check that refuses an output that another source has claimed, in any letter case. */
export function clashGuard(): (output: string, source: string) => void {
  const sources = new Map<string, string>();
  return (output, source) => {
    const earlier = sources.get(foldName(output)) ?? source;
    sources.set(foldName(output), earlier);
    if (earlier === source) return;
    throw new VoxtoolError('conflict', `both ${earlier} and ${source} would write this output`, {
      file: output,
      hint: `Rename one of them, or give each a run of its own with another ${option('output')}.`,
    });
  };
}

/** An absolute path with its links followed, as far as it exists. */
export function realPath(path: string): string {
  try {
    return normalizePath(realpathSync.native(path));
  } catch {
    return folderOf(path) === path ? path : joinPath(realPath(folderOf(path)), baseName(path));
  }
}
