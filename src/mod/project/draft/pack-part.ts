// What one port makes of some DEFs of a pack, in the terms of a project.

import { extensionOf, isBelow, joinPath, pathFrom } from '../../../core/paths.js';
import { ANIMATION_TYPES } from '../../../core/tile.js';
import { matchInShort, parseMatch } from '../../../core/tile-match.js';
import type { Def, DefStatement, DefVoxel } from '../../../formats/game/def-types.js';
import { PORT_FACTS, type Target } from '../../../ports/index.js';
import { tryReading } from '../../packs/bad-input.js';
import { readPackDef } from '../../packs/def-route.js';
import { locate, type Pack } from '../../packs/pack.js';
import { MOST_STEPS } from '../rules.js';
import { commentsIn, splitComments } from './pack-comments.js';
import type { Losses } from './pack-losses.js';
import { changesOf, changesTile, type Other, splitOthers } from './pack-order.js';
import type { Keys } from './text.js';

/** A model on one tile. */
export interface TileModel {
  tile: number;
  /** The model as the DEF calls it, and its place there. */
  name: string;
  file: string;
  line: number;
  /** The keys that a project needs for it, `source` among them. */
  keys: Keys;
  /** The comments above it. */
  comments: string[];
}

/** The main DEFs of a pack, or those of an add-on or an optional part. */
export interface Part {
  models: TileModel[];
  /** The DEFs without models, from the pack's top. */
  includes: string[];
  /** The other statements: those that must come before the models, and the rest. */
  earlyDefLines: string[];
  defLines: string[];
  /** Each `includeif`. */
  addOns: { grp: string; path: string }[];
  /** The comments at the head of a first DEF that only includes others, and those after the last model. */
  head: string[];
  tail: string[];
  /** The paths of the DEFs that it replaces, and of the files that it needs as they are. */
  replaced: string[];
  needed: string[];
}

const VOXEL_WORDS = ['voxel', 'definevoxel', 'definevoxeltiles'];
const DEFINES = ['define', '#define'];

/** Reads `entries` one after the other, as `target` does. */
export function readPart(entries: readonly string[], pack: Pack, target: Target, losses: Losses): Part {
  const reader = new PartReader(pack, target, losses);
  for (const path of entries) reader.readEntry(path);
  return reader.finish();
}

/** A part that says nothing. */
export function emptyPart(): Part {
  return {
    models: [],
    includes: [],
    earlyDefLines: [],
    defLines: [],
    addOns: [],
    head: [],
    tail: [],
    replaced: [],
    needed: [],
  };
}

class PartReader {
  private readonly part = emptyPart();
  /** What is not about models, in order, with the path of the DEF if it only includes one. A list of maphacks may stand anywhere. */
  private readonly others: (Other & { word: string; text: string; path?: string; isMapList: boolean })[] = [];
  /** The models of each tile. Several have different conditions. */
  private readonly byTile = new Map<number, TileModel[]>();
  /** The models that showed at the end of each DEF, of those that it and its includes bind. */
  private readonly modelsOfFile = new Map<string, TileModel[]>();
  private readonly hidden: { model: TileModel; by: TileModel }[] = [];
  private readonly pack: Pack;
  private readonly target: Target;
  private readonly losses: Losses;

  constructor(pack: Pack, target: Target, losses: Losses) {
    this.pack = pack;
    this.target = target;
    this.losses = losses;
  }

  readEntry(path: string): void {
    const def = tryReading(path, this.losses.findings, () => readPackDef(path, this.pack, this.target));
    if (!def) return;
    for (const finding of def.findings) this.losses.findings.push(finding);
    for (const { name, path, ...place } of def.includes) if (!path) this.losses.add('missing', name, place);
    this.readFile(def, path, true);
  }

