// What the commands that convert meshes take.

import { extensionsOf } from '../../../core/format.js';
import { isPlayerFolder, MESH_FORMATS } from '../../../formats/mesh/index.js';
import { VOXEL_FORMATS } from '../../../formats/voxel/index.js';
import type { InputKinds } from '../../../node/disk/inputs.js';
import { absolutePath } from '../../../node/disk/user-paths.js';
import type { Call } from '../../arguments/command.js';

/** What a search of a folder finds for them. */
export const CONVERTIBLE: InputKinds = {
  what: 'meshes or voxel files',
  extensions: extensionsOf([...MESH_FORMATS, ...VOXEL_FORMATS]),
  isOneInput: isPlayerFolder,
};

/** `--skin` as a whole path, if it is one from the current folder. */
export function skinPath({ options: { skin }, lookup }: Call<{ skin?: string }>): string | undefined {
  return skin && (lookup.find(absolutePath(skin)) ?? skin);
}
