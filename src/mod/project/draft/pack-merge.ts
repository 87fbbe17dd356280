// One list from those of several ports, in which only their differences stand apart.

import { groupBy } from '../../../core/lists.js';
import { PORT_FACTS, type Target } from '../../../ports/index.js';
import type { PackGroup } from './pack-groups.js';
import type { Part, TileModel } from './pack-part.js';
import type { DraftModel, Keys } from './text.js';

/** The model that each port has on one tile. */
type Row = Map<Target, TileModel>;

/** The keys that are taken from the first port that has them: words, and what the others pay no heed to. */
const SHARED_KEYS = ['if-match', 'notrans', 'note', 'heading'];
/** The value that a key has when it is left out. */
const USUAL: Keys = { 'draw-scale': 1, spin: false };

/** A group's models, less the comments that are `said` already or that only repeat a heading or the group's `note`. */
export function mergedModels(group: PackGroup, said: Set<string>, note = ''): DraftModel[] {
  const rows = rowsOf(group).map((row) => {
    const [first, ...others] = row.values();
    for (const comment of first.comments) said.add(comment);
    return { first, others, keys: keysOf(row, group) };
  });
  const alike = groupBy(rows, ({ first, keys }) => JSON.stringify([keys, keys.animate && first.tile]));
  return [...alike.values()].map((same) => {
    const { source, ...keys } = same[0].keys;
    const further = same.flatMap(({ others }) => others.flatMap((model) => wordsOf(model, keys)));
    const comments = [...same.flatMap(({ first }) => first.comments), ...unsaid(further, said)];
    return {
      source: String(source),
      slots: same.map(({ first }) => first.tile),
      keys,
      comments: comments.filter((comment) => !`${keys.heading ?? ''} ${note}`.includes(comment)),
      list: JSON.stringify([group.name, same[0].first.file, keys.heading]),
    };
  });
}

/** Those of `comments` that are not among the `said`, which they join. */
export function unsaid(comments: readonly string[], said: Set<string>): string[] {
  return comments.filter((comment) => !said.has(comment) && said.add(comment));
}

function wordsOf({ comments, keys }: TileModel, merged: Keys): string[] {
  const own = ['heading', 'note'].filter((key) => keys[key] && keys[key] !== merged[key]);
  return [...comments, ...own.flatMap((key) => String(keys[key]).split('\n'))];
}

/** Models of one file are paired first, as a port with conditions may have several on a tile. */
function rowsOf({ parts }: PackGroup): Row[] {
  const rows: Row[] = [];
  const byTile = new Map<number, Row[]>();
  for (const [target, { models }] of parts) {
    for (const model of models) {
      const onTile = byTile.get(model.tile) ?? [];
      const open = onTile.filter((row) => !row.has(target));
      const sameFile = open.find((row) => [...row.values()].some(({ keys }) => keys.source === model.keys.source));
      const row: Row = sameFile ?? open[0] ?? new Map();
      if (row.size === 0) byTile.set(model.tile, [...onTile, row]);
      if (row.size === 0) rows.push(row);
      row.set(target, model);
    }
  }
  return rows;
}

function keysOf(row: Row, { name, keys: groupKeys, parts }: PackGroup): Keys {
  const models = [...row];
  const [shared, own]: Keys[] = [{}, {}];
  for (const key of new Set(models.flatMap(([, { keys }]) => Object.keys(keys)))) {
    const values = models.map(([, { keys }]) => keys[key]);
    if (SHARED_KEYS.includes(key)) {
      shared[key] = values.find(Boolean);
      continue;
    }
    // No table can take a key away again.
    const common = values.includes(undefined) ? undefined : commonest(values, USUAL[key]);
    if (common !== USUAL[key]) shared[key] = common;
    for (const [target, { keys }] of models) if (keys[key] !== common) own[`${target}.${key}`] = keys[key];
  }
  for (const target of parts.keys()) {
    const isLeftToPlayer = (groupKeys.filter ?? groupKeys.grp) && PORT_FACTS[target].def?.hasConditions;
    if (!row.has(target) && !isLeftToPlayer) own[`${target}.skip`] = true;
  }
  const { note, heading, ...look } = shared;
  const all = Object.entries({ ...look, ...own, group: name || undefined, heading, note });
  return Object.fromEntries(all.filter(([, value]) => value !== undefined));
}

/** Among equals it is the `usual` value, or else the first. */
function commonest(values: readonly unknown[], usual: unknown): unknown {
  const weightOf = (value: unknown): number =>
    2 * values.filter((other) => other === value).length + Number(value === usual);
  return values.toSorted((a, b) => weightOf(b) - weightOf(a))[0];
}

/** The statements and `includes`: what all ports start with, and the rest under each port's name. */
export function mergedExtras({ parts }: PackGroup): Keys {
  const keys: Keys = {};
  const lists = {
    'early-def-lines': (part: Part) => part.earlyDefLines,
    'def-lines': (part: Part) => part.defLines,
    includes: (part: Part) => part.includes,
  };
  for (const [key, listOf] of Object.entries(lists)) {
    const [first = [], ...others] = [...parts.values()].map(listOf);
    const differing = first.findIndex((item, at) => others.some((list) => list[at] !== item));
    const length = differing < 0 ? first.length : differing;
    if (length > 0) keys[key] = first.slice(0, length);
    for (const [target, part] of parts)
      if (listOf(part).length > length) keys[`${target}.${key}`] = listOf(part).slice(length);
  }
  return keys;
}
