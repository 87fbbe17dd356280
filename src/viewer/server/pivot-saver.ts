// Writing a pivot into the files of a model on show, and telling beforehand when that cannot be done.

import { baseName } from '../../core/paths.js';
import { diskLookup } from '../../node/disk/disk-lookup.js';
import { writeFiles } from '../../node/disk/write-files.js';
import type { PivotRequest } from '../shared/protocol.js';
import type { OpenModels } from './open-models.js';
import { storedFrames, type VoxelFile } from './preview/files.js';
import { checksumOf, pivotRefusal, withFirstPivot } from './preview/pivot.js';
import type { ModelSource } from './preview/sources.js';
import { cannotChange, refusalOfPlace, refusalOfSystem } from './read-only.js';

/** Saves pivots. Each save starts from the files as they were before the first, so the old pivot gives the old bytes. */
export class PivotSaver {
  /** By the paths of the files: what they held at first, and the checksum of what was last written. */
  private readonly saved = new Map<string, { originals: VoxelFile[]; checksum: number }>();
  private readonly openModels: OpenModels;

  constructor(openModels: OpenModels) {
    this.openModels = openModels;
  }

  /** Changes a model's pivot and gives its new checksum, or else gives null if its files are not those that were edited. */
  save({ id, animation, pivot, checksum }: PivotRequest): number | null {
    const source = this.openModels.sourceOf(id);
    const refusal = this.refusalByPlace(id, source, animation);
    if (refusal) throw cannotChange(source.path, refusal);
    const before = storedFrames(source, diskLookup(), animation);
    if (checksum !== undefined && checksum !== checksumOf(before)) return null;

    const key = before.map(({ path }) => path).join('\n');
    const last = this.saved.get(key);
    const originals = last?.checksum === checksumOf(before) ? last.originals : before;
    const after = withFirstPivot(originals, pivot);
    writeFiles(after);
    this.saved.set(key, { originals, checksum: checksumOf(after) });
    this.openModels.refresh();
    return checksumOf(after);
  }

  /** Why a pivot cannot be saved into a model's files, and what to do instead. "X,Y,Z" stands for the pivot. */
  whyReadOnly(id: string, source: ModelSource, isMesh: boolean, animation?: string): string | undefined {
    if (source.project) return projectAdvice(source);
    if (isMesh) return 'A mesh has no pivot. To keep it, use "voxtool convert --pivot X,Y,Z".';
    const refusal = pivotRefusal(storedFrames(source, diskLookup(), animation));
    if (refusal) return `The copy is a KVX, as the file cannot take it: ${refusal.message}.`;
    return this.refusalByPlace(id, source, animation);
  }

  private refusalByPlace(id: string, source: ModelSource, animation?: string): string | undefined {
    if (source.project) return projectAdvice(source);
    const paths = (): string[] => storedFrames(source, diskLookup(), animation).map((frame) => frame.path);
    return refusalOfPlace(source.path, this.openModels) ?? refusalOfSystem(paths(), this.openModels, id);
  }
}

function projectAdvice({ project, ownTable }: ModelSource): string {
  const place = ownTable ? `under this model's ${ownTable}` : 'for this model';
  return `To keep it, set pivot = [X,Y,Z] ${place} in ${baseName(project?.path ?? '')}.`;
}
