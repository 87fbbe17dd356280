import type { ProjectOptions } from '../mod/project/read.js';
import { absolutePath } from '../node/user-paths.js';
import { GAME_DIR_VARIABLE } from './options.js';

/** `--game-dir` is meant for this run. The folder that the environment names may hold some other game. */
export function chosenGame({ gameDir }: { gameDir?: string }): Pick<ProjectOptions, 'gameDir' | 'usualGameDir'> {
  if (!gameDir) return {};
  const folder = absolutePath(gameDir);
  return gameDir === process.env[GAME_DIR_VARIABLE] ? { usualGameDir: folder } : { gameDir: folder };
}
