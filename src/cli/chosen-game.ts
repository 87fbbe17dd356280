import type { ProjectOptions } from '../mod/project/read.js';
import { absolutePath } from '../node/user-paths.js';
import { usualGameDir } from './options.js';

/** `--game-dir` is meant for this run. The folder that the environment names may hold some other game. */
export function chosenGame({ gameDir }: { gameDir?: string }): Pick<ProjectOptions, 'gameDir' | 'usualGameDir'> {
  if (!gameDir) return {};
  const folder = absolutePath(gameDir);
  return gameDir === usualGameDir() ? { usualGameDir: folder } : { gameDir: folder };
}
