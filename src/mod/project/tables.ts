// From the tables of the file to checked settings, with a mistake for each key or value that is wrong in itself.

import { type ErrorCode, VoxtoolError } from '../../core/errors.js';
import { suggest } from '../../core/suggest.js';
import { TARGETS } from '../../ports/index.js';
import { suggestValue } from '../../ports/suggest-value.js';
import {
  anyOf,
  EXTRA_KEYS,
  GROUP_KEYS,
  GROUP_NAME,
  GROUP_TARGET_KEYS,
  type KeyRule,
  MODEL_KEYS,
  PROJECT_KEYS,
} from './keys.js';
import type { Layer, ModelEntry } from './project.js';
import type { KeyPath, Table, TomlFile } from './toml.js';

const TABLE_KEYS = ['model', 'defaults', 'list', 'group', ...TARGETS];
const OWN_KEYS = ['source', 'tile', 'sprite'];

/** Words from DEFs and other tools, which no search for a near spelling would find. */
const SYNONYMS = new Map([
  ['rotate', 'spin'],
  ['file', 'source'],
  ['path', 'source'],
  ['mesh', 'source'],
  ['texture', 'skin'],
  ['voxel', 'model'],
  ['comment', 'note'],
]);

/** The sound values of a table, by their keys in camel case, and the same of its tables for single targets. */
export interface Section {
  path: KeyPath;
  settings: Table;
  targets: Section[];
}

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

  /** The top of the file. */
  top(root: Table): Section {
    return this.section(root, [], PROJECT_KEYS, TABLE_KEYS);
  }

  /** Each `[group.NAME]`. */
  groups(root: Table): Section[] {
    const hint = 'Start a group with a line such as [group.trees], in letters, digits, "_" and "-".';
    const groups = isTable(root.group) ? root.group : { '': root.group };
    return Object.entries(root.group === undefined ? {} : groups).flatMap(([name, table]) => {
      if (isTable(table) && GROUP_NAME.test(name)) return this.section(table, ['group', name], GROUP_KEYS, TARGETS);
      this.report(['group', name], 'unsupported', 'a group needs a table with a plain name', hint);
      return [];
    });
  }

  /** Each `[[model]]` and each model of a `[[list]]`, in the order of the file. */
  models(root: Table): ModelEntry[] {
    const single = this.repeated(root, 'model').map((table, index) => this.entry(table, ['model', index]));
    const listed = this.repeated(root, 'list').flatMap((table, index) => this.list(table, ['list', index]));
    return [...single, ...listed].sort((a, b) => a.line - b.line);
  }

  /** The models of a file that may hold nothing else. */
  modelsAlone(root: Table): ModelEntry[] {
    for (const key of Object.keys(root).filter((key) => key !== 'model' && key !== 'list')) {
      const hint = 'It holds [[model]] and [[list]] tables. All else belongs in the project file.';
      this.report([key], 'unsupported', `a file of models cannot have "${key}"`, hint);
    }
    return this.models(root);
  }

  /** The `[defaults]`. */
  defaults(root: Table): ModelEntry {
    return this.entry(root.defaults ?? {}, ['defaults']);
  }

  private repeated(root: Table, key: string): unknown[] {
    const { [key]: tables = [] } = root;
    if (Array.isArray(tables)) return tables;
    this.report([key], 'unsupported', `a ${key} needs double brackets`, `Start each ${key} with a [[${key}]] line.`);
    return [];
  }

  private list(value: unknown, path: KeyPath): ModelEntry[] {
    const { models, ...shared } = this.table(value, path);
    const list = this.entry(shared, path);
    if (Array.isArray(models) && models.every(isTable)) {
      return models.map((table, index) => {
        const entry = this.entry(table, [...path, 'models', index]);
        // What is said of a shared source must tell which model it is about.
        return { ...entry, lines: { ...(list.lines.source && { source: entry.line }), ...entry.lines }, list };
      });
    }
    const hint = 'Write models = [{ source = "a.kvx", tile = 1 }] below it.';
    this.report([...path, 'models'], 'unsupported', 'a list needs its models, each in braces', hint);
    return [];
  }

  private section(table: Table, path: KeyPath, rules: Record<string, KeyRule>, tables: readonly string[]): Section {
    const targetRules = rules === GROUP_KEYS ? GROUP_TARGET_KEYS : EXTRA_KEYS;
    const targets = TARGETS.filter((target) => target in table && tables.includes(target)).map((target) =>
      this.section(this.table(table[target], [...path, target]), [...path, target], targetRules, []),
    );
    return { path, settings: this.values(table, path, rules, tables).settings as Table, targets };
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
    const isShared = path[0] !== 'model' && !path.includes('models');
    // The models of a list may be the clips of one figure.
    const own = OWN_KEYS.filter((key) => key in table && !(key === 'source' && path[0] === 'list'));
    for (const key of isShared ? own : []) {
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
        this.report(place, 'unsupported', `unknown key "${key}"`, keyHint(key, meant, isTable(value), rules));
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

function keyHint(key: string, meant: string | undefined, isHeader: boolean, rules: Record<string, KeyRule>): string {
  if (meant) return `Did you mean "${meant}"?`;
  if (Object.hasOwn(PROJECT_KEYS, key)) return 'It belongs at the top of the file, above the first table.';
  if (Object.hasOwn(MODEL_KEYS, key)) return 'It belongs in a [[model]] or, for all of them, under [defaults].';
  if (isHeader) return `Overrides go under [model.TARGET], where the target is ${anyOf(TARGETS)}.`;
  return `The keys here are ${Object.keys(rules).join(', ')}.`;
}

function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

const camelCase = (key: string): string => key.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
