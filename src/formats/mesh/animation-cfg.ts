import { forEachLine, textOf } from './lines.js';
import { findBeside } from './skin-search.js';
import type { Animation, MeshContext } from './source.js';

/** A player's rows mean these, in this order. The first six move the whole body, the next seven the torso. */
const PLAYER_ROWS = [
  ...['death1', 'dead1', 'death2', 'dead2', 'death3', 'dead3'],
  ...['gesture', 'attack', 'attack2', 'drop', 'raise', 'stand', 'stand2'],
  ...['walkcr', 'walk', 'run', 'back', 'swim', 'jump', 'land', 'jumpb', 'landb', 'idle', 'idlecr', 'turn'],
];

/** A player's animations by what they move, numbered as `animation.cfg` numbers them. */
interface PlayerAnimations {
  both: Animation[];
  torso: Animation[];
  legs: Animation[];
  /** `lower.md3` lacks the torso's frames, so the legs' frames lie this much earlier in it. */
  legOffset: number;
}

/** The rows of the `animation.cfg` beside a model: first frame, count, looping frames, rate, and a name in a comment. */
export function readAnimationRows(context: MeshContext): Animation[] {
  const path = findBeside('animation.cfg', context);
  if (path === undefined) return [];
  const rows: Animation[] = [];
  forEachLine(textOf(context.lookup.read(path)), (line) => {
    const row = /^(\d+)\s+-?(\d+)\s+-?\d+\s+(\d[\d.]*)(?:\s*\/\/\s*(\w+))?/.exec(line);
    if (!row) return;
    const name = row[4]?.toLowerCase() ?? `animation${rows.length + 1}`;
    rows.push({ name, first: Number(row[1]), count: Number(row[2]), rate: Number.parseFloat(row[3]) });
  });
  return rows;
}

/** Reads rows as a player's, if they reach as far as the legs. As in the game, their order counts and not their names. */
export function asPlayerAnimations(rows: Animation[]): PlayerAnimations | undefined {
  const named = rows.slice(0, PLAYER_ROWS.length).map((row, place) => ({ ...row, name: PLAYER_ROWS[place] }));
  const [both, torso, legs] = [named.slice(0, 6), named.slice(6, 13), named.slice(13)];
  return legs.length > 0 ? { both, torso, legs, legOffset: legs[0].first - torso[0].first } : undefined;
}

/** The animations, cut to a model with `frameCount` frames. */
export function withinFrames(animations: Animation[], frameCount: number): Animation[] {
  return animations
    .map((animation) => ({ ...animation, count: Math.min(animation.count, frameCount - animation.first) }))
    .filter(({ first, count }) => first >= 0 && count > 0);
}
