// The list of models of XMAPEDIT, Blood's map editor: `Tile590=*autoload\KVX\0590.KVX`. The star makes one spin.

import { fault, foundAt } from '../../core/finding.js';
import { decodeText } from '../../core/text.js';
import type { ModelList } from './extra-voxels.js';
import { quote } from './script.js';

/** The name of the file. */
export const MODELS_INI = 'MODELS.INI';

const ENTRY = /^tile(\d+)\s*=\s*(\*?)(.+)$/i;

/** Reads a MODELS.INI. Like the editor, it takes the tiles of every section, and a value runs to the end of its line. */
export function readModelsIni(bytes: Uint8Array, file: string): ModelList {
  const list: ModelList = { models: [], findings: [] };
  for (const [at, whole] of decodeText(bytes).split('\n').entries()) {
    const [text, line] = [whole.trim(), at + 1];
    const [, tile, star, name] = ENTRY.exec(text) ?? [];
    if (name) list.models.push({ file, line, tile: Number(tile), name, spin: star === '*' });
    else if (!/^([;#[]|$)/.test(text)) {
      const hint = 'Write a line as Tile590=autoload\\0590.KVX, or start it with ; for a comment.';
      list.findings.push(
        foundAt({ file, line }, fault('warning', 'syntax', `${quote({ text })} names no model`, hint)),
      );
    }
  }
  return list;
}

/** The line that puts the model at `path` on a tile. */
export const modelsIniLine = (tile: number, path: string, spin?: boolean): string =>
  `Tile${tile}=${spin ? '*' : ''}${path.replaceAll('/', '\\')}`;
