import type { ProjectOptions } from '../../mod/project/read.js';
import { usualGameDir } from '../../node/disk/environment.js';
import { absolutePath } from '../../node/disk/user-paths.js';

/** `--game-dir` is meant for this run. The folder that the environment names may hold some other game. */
export function chosenGame({ gameDir }: { gameDir?: string }): Pick<ProjectOptions, 'gameDir' | 'usualGameDir'> {
  if (!gameDir) return {};
  const folder = absolutePath(gameDir);
  return gameDir === usualGameDir() ? { usualGameDir: folder } : { gameDir: folder };
}
