import { loadPalette } from '../../assets/palette-source.js';
import { safePath } from '../../core/file-names.js';
import { baseName, joinPath } from '../../core/paths.js';
import { isImageName } from '../../formats/image/index.js';
import { diskLookup } from '../../node/disk/disk-lookup.js';
import { isWithin } from '../../node/disk/user-paths.js';
import { isPictureName } from '../../operations/sculpt/subjects.js';
import type { DropRequest, DropResult, SentFile } from '../shared/protocol.js';
import { isCompanionName, isOpenedByName, isPaletteName } from './drop-kinds.js';
import type { OpenModels } from './open-models.js';
import { scan } from './scan.js';
import type { Routes } from './server.js';

/** The routes by which the page hands files over. */
export function dropRoutes(openModels: OpenModels): Routes {
  async function addPalette(path: string): Promise<string> {
    const palette = await loadPalette(path, diskLookup());
    const id = `dropped-${openModels.palettes.size}`;
    openModels.palettes.set(id, { name: baseName(path), palette, origin: { palette: path } });
    return id;
  }

  async function drop({ files, port, selected }: DropRequest): Promise<DropResult> {
    const names = files.map(({ name }) => safePath(name));
    const companions = files.filter(({ name }) => isCompanionName(name));
    const isForMeshes = companions.length > 0 && !names.some(isOpenedByName);
    const shown = selected && openModels.sourceOf(selected).path;
    const meshes = isForMeshes ? openModels.drops.addCompanions(companions, shown) : [];

    const folder = openModels.drops.add(files);
    const tops = names.filter((name) => !isCompanionName(name)).map((name) => joinPath(folder, name.split('/')[0]));
    const lookup = diskLookup();
    const palettes = tops.filter((path) => isPaletteName(path) && !lookup.isFolder(path) && !lookup.archive(path));
    // Pictures are sprites only if they come by themselves, and no dropped mesh can be waiting for its skin.
    const areSprites = meshes.length === 0 || isPictureName(shown ?? '');
    const sprites = names.filter((name) => areSprites && isImageName(name) && !name.includes('/'));
    const models = [...new Set(tops)].filter((path) => !palettes.includes(path));
    const opened = open(isForMeshes ? sprites.map((name) => joinPath(folder, name)) : models, port);
    for (const path of palettes) await addPalette(path);
    return { ...opened, hasPalette: palettes.length > 0, meshes };
  }

  function open(operands: string[], port?: string): Pick<DropResult, 'selected' | 'port' | 'problems'> {
    const { gameDir } = openModels.options;
    const shown = openModels.targetOf({ port });
    const { otherTarget, problems, sources } = scan(operands, diskLookup(), { target: shown, gameDir });
    openModels.open(operands);
    const target = otherTarget ?? shown;
    const isNew = (path: string): boolean =>
      operands.some((operand) => isWithin(path, operand)) || sources.some((source) => source.path === path);
    const first = openModels.listed(target).find(({ path }) => isNew(path));
    return { selected: first?.id, port: otherTarget, problems };
  }

  return {
    post: {
      drop: (sent: DropRequest | SentFile[]) => drop(Array.isArray(sent) ? { files: sent } : sent),
      palette: (file: SentFile) => addPalette(joinPath(openModels.drops.add([file]), safePath(file.name))),
    },
  };
}
