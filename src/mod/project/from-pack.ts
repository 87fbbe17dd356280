// The models of a new project, from the scripts of a pack that exists.

import { findFile } from '../../core/find-files.js';
import type { FileLookup } from '../../core/lookup.js';
import { baseName, joinPath, pathFrom } from '../../core/paths.js';
import { decodeText } from '../../core/text.js';
import { readDef } from '../../formats/game/def.js';
import type { Game } from '../../ports/games.js';
import { PORT_FACTS, TARGETS } from '../../ports/index.js';
import { MODELDEF } from '../packs/entries.js';
import { type Binding, type ModBindings, readBindings } from '../packs/index.js';
import { isDefName } from '../packs/sources.js';
import type { DraftModel } from './draft.js';
import { lostBindings, lostFilters, lostFromOwnDef, lostOptions, type PackNote } from './pack-losses.js';
import { framesOfSprite, type Slot } from './slots.js';

/** What a pack holds, and what a project cannot take over. */
export interface PackContents {
  /** The folder from which its names count. */
  root: string;
  game?: Game;
  models: DraftModel[];
  /** Its DEFs that have nothing to do with voxels, and the files that those name, from the root. */
  includes: string[];
  extraFiles: string[];
  notes: PackNote[];
}

const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//g;
const VOXEL_STATEMENT = /\bvoxel\s+("[^"]*"|\S+)\s*\{([^{}]|\{[^{}]*\})*\}|\b(definevoxel|definevoxeltiles)\s.*/gi;
const INCLUDE = /#?\binclude\s+("[^"]*"|\S+)/gi;
const DEFINE = /#?\bdefine\s+\S+\s+\S+/gi;

/** Reads a DEF, SWVOXFIL.TXT or VOXELDEF, or the folder or archive that has one. There is nothing if it has none. */
export function readPack(source: string, lookup: FileLookup): PackContents | undefined {
  const all = TARGETS.filter((target) => PORT_FACTS[target].packaging !== 'patch').map((target) => ({
    target,
    ...readBindings(source, lookup, { target }),
  }));
  const readings = all.filter(({ entries }) =>
    entries.some((path) => path === source || !MODELDEF.test(baseName(path))),
  );
  const mod = readings.find(({ bindings }) => bindings.length > 0) ?? readings[0];
  if (!mod) return undefined;

  const { root, game, findings } = mod;
  const bindings = mod.bindings.filter(({ route, path, isStock }) => route !== 'modeldef' && (path || !isStock));
  const notes: PackNote[] = findings.filter(({ severity }) => severity === 'error');
  const includes = otherDefs(mod, lookup, notes);
  // A tile that the pack made for itself is no longer there to fall back on, unless its DEF is included.
  const lostTiles = new Set(mod.tiles.filter(({ file }) => !includes.includes(file)).map(({ tile }) => tile));
  const models = modelsOf(bindings, lostTiles, notes);
  const withOwnDef = all.filter(
    ({ target, entries }) => PORT_FACTS[target].def?.suffix && entries[0] !== mod.entries[0],
  );
  return {
    root,
    game,
    models,
    includes: includes.map((path) => pathFrom(root, path)),
    extraFiles: [...new Set(includes.flatMap((path) => filesNamedIn(path, root, lookup)))],
    notes: [
      ...notes,
      ...lostOptions(bindings),
      ...lostBindings(mod),
      ...lostFilters(mod, lookup),
      ...(mod === all[0] ? withOwnDef.flatMap((other) => lostFromOwnDef(mod, other)) : []),
    ],
  };
}

/** One model for each file and way of drawing it. A note tells of each binding that is left out or changed. */
function modelsOf(bindings: readonly Binding[], lostTiles: Set<number>, notes: PackNote[]): DraftModel[] {
  const models = new Map<string, DraftModel>();
  const taken = new Set<Slot>();
  for (const binding of bindings.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    const { path, name, tile, sprite = '', scale, spin, condition, file, line } = binding;
    const wanted = tile === undefined ? framesOfSprite(sprite) : [tile];
    const free = wanted.filter((slot) => !taken.has(slot));
    const isLeftOut = path === undefined || free.length === 0;
    if (path === undefined) notes.push({ message: `"${name}" is missing, so it is left out`, file, line });
    else if (condition) {
      const message = `a project has no ifmatch, so "${name}" ${isLeftOut ? 'is left out' : 'always applies'}`;
      notes.push({ message, file, line });
    }
    if (isLeftOut) continue;
    for (const slot of free) taken.add(slot);
    const fallback = tile !== undefined && lostTiles.has(tile);
    const key = JSON.stringify([path, scale, spin, fallback]);
    const model = models.get(key) ?? { source: path, slots: [], drawScale: scale, spin, fallback };
    model.slots.push(...(tile === undefined && free.length === wanted.length ? [sprite] : free));
    models.set(key, model);
  }
  return [...models.values()];
}

/** Bindings take their slots in this order: those that always hold, and one frame before a whole sprite. */
const rankOf = ({ condition, sprite }: Binding): number => Number(condition !== undefined || sprite?.length === 4);

/** The DEFs that bind no voxels, such as a list of map hacks. A note tells of other statements, which are lost. */
function otherDefs({ entries, root }: ModBindings, lookup: FileLookup, notes: PackNote[]): string[] {
  const locate = (name: string): string | undefined => findFile(joinPath(root, name), lookup);
  const defs = entries.filter(isDefName);
  const paths = new Set(defs.flatMap((path) => readDef(path, lookup, { locate }).files));
  return [...paths].filter((file) => {
    const text = statementsIn(file, lookup);
    const rest = text.replace(VOXEL_STATEMENT, '').replace(INCLUDE, '');
    if (rest === text) return rest.trim() !== '';
    const word = /\w+/.exec(rest.replace(DEFINE, ''))?.[0];
    const message = `only its voxels move over: put "${word}" and the rest in a DEF of their own, and name that in includes`;
    if (word) notes.push({ message, file });
    return false;
  });
}

function filesNamedIn(def: string, root: string, lookup: FileLookup): string[] {
  const words = statementsIn(def, lookup).match(/"[^"]*"|[^\s"{}]+/g) ?? [];
  return words.flatMap((word) => {
    const name = word.replaceAll('"', '');
    const path = baseName(name).includes('.') ? findFile(joinPath(root, name), lookup) : undefined;
    return path === undefined ? [] : pathFrom(root, path);
  });
}

const statementsIn = (def: string, lookup: FileLookup): string => decodeText(lookup.read(def)).replace(COMMENT, ' ');
