// What a dropped file is for, going by its name.

import { extensionsOf } from '../../core/format.js';
import { extensionOf } from '../../core/paths.js';
import { PALETTE_FORMATS } from '../../formats/game/palettes.js';
import { IMAGE_FORMATS } from '../../formats/image/index.js';
import { MESH_FORMATS } from '../../formats/mesh/index.js';
import { VOXEL_FORMATS } from '../../formats/voxel/index.js';
import { isArchiveName } from '../../mod/packs/pack.js';
import { isScriptName } from '../../mod/packs/sources.js';

const hasOneOf =
  (extensions: readonly string[]) =>
  (name: string): boolean =>
    extensions.includes(extensionOf(name)) && !isScriptName(name);

/** Whether it is a mesh. */
export const isMeshName = hasOneOf(extensionsOf(MESH_FORMATS));

/** Whether it is a model, or a script, project or archive that has models. */
export const isOpenedByName = (name: string): boolean =>
  isMeshName(name) ||
  isScriptName(name) ||
  isArchiveName(name) ||
  hasOneOf([...extensionsOf(VOXEL_FORMATS), 'toml'])(name);

/** Whether it is a palette. */
export const isPaletteName = hasOneOf(extensionsOf(PALETTE_FORMATS));

/** Whether it comes along with a mesh, and is not opened by itself. */
export const isCompanionName = hasOneOf([
  ...extensionsOf(IMAGE_FORMATS),
  ...['mtl', 'bin', 'skin', 'shader', 'cfg', 'txt', 'plu'],
]);
