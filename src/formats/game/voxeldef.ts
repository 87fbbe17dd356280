// GZDoom's VOXELDEF: `MEDIA STIM = "medkit" { scale = 0.5 spin = 70 }`.

import { type Finding, fault } from '../../core/finding.js';
import type { FileName } from './def-types.js';
import { encodingFindings, ZDOOM_TEXT } from './saved-text.js';
import { type Comment, quote, ScriptReader, type Token } from './script.js';

/** One model and the sprites that show it. */
export interface VoxelDefEntry extends FileName {
  /** In upper case: four letters for every frame of a sprite, or five for one frame. */
  sprites: string[];
  /** By name in lower case. A flag is `true`. */
  options: Record<string, number | true>;
}

/** A whole VOXELDEF. */
export interface VoxelDef {
  entries: VoxelDefEntry[];
  comments: Comment[];
  findings: Finding[];
}

const WHOLE = { pattern: /^-?(\d+|0x[\da-f]+)$/, needs: 'a whole number', example: '70' };
const ANY = { pattern: /^-?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?f?$/, needs: 'a number', example: '90' };
const POINT = {
  pattern: /^((\d+\.\d*|\.\d+)(e[+-]?\d+)?|\d+e[+-]?\d+)f?$/,
  needs: 'a positive number with a decimal point',
  example: '1.0',
};
const VALUES = new Map([
  ['scale', POINT],
  ...['spin', 'placedspin', 'droppedspin'].map((name) => [name, WHOLE] as const),
  ...['angleoffset', 'xoffset', 'yoffset', 'zoffset'].map((name) => [name, ANY] as const),
]);
const FLAGS = ['overridepalette', 'pitchfrommomentum', 'useactorpitch', 'useactorroll'];
const ENTRY_HINT = 'Write an entry as: MEDIA = "medkit" { scale = 1.0 }';

/** Reads a VOXELDEF. GZDoom will not start after most mistakes, but this goes on and reports every one. */
export function readVoxelDef(bytes: Uint8Array, file: string): VoxelDef {
  const findings: Finding[] = [];
  const reader = new ScriptReader(bytes, file, { findings, semicolons: 'outside-blocks' });
  findings.push(...encodingFindings(bytes, file, ZDOOM_TEXT));
  const entries: VoxelDefEntry[] = [];
  for (let first = reader.peek(); first; first = reader.peek()) {
    const entry = readEntry(reader, first);
    const open = reader.accept('{');
    const options = open ? readOptions(reader, open) : {};
    if (entry) entries.push({ ...entry, options });
    if (entry && !open) checkWordAfterName(reader);
  }
  return { entries, comments: reader.blockComments, findings };
}

function readEntry(reader: ScriptReader, first: Token): Omit<VoxelDefEntry, 'options'> | undefined {
  if (first.word === '#include') {
    reader.reject(first, 'a VOXELDEF cannot include files', 'Name the other file VOXELDEF.something instead.');
    reader.next();
    reader.next();
    return undefined;
  }
  const names: Token[] = [];
  for (let next = reader.peek(); next && !/^[={]$/.test(next.word); next = reader.peek()) {
    names.push(next);
    reader.next();
  }
  const model = reader.accept('=') && reader.peek()?.word !== '{' ? reader.next() : undefined;
  if (!model || names.length === 0) {
    reader.reject(first, model ? 'the entry names no sprite' : 'the entry lacks its = "model"', ENTRY_HINT);
    if (!model) return undefined;
  }
  if (model.word !== '') reader.reject(model, `the model's name ${quote(model)} has no quotes`, ENTRY_HINT);
  const sprites = names.filter((name) => isSprite(reader, name)).map(({ text }) => text.toUpperCase());
  return { file: model.file, line: model.line, name: model.text, sprites };
}

/** GZDoom looks for a "{" by the rules of C, and keeps what it has read for the next sprite: `VILE` of `VILE[`. */
function checkWordAfterName(reader: ScriptReader): void {
  const next = reader.peek();
  if (!next || !/^\w{4}[[\\\]]$/.test(next.word)) return;
  const message = `after an entry without braces, GZDoom takes ${quote(next)} for the whole sprite`;
  reader.reject(next, message, 'End the entry before it with {}.');
}

/** A sprite has 29 frames, which run from A past Z to `]`. */
function isSprite(reader: ScriptReader, name: Token): boolean {
  if (/^.{4}[A-\]]?$/.test(name.text.toUpperCase())) return true;
  const hint = 'Write the four letters of the sprite, and perhaps one for the frame, as in MEDIA.';
  reader.report(name, fault('error', 'sprite-name', `${quote(name)} is not the name of a sprite`, hint));
  return false;
}

function readOptions(reader: ScriptReader, open: Token): VoxelDefEntry['options'] {
  const options: VoxelDefEntry['options'] = {};
  while (!reader.accept('}')) {
    const key = reader.peek();
    const startsEntry = reader.peek(1)?.word === '=' && reader.peek(2)?.word === '' && !VALUES.has(key?.word ?? '');
    if (!key || startsEntry) {
      reader.rejectUnclosed(open);
      break;
    }
    reader.next();
    const value = readOption(reader, key);
    if (value === undefined) continue;
    // It sets both of the other spins.
    if (key.word === 'spin') for (const other of ['placedspin', 'droppedspin']) delete options[other];
    options[key.word] = value;
  }
  return options;
}

function readOption(reader: ScriptReader, key: Token): number | true | undefined {
  const hasEquals = reader.accept('=') !== undefined;
  const kind = VALUES.get(key.word);
  const hasValue = hasEquals ? reader.peek()?.word !== '}' : kind && ANY.pattern.test(reader.peek()?.word ?? '');
  const token = hasValue ? reader.next() : undefined;
  const text = token?.word === '-' ? `-${reader.next()?.word}` : (token?.word ?? '');
  if (FLAGS.includes(key.word)) {
    if (hasEquals) reader.reject(key, `${key.word} takes no value`, `Write just: ${key.word}`);
    return true;
  }
  if (!kind) return reportUnknown(reader, key);
  if (hasEquals && kind.pattern.test(text)) return readNumber(reader, key, text);
  const message = hasEquals ? `${key.word} needs ${kind.needs}, not ${quote({ text })}` : `${key.word} needs an "="`;
  const example = kind === POINT && /^\d+$/.test(text) ? `${text}.0` : kind.example;
  reader.reject(key, message, `Write it as: ${key.word} = ${example}`);
  return undefined;
}

/** As in C, a whole number with a leading zero is octal. */
function readNumber(reader: ScriptReader, key: Token, text: string): number | undefined {
  const digits = text.replace(/^-/, '').replace(/^0(?=[0-7]+$)/, '0o');
  const size = Number(digits.includes('x') ? digits : digits.replace(/f$/, ''));
  if (key.word !== 'scale' || size > 0) return text.startsWith('-') ? -size : size;
  reader.report(key, fault('error', 'bad-value', 'a model cannot be drawn at scale 0', 'Use a scale above 0.'));
  return undefined;
}

function reportUnknown(reader: ScriptReader, key: Token): undefined {
  const hint = reader.hintFor(key, [...VALUES.keys(), ...FLAGS]);
  if (/^[a-z_]\w*$/.test(key.word)) {
    reader.report(key, fault('warning', 'unknown-option', `a voxel has no option ${quote(key)}`, hint));
  } else reader.reject(key, `${quote(key)} stands where an option should`, hint);
  return undefined;
}
