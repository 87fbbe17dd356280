// Writing an edited model: into its KVX, or as a copy.

import { lossesInWriting } from '../../../assets/model-files.js';
import { checkGridSize } from '../../../core/bit-grid.js';
import { inFile, usageError, VoxtoolError } from '../../../core/errors.js';
import { safePath } from '../../../core/file-names.js';
import { findFile } from '../../../core/find-files.js';
import { PALETTE_BYTES } from '../../../core/palette.js';
import { baseName, extensionOf, joinPath } from '../../../core/paths.js';
import { digestOf } from '../../../node/disk/dependencies.js';
import { diskLookup } from '../../../node/disk/disk-lookup.js';
import { versionsOf } from '../../../node/disk/file-versions.js';
import { writeFiles } from '../../../node/disk/write-files.js';
import { type Target, targetOfPort } from '../../../ports/index.js';
import type { EditedModel, Saved, SaveRequest } from '../../shared/edit.js';
import { kvxOfEdit, modelOfEdit } from '../../shared/edited-model.js';
import type { OpenModels } from '../open-models.js';
import { checksumOf } from '../preview/pivot.js';
import type { ModelSource } from '../preview/sources.js';
import { cannotChange } from '../read-only.js';
import { copyFolder, editFileOf, projectWith, refusalOfFile, reviewSteps, storedKvx } from './places.js';

/** Saves edited models. Whatever it replaces is kept as a backup, unless that is the last save of the same edit. */
export class EditSaver {
  /** By path, the digest of what was last written there. */
  private readonly written = new Map<string, string>();
  private readonly openModels: OpenModels;

  constructor(openModels: OpenModels) {
    this.openModels = openModels;
  }

  /** Writes the model, or gives null if a file is in the way that the user has not agreed to replace. */
  save(request: SaveRequest): Saved | null {
    const { openModels } = this;
    const { id, model, name, checksum, replaces } = request;
    const port = openModels.portOf(request);
    const target = targetOfPort(port);
    const source = id === undefined && name !== undefined ? undefined : openModels.sourceOf(id ?? '', target);
    const path = name === undefined ? ownPath(source as ModelSource) : this.pathOfCopy(name, source);
    const refusal = refusalOfFile(path, source, openModels);
    if (refusal) throw cannotChange(path, refusal);
    const bytes = inFile(path, () => kvxOfEdit(checked(model), port));

    const updates = versionsOf([path, ...(source?.project ? [source.project.path] : [])]);
    const lookup = diskLookup();
    const old = lookup.find(path) === undefined ? undefined : lookup.read(path);
    const isAsExpected = name === undefined ? old && checksum === checksumOf([{ path, bytes: old }]) : !old;
    if (!isAsExpected && !replaces) return null;

    const project = source && request.joinsProject ? projectWith(path, source, target, openModels) : undefined;
    const keepsOld = old !== undefined && (!isAsExpected || digestOf(old) !== this.written.get(path));
    const [{ backup }] = writeFiles([{ path, bytes }, ...(project ? [project] : [])], {
      updates,
      backup: (content) => keepsOld && Buffer.compare(content, old) === 0,
    });
    this.written.set(path, digestOf(bytes));
    openModels.refresh();

    const savedId = name === undefined && id !== undefined ? id : this.listed(path, target);
    const notes = lossesInWriting(modelOfEdit(model), { format: 'kvx' });
    if (source?.project && name !== undefined && !project) notes.push(projectAdvice(path, source));
    const file = editFileOf(openModels.sourceOf(savedId, target), target, checksumOf([{ path, bytes }]), openModels);
    const review = backup === undefined ? undefined : reviewSteps(backup, path, openModels);
    return { id: savedId, file, backup: backup && baseName(backup), review, notes };
  }

  /** The page names only the file, and so cannot reach another folder or another kind of file. */
  private pathOfCopy(name: string, source?: ModelSource): string {
    const folder = copyFolder(source, this.openModels);
    if (!folder)
      throw new VoxtoolError('conflict', 'no folder here may be written to', { hint: 'Download it instead.' });
    if (extensionOf(name) !== 'kvx' || baseName(safePath(name)) !== name) {
      throw usageError(
        `"${name}" is not the plain name of a KVX`,
        'Give a name such as crate.kvx, without a folder or any of < > : " | ? *.',
      );
    }
    // The games take names that differ only in letter case for one.
    return findFile(joinPath(folder, name), diskLookup()) ?? joinPath(folder, name);
  }

  /** The id of a file in the list, into which it is put if need be. */
  private listed(path: string, target: Target): string {
    const { openModels } = this;
    const find = (): string | undefined => openModels.listed(target).find((source) => source.path === path)?.id;
    if (find() === undefined) openModels.open([path]);
    return find() ?? openModels.idOf(path);
  }
}

/** A KVX that has gone or was cut short may be written again, but no other kind of source is ever replaced. */
function ownPath(source: ModelSource): string {
  if (extensionOf(source.path) === 'kvx' || storedKvx(source)) return source.path;
  throw cannotChange(source.path, 'Save a copy as a KVX.');
}

function projectAdvice(path: string, { project }: ModelSource): string {
  return `the project ${baseName(project?.path ?? '')} does not use it until a model there has ${baseName(path)} as its source, with as-is = true`;
}

/** The kernel does not check its indices, so nothing reaches it that is not a model. */
function checked(model: EditedModel): EditedModel {
  const { size, pivot, cells, indices, palette, storedPalette = palette?.colours } = model;
  const isSound =
    [size, pivot].every((parts) => parts?.length === 3 && parts.every(Number.isFinite)) &&
    cells instanceof Uint32Array &&
    indices instanceof Uint8Array &&
    cells.length === indices.length &&
    cells.every((cell) => cell < size[0] * size[1] * size[2]) &&
    [palette?.colours, storedPalette].every((bytes) => bytes instanceof Uint8Array && bytes.length === PALETTE_BYTES);
  if (!isSound)
    throw new VoxtoolError('damaged', 'the voxels that were sent do not fit their grid', {
      hint: 'Load the page again.',
    });
  checkGridSize(size);
  if (cells.length === 0)
    throw new VoxtoolError('unsupported', 'the model has no voxels', { hint: 'Add some, or undo.' });
  return model;
}
