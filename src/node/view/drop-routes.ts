import { baseName, extensionOf } from '../../core/paths.js';
import { PALETTE_FORMATS } from '../../formats/game/palettes.js';
import { IMAGE_FORMATS } from '../../formats/image/index.js';
import { isScriptName } from '../../mod/bindings/sources.js';
import { loadPalette } from '../../mod/palette-source.js';
import type { DropResult, SentFile } from '../../mod/preview/protocol.js';
import { diskLookup } from '../disk-lookup.js';
import { isWithin } from '../user-paths.js';
import type { Library } from './library.js';
import type { Routes } from './server.js';

/** The files that come along with a mesh, and are not opened by themselves. */
const COMPANIONS = [
  ...IMAGE_FORMATS.flatMap(({ extensions }) => extensions),
  'mtl',
  'bin',
  'skin',
  'shader',
  'cfg',
  'txt',
  'plu',
];
const PALETTES = PALETTE_FORMATS.flatMap(({ extensions }) => extensions);

/** The orders by which the page hands files over. */
export function dropRoutes(library: Library): Routes {
  async function addPalette(path: string): Promise<string> {
    const palette = await loadPalette(path, diskLookup());
    const id = `dropped-${library.palettes.size}`;
    library.palettes.set(id, { name: baseName(path), palette });
    return id;
  }

  async function drop(files: SentFile[]): Promise<DropResult> {
    const paths = library.drops.add(files);
    const lookup = diskLookup();
    const isOfKind = (extensions: readonly string[]) => (path: string) =>
      extensions.includes(extensionOf(path)) && !isScriptName(path) && !lookup.isFolder(path) && !lookup.archive(path);
    const palettes = paths.filter(isOfKind(PALETTES));
    const operands = paths.filter((path) => !isOfKind([...COMPANIONS, ...PALETTES])(path));
    const [selected] = library.open(operands, (path) => operands.some((operand) => isWithin(path, operand)));
    for (const path of palettes) await addPalette(path);
    return { selected, hasPalette: palettes.length > 0 };
  }

  return { post: { drop, palette: (file: SentFile) => addPalette(library.drops.add([file])[0]) } };
}