  finish(): Part {
    const { part, pack, losses } = this;
    const hasUse = this.others.some(({ word }) => !DEFINES.includes(word));
    const others = this.others.filter(({ isMapList }) => hasUse && !isMapList);
    const { early, misplaced } = splitOthers(others, part.models);
    for (const { name, file, line } of misplaced) losses.add('reordered', name, { file, line });
    const rest = others.slice(early);
    const late = rest.filter(({ text }, at) => !this.animates(text, rest.slice(0, at)));
    // A build writes its includes last, so one that comes before another statement stays among those.
    const lastInOrder = late.findLastIndex(({ word, path }) => !path && word !== 'echo');
    const lines = late.filter(({ path }, at) => !path || at < lastInOrder);
    const included = this.others.filter((other) => other.isMapList || (late.includes(other) && !lines.includes(other)));
    for (const { model, by } of this.hidden) {
      const isShown = this.byTile.get(model.tile)?.some(({ keys }) => keys.source === model.keys.source);
      if (!isShown) losses.add('hidden', model.name, { file: by.file, line: by.line });
    }
    return {
      ...part,
      models: part.models.filter((model) => this.shows(model)),
      earlyDefLines: others.slice(0, early).map(({ text }) => text),
      defLines: lines.map(({ text }) => text),
      includes: included.map(({ path = '' }) => pathFrom(pack.root, path)),
    };
  }

  private shows(model: TileModel): boolean {
    return this.byTile.get(model.tile)?.includes(model) ?? false;
  }

  /** A DEF that is included again takes its tiles back. */
  private readAgain(file: string): void {
    const lost = this.modelsOfFile.get(file)?.filter((model) => !this.shows(model)) ?? [];
    for (const model of lost) this.bind({ ...model, comments: [] });
  }

  private readFile(def: Def, file: string, isEntry = false): void {
    const { part } = this;
    const statements = def.statements.get(file) ?? [];
    if (part.replaced.includes(file)) {
      this.readAgain(file);
      return;
    }
    part.replaced.push(file);
    const modelsBefore = part.models.length;
    const { headings, above, beside } = splitComments(statements);
    let [heading = []] = headings;
    // The first heading is for models only if one comes before the next.
    const ofFirstModel = headings[statements.findIndex(({ voxel }) => voxel)];
    if (!ofFirstModel || (ofFirstModel !== heading && ofFirstModel.length > 0))
      (isEntry ? part.head : part.tail).push(...heading);
    for (const [at, statement] of statements.entries()) {
      const { voxel, word } = statement;
      if (headings[at].length > 0) heading = headings[at];
      part.tail.push(...above[at]);
      if (voxel) {
        const note = [...commentsIn(statement.text), ...beside[at]].join(', ');
        this.addModel(voxel, { note: note || undefined, heading: heading.join('\n') || undefined });
        continue;
      }
      part.tail.push(...beside[at]);
      if (statement.text && !VOXEL_WORDS.includes(word)) this.addOther(def, statement);
    }
    this.modelsOfFile.set(
      file,
      part.models.slice(modelsBefore).filter((model) => this.shows(model)),
    );
  }

  private addOther(def: Def, statement: DefStatement): void {
    const { include, word, text } = statement;
    const { path, grp } = include ?? {};
    if (include && path === undefined) return;
    if (path && grp) this.part.addOns.push({ grp, path });
    else if (path && !standsAlone(def, path)) this.readFile(def, path);
    else {
      const below = path ? statementsBelow(def, path) : [statement];
      const texts = below.map((each) => each.text);
      // Raze moves what lies in filter/, so there the name that the pack uses is the only one that works.
      const fixed = path && !isBelow(path.toLowerCase(), joinPath(this.pack.root, 'filter').toLowerCase());
      this.others.push({
        word,
        text: text.replaceAll('\r', ''),
        path: fixed ? path : undefined,
        isMapList: !!fixed && below.every((each) => each.include || ['', 'mapinfo'].includes(each.word)),
        changes: below.flatMap(changesOf),
        modelsBefore: this.part.models.length,
      });
      this.part.needed.push(...[text, ...texts].flatMap((each) => this.filesNamedIn(each)));
    }
  }

