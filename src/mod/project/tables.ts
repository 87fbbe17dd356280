// From the tables of the file to checked settings, with a mistake for each key or value that is wrong in itself.

import { type ErrorCode, VoxtoolError } from '../../core/errors.js';
import { suggest } from '../../core/suggest.js';
import { TARGETS } from '../../ports/index.js';
import { suggestValue } from '../../ports/suggest-value.js';
import { anyOf, type KeyRule, MODEL_KEYS, PROJECT_KEYS } from './keys.js';
import type { Layer, ModelEntry } from './project.js';
import type { KeyPath, Table, TomlFile } from './toml.js';

const TABLE_KEYS = ['model', 'defaults'];
const OWN_KEYS = ['source', 'tile', 'sprite'];

/** Words from DEFs and other tools, which no search for a near spelling would find. */
const SYNONYMS = new Map([
  ['rotate', 'spin'],
  ['file', 'source'],
  ['path', 'source'],
  ['mesh', 'source'],
  ['texture', 'skin'],
  ['voxel', 'model'],
]);

/** Reads a file's tables, and adds what is wrong with them to its mistakes. */
export class TableReader {
  private readonly file: TomlFile;

  constructor(file: TomlFile) {
    this.file = file;
  }

  /** Records a mistake at the line of a key. */
  report(path: KeyPath, code: ErrorCode, message: string, hint: string): void {
    this.file.mistakes.push(new VoxtoolError(code, message, { hint, line: this.file.lineOf(path) }));
  }

  /** The sound values at the top of the file, by their keys in camel case. */
  top(root: Table): Table {
    return this.values(root, [], PROJECT_KEYS, TABLE_KEYS).settings as Table;
  }

  /** Each `[[model]]`. */
  models(root: Table): ModelEntry[] {
    const { model = [] } = root;
    if (Array.isArray(model)) return model.map((table, index) => this.entry(table, ['model', index]));
    this.report(['model'], 'unsupported', 'a model needs double brackets', 'Start each model with a [[model]] line.');
    return [];
  }

  /** The `[defaults]`. */
  defaults(root: Table): ModelEntry {
    return this.entry(root.defaults ?? {}, ['defaults']);
  }

  private entry(value: unknown, path: KeyPath): ModelEntry {
    const table = this.table(value, path);
    const overrides = TARGETS.filter((target) => target in table).map((target) => [
      target,
      this.layer(this.table(table[target], [...path, target]), [...path, target], []),
    ]);
    return {
      ...this.layer(table, path, TARGETS),
      line: this.file.lineOf(path),
      overrides: Object.fromEntries(overrides),
    };
  }

  private table(value: unknown, path: KeyPath): Table {
    if (isTable(value)) return value;
    const name = path.filter((part) => typeof part === 'string').join('.');
    const header = name === 'model' ? '[[model]]' : `[${name}]`;
    this.report(path, 'unsupported', `${name} must be a table`, `Write ${header} on a line, with its keys below.`);
    return {};
  }

  private layer(table: Table, path: KeyPath, tables: readonly string[]): Layer {
    for (const key of path[0] === 'defaults' ? OWN_KEYS.filter((own) => own in table) : []) {
      this.report([...path, key], 'unsupported', `${key} cannot have a default`, 'Give it in each [[model]].');
      delete table[key];
    }
    return this.values(table, path, MODEL_KEYS, tables);
  }

  private values(table: Table, path: KeyPath, rules: Record<string, KeyRule>, tables: readonly string[]): Layer {
    const settings: Table = {};
    const lines: Record<string, number> = {};
    for (const [key, value] of Object.entries(table)) {
      if (tables.includes(key)) continue;
      const place = [...path, key];
      if (!Object.hasOwn(rules, key)) {
        const meant = meantKey(key, [...Object.keys(rules), ...tables]);
        // A misspelt key has been reported, and need not be missed as well.
        if (meant && !isTable(value)) lines[camelCase(meant)] ??= this.file.lineOf(place);
        this.report(place, 'unsupported', `unknown key "${key}"`, keyHint(key, meant, isTable(value), path));
        continue;
      }
      lines[camelCase(key)] = this.file.lineOf(place);
      const sound = rules[key].read(value);
      if (sound !== undefined) settings[camelCase(key)] = sound;
      else this.reportValue(place, value, rules[key]);
    }
    for (const key of OWN_KEYS) {
      if (this.file.mentions([...path, key]) && path[0] === 'model') lines[key] ??= this.file.lineOf([...path, key]);
    }
    return { settings, lines };
  }

  private reportValue(path: KeyPath, value: unknown, { expects, example, words = [] }: KeyRule): void {
    const key = path.at(-1);
    const stray = [value].flat().find((item) => typeof item === 'string' && !words.includes(item.toLowerCase()));
    const meant = typeof stray === 'string' ? suggestValue(stray, words) : undefined;
    const advice = example === undefined ? 'Correct it.' : `For example: ${key} = ${JSON.stringify(example)}`;
    const hint = meant ? `Did you mean "${meant}"?` : advice;
    const shown = typeof value === 'number' ? String(value) : JSON.stringify(value).slice(0, 60);
    this.report(path, 'unsupported', `${key} must be ${expects}, not ${shown}`, hint);
  }
}

function meantKey(key: string, known: readonly string[]): string | undefined {
  if (key in PROJECT_KEYS || key in MODEL_KEYS) return undefined;
  const synonym = SYNONYMS.get(key.toLowerCase());
  return synonym && known.includes(synonym) ? synonym : suggest(key, known);
}

function keyHint(key: string, meant: string | undefined, isHeader: boolean, path: KeyPath): string {
  if (meant) return `Did you mean "${meant}"?`;
  if (Object.hasOwn(PROJECT_KEYS, key)) return 'It belongs at the top of the file, above the first table.';
  if (Object.hasOwn(MODEL_KEYS, key)) return 'It belongs in a [[model]] or, for all of them, under [defaults].';
  if (isHeader) return `Overrides go under [model.TARGET], where the target is ${anyOf(TARGETS)}.`;
  return `The keys here are ${Object.keys(path.length === 0 ? PROJECT_KEYS : MODEL_KEYS).join(', ')}.`;
}

function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

const camelCase = (key: string): string => key.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
