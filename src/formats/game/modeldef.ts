// GZDoom's MODELDEF: `Model Medikit { Path "models" Model 0 "kit.kvx" Skin 0 "kit.png" FrameIndex MEDI A 0 0 }`.

import { type Finding, fault, type Line } from '../../core/finding.js';
import type { FileName } from './def-types.js';
import { encodingFindings, ZDOOM_TEXT } from './saved-text.js';
import { type Comment, DECIMAL, INTEGER, quote, ScriptReader, type Token } from './script.js';

/** A file of an actor's block. Its whole path is `folder` and then `name`. */
export interface ModelFile extends FileName {
  /** What `Path` had set at that line, with its last slash. */
  folder: string;
}

/** A frame of a sprite that one actor shows as a model. */
interface ModelFrame extends Line {
  actor: string;
  /** Five characters in upper case. */
  sprite: string;
  model: ModelFile;
}

/** One file of a MODELDEF, without those that it includes. */
export interface ModelDef {
  models: ModelFile[];
  skins: ModelFile[];
  frames: ModelFrame[];
  includes: FileName[];
  comments: Comment[];
  findings: Finding[];
}

const flags = (words: string): [string, string][] => words.split(/\s+/).map((word) => [word, '']);

/** The values that follow each keyword: `i` for a whole number, `f` for any number and `s` for a name. */
const VALUES = new Map([
  ...Object.entries({ path: 's', model: 'is', animation: 'is', skin: 'is', surfaceskin: 'iis' }),
  ...Object.entries({ frame: 'ssis', frameindex: 'ssii', scale: 'fff', offset: 'fff', zoffset: 'f' }),
  ...Object.entries({ angleoffset: 'f', pitchoffset: 'f', rolloffset: 'f', viewmodelfov: 'f' }),
  ...Object.entries({ 'rotation-speed': 'f', 'rotation-vector': 'fff', 'rotation-center': 'fff' }),
  ...flags(`baseframe correctpixelstretch dontcullbackfaces forcecullbackfaces ignoretranslation inheritactorpitch
    inheritactorroll interpolatedoubledframes modelsareattachments nointerpolation noperpixellighting pitchfrommomentum
    rotating scaleweaponfov useactorpitch useactorroll userotationcenter`),
]);

const KINDS: Record<string, { pattern: RegExp; needs: string }> = {
  i: { pattern: INTEGER, needs: 'a whole number' },
  f: { pattern: DECIMAL, needs: 'a number' },
  s: { pattern: /^/, needs: 'a name' },
};

const BLOCK_HINT = 'Write a block as: Model Medikit { Path "models" Model 0 "kit.kvx" FrameIndex MEDI A 0 0 }';

/** Reads a MODELDEF. Like GZDoom it passes over any other word between the blocks. */
export function readModelDef(bytes: Uint8Array, file: string): ModelDef {
  const findings: Finding[] = [];
  const reader = new ScriptReader(bytes, file, { findings, semicolons: 'always' });
  const def: ModelDef = { models: [], skins: [], frames: [], includes: [], comments: reader.blockComments, findings };
  findings.push(...encodingFindings(bytes, file, ZDOOM_TEXT));
  for (let key = reader.next(); key; key = reader.next()) {
    if (key.word === 'model') readActor(reader, key, def);
    else if (key.word === '#include') {
      const [name] = readValues(reader, key, 's') ?? [];
      if (name !== undefined) def.includes.push({ file, line: key.line, name });
    }
  }
  return def;
}

function readActor(reader: ScriptReader, start: Token, def: ModelDef): void {
  const actor = reader.peek()?.word === '{' ? undefined : reader.next()?.text;
  const open = reader.accept('{');
  if (actor === undefined || !open) reader.reject(start, 'Model needs an actor and then a "{"', BLOCK_HINT);
  if (!open) return;
  const models = new Map<number, ModelFile>();
  let folder = '';
  while (!reader.accept('}')) {
    const key = reader.peek();
    if (!key || (key.word === 'model' && reader.peek(2)?.word === '{')) {
      reader.rejectUnclosed(open);
      return;
    }
    reader.next();
    const values = readStatement(reader, key);
    if (!values) continue;
    const named = { file: key.file, line: key.line, folder, name: values.at(-1)?.replaceAll('\\', '/') ?? '' };
    if (key.word === 'path') folder = named.name.replace(/(?<=[^/])$/, '/');
    else if (/^(model|animation)$/.test(key.word) && named.name) def.models.push(named);
    else if (/^(surface)?skin$/.test(key.word) && named.name) def.skins.push(named);
    if (key.word === 'model') models.set(Number(values[0]), named);
    else if (/^frame(index)?$/.test(key.word)) def.frames.push(...framesOf(key, values, actor ?? '', models));
  }
}

/** A frame number of -1 hides the model. */
function framesOf({ file, line }: Line, values: string[], actor: string, models: Map<number, ModelFile>): ModelFrame[] {
  const [sprite, letters, index, frame] = values;
  const model = models.get(Number(index));
  if (!model?.name || frame === '-1') return [];
  return [...letters].map((letter) => ({
    file,
    line,
    actor,
    model,
    sprite: (sprite.slice(0, 4) + letter).toUpperCase(),
  }));
}

/** The values after `key`, unless they or the keyword are wrong. The rest of its line is then passed over. */
function readStatement(reader: ScriptReader, key: Token): string[] | undefined {
  const kinds = VALUES.get(key.word);
  if (kinds === undefined) {
    const hint = reader.hintFor(key, [...VALUES.keys()], 'If it is a comment, start it with //.');
    reader.report(key, fault('warning', 'unknown-option', `a model has no option ${quote(key)}`, hint));
  }
  const values = kinds === undefined ? undefined : readValues(reader, key, kinds);
  const isLeftOver = (token?: Token): boolean =>
    token !== undefined && !token.startsLine && token.word !== '}' && !VALUES.has(token.word);
  while (!values && isLeftOver(reader.peek())) reader.next();
  return values;
}

function readValues(reader: ScriptReader, key: Token, kinds: string): string[] | undefined {
  const values: string[] = [];
  for (const kind of kinds) {
    const [token, { pattern, needs }] = [reader.peek(), KINDS[kind]];
    if (!token || token.word === '}' || !pattern.test(token.text)) {
      const form = [...kinds].map((each) => KINDS[each].needs).join(', ');
      reader.reject(key, `${key.text} needs ${needs}, not ${quote(token)}`, `Follow it with ${form}.`);
      return undefined;
    }
    values.push(token.text);
    reader.next();
  }
  return values;
}
