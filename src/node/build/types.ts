import type { Remark, VoxtoolError } from '../../core/errors.js';
import type { ProjectOptions } from '../../mod/project/read.js';
import type { Dependencies } from '../disk/dependencies.js';
import type { JobRunner } from './incremental.js';
import type { Mod, ModPlace, OutputOptions, Saved } from './outputs.js';

/** How a project is built. */
export interface DiskBuildOptions extends ProjectOptions, OutputOptions {
  runJobs: JobRunner;
  /** Runs the step that writes, for a caller that holds signals back meanwhile. */
  whileWriting?(write: () => Saved): Promise<Saved>;
}

/** A mod that was built, and its place. Of its models, `converted` did not come from the cache. */
export type BuiltMod = Mod & ModPlace & { models: number; converted: number };

/** What became of a build. If it has mistakes, nothing was written. */
export interface DiskBuild extends Saved {
  mods: BuiltMod[];
  warnings: Remark[];
  /** The plain keys that each `like` stands for. */
  tones: Remark[];
  mistakes: VoxtoolError[];
  /** All that it read or looked for. */
  dependencies: Dependencies[];
}
