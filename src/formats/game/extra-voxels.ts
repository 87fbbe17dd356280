// Refreshed Supply's list of models: `Voxel 590 { filename "KVX/0590.KVX" rotate TRUE }`.

import { type Finding, fault } from '../../core/finding.js';
import type { FileName } from './def-types.js';
import { quote, ScriptReader, type Token } from './script.js';

/** Where a KPF has the list. */
export const EXTRA_VOXELS = 'defs/extraVoxels.txt';

/** A model on a tile, in a list that says no more of it than this. */
export interface ListedModel extends FileName {
  tile: number;
  spin: boolean;
}

/** The models of such a list, and the lines that could not be read. */
export interface ModelList {
  models: ListedModel[];
  findings: Finding[];
}

const HINT = 'Write a line as: Voxel 590 { filename "KVX/0590.KVX" }';

/** Reads an extraVoxels.txt. What the game makes of other words is unknown, so they are only warned of. */
export function readExtraVoxels(bytes: Uint8Array, file: string): ModelList {
  const list: ModelList = { models: [], findings: [] };
  const reader = new ScriptReader(bytes, file, { findings: list.findings, semicolons: 'outside-blocks' });
  for (let first = reader.next(); first; first = reader.next()) {
    const tile = first.word === 'voxel' ? reader.next()?.word : undefined;
    const model = tile && /^\d+$/.test(tile) && reader.accept('{') && readBlock(reader);
    if (model) list.models.push({ ...model, tile: Number(tile), file, line: first.line });
    else if (list.findings.at(-1)?.line !== first.line) {
      reader.report(first, fault('warning', 'syntax', `${quote(first)} starts no voxel with a tile and a file`, HINT));
    }
  }
  return list;
}

function readBlock(reader: ScriptReader): Pick<ListedModel, 'name' | 'spin'> | undefined {
  const words: Token[] = [];
  for (let next = reader.peek(); next && next.word !== 'voxel' && !reader.accept('}'); next = reader.peek()) {
    words.push(next);
    reader.next();
  }
  const after = (key: string): Token | undefined => words.find((_, at) => words[at - 1]?.word === key);
  const name = after('filename')?.text;
  return name ? { name, spin: after('rotate')?.word === 'true' } : undefined;
}

/** The line that puts the model at `path` on a tile. */
export const extraVoxelLine = (tile: number, path: string, spin?: boolean): string =>
  `Voxel ${tile} { filename "${path}"${spin ? ' rotate TRUE' : ''} }`;
