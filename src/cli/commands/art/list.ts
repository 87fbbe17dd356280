import { isInUse, lastTileOf } from '../../../assets/art-edit.js';
import { loadArt, loadVoxelDat } from '../../../assets/game-tiles.js';
import type { FileLookup } from '../../../core/lookup.js';
import { folderOf, joinPath } from '../../../core/paths.js';
import { NO_VOXEL } from '../../../formats/game/voxel-dat.js';
import { findInputs } from '../../../node/disk/inputs.js';
import { defineCommand } from '../../arguments/command.js';
import { ART_FILES, chosenTiles, TILES_OPTION, tileData, tileText } from './shared.js';

/** `voxtool art list`. */
export const list = defineCommand({
  summary: 'Show the size and attributes of each tile in use',
  operands: 'ART...',
  about: 'Voxel ids come from the VOXEL.DAT beside the ART file.',
  options: TILES_OPTION,
  examples: [
    ['art list TILES015.ART', 'List a file'],
    ['art list DUKE3D.GRP --tile 950-960', 'Look some tiles up in all ART files of an archive'],
  ],
  run({ operands, options, lookup, terminal }) {
    const { inputs, errors } = findInputs(operands, ART_FILES, lookup);
    for (const error of errors) terminal.error(error);
    for (const { path, name } of inputs) {
      try {
        const art = loadArt(path, lookup);
        const ids = voxelIdsBeside(path, lookup);
        const tiles = chosenTiles(art, options.tile, inputs.length === 1);
        if (tiles.length === 0 && options.tile.length > 0 && inputs.length > 1) continue;
        const used = art.tiles.filter(isInUse).length;
        terminal.result(undefined, `${name}: tiles ${art.first} to ${lastTileOf(art)}, ${used} in use`);
        for (const [number, tile] of tiles) {
          const voxelId = ids?.[number] ?? NO_VOXEL;
          terminal.result(
            { file: name, ...tileData(number, tile), voxelId: voxelId < 0 ? null : voxelId },
            `${String(number).padStart(7)}  ${tileText(tile, voxelId)}`,
          );
        }
      } catch (error) {
        terminal.error(error, name);
      }
    }
  },
});

function voxelIdsBeside(art: string, lookup: FileLookup): Int16Array | undefined {
  const path = lookup.find(joinPath(folderOf(art), 'VOXEL.DAT'));
  return path === undefined ? undefined : loadVoxelDat(path, lookup);
}