  private addModel({ name, tiles, scale, spin, isOpaque, file, line }: DefVoxel, words: Keys): void {
    const { part, pack, losses } = this;
    const path = locate(pack, name);
    if (path === undefined || tiles.length === 0) {
      if (path === undefined) losses.add('missing', name, { file, line });
      if (words.note) part.tail.push(`${name}: ${words.note}`);
      if (words.heading) part.tail.push(...String(words.heading).split('\n'));
      return;
    }
    if (extensionOf(path) !== 'kvx') losses.add('converted', name, { file, line });
    const { hasConditions, hasNotrans } = PORT_FACTS[this.target].def ?? {};
    const look = { source: pathFrom(pack.root, path), 'draw-scale': scale, spin, notrans: hasNotrans && isOpaque };
    for (const { first, last, condition } of tiles) {
      const match = hasConditions && condition ? parseMatch(condition) : undefined;
      const keys: Keys = { 'if-match': match && matchInShort(match), ...look, ...words };
      for (let tile = first; tile <= last; tile++) {
        this.bind({ tile, name, file, line, keys: { ...keys }, comments: part.tail.splice(0) });
      }
    }
  }

  /** A model without a condition takes the tile from all before it. It inherits what was said of them. */
  private bind(model: TileModel): void {
    const condition = model.keys['if-match'];
    const rivals = this.byTile.get(model.tile) ?? [];
    const hidden = rivals.filter(({ keys }) => !condition || keys['if-match'] === condition);
    for (const rival of hidden) {
      const { name, keys, comments } = rival;
      const isSame = keys.source === model.keys.source;
      this.hidden.push({ model: rival, by: model });
      const isSaid = !keys.note || (isSame && keys.note === model.keys.note);
      model.comments.unshift(...comments, ...(isSaid ? [] : [`${name}: ${keys.note}`]));
    }
    this.byTile.set(model.tile, [...rivals.filter((rival) => !hidden.includes(rival)), model]);
    this.part.models.push(model);
  }

  /** Whether `text` is an `animtilerange` that the models on its first tile can say, which they then do. A new picture `before` it would end it. */
  private animates(text: string, before: readonly Other[]): boolean {
    const [, first, last, speed, code] = (/^animtilerange\s+(\d+)\s+(\d+)\s+(\d+)\s+([1-3])$/i.exec(text) ?? []).map(
      Number,
    );
    const [models, type] = [this.byTile.get(first), ANIMATION_TYPES[code]];
    const steps = type === 'backward' ? first - last : last - first;
    if (!models || steps <= 0 || steps > MOST_STEPS || speed > 15) return false;
    if (before.some((other) => changesTile(other, first))) return false;
    for (const { keys } of models) Object.assign(keys, { animate: type, 'animate-to': last, 'animation-speed': speed });
    return true;
  }

  private filesNamedIn(text: string): string[] {
    const words = text.match(/\/\/.*|"[^"]*"|[^\s"{}]+/g) ?? [];
    return words.flatMap(
      (word) => (/^(?!\/\/).*\.[a-z]/i.test(word) && locate(this.pack, word.replaceAll('"', ''))) || [],
    );
  }
}

/** Whether a DEF can go into a mod as it is: it says something, and neither it nor its includes bind a model. */
function standsAlone(def: Def, path: string): boolean {
  const statements = statementsBelow(def, path);
  const binds = statements.some(({ word, include }) => VOXEL_WORDS.includes(word) || include?.grp);
  return !binds && statements.some(({ text, include }) => text && !include);
}

function statementsBelow(def: Def, path: string): DefStatement[] {
  const files = new Set([path]);
  for (const file of files) {
    for (const { include } of def.statements.get(file) ?? []) if (include?.path) files.add(include.path);
  }
  return [...files].flatMap((file) => def.statements.get(file) ?? []);
}
