// The Convert panel's rows for a model that is sculpted from one picture.

import { HEEDED_BY, SHAPE_OPTIONS, type Shape } from '../../../operations/sculpt/options.js';
import { DEFAULT_DEPTH } from '../../../voxel/sculpt/extrude.js';
import type { Back } from '../../../voxel/sculpt/relief.js';
import { type Binding, choice, row } from '../shell/controls.js';
import { numberRow } from './number-row.js';
import { type Changes, changesOnShow, type ModelState, type ModelStore, modelInEdit } from './state.js';

const SHAPES = [
  ['extrude', 'Extrude', 'A slab, for signs and switches'],
  ['inflate', 'Inflate', 'Rounded, for bones and bushes'],
  ['lathe', 'Lathe', 'Turned about its axis, for bottles and barrels'],
] as const;

const BACKS = [
  ['mirror', 'Mirror', 'The back is the mirror image of the front'],
  ['copy', 'Copy', 'Lettering reads from behind too'],
] as const;

const TILTS = [
  [undefined, 'Auto', 'Tell from its bottom how far from above it was drawn'],
  ...[0, 10, 20, 30].map((degrees) => [degrees, `${degrees}°`, `It was drawn from ${degrees}° above`] as const),
] as const;

/** The sliders end where use does. More can be typed. */
const SLIDER_ENDS = { depth: 64, bevel: 8 };

type ShapeValues = Pick<Changes, 'tilt'> & Required<Pick<Changes, 'shape' | 'depth' | 'bevel' | 'back'>>;

/** The choice of shape, and the options of the one that is chosen. */
export function shapeRows(store: ModelStore, change: (changes: Changes) => void): HTMLElement[] {
  const bound = <Key extends keyof ShapeValues>(key: Key): Binding<ShapeValues[Key]> => ({
    // A slab's depth would flatten a round shape.
    set: (value) => change({ [key]: value, ...(key === 'shape' && { depth: undefined }) }),
    watch: (show) => store.watch(['subject', 'changesById'], (state) => show(valuesOf(state)[key])),
  });
  const numberOf = (key: 'depth' | 'bevel', label: string): HTMLElement => {
    const { describe: tip, type } = SHAPE_OPTIONS[key];
    const { line, slider } = numberRow({ label, tip, type, step: 1 }, bound(key));
    slider.max = String(SLIDER_ENDS[key]);
    return line;
  };
  const shapes = row('Shape', choice<Shape>('Shape', SHAPES, bound('shape')));
  const rows = {
    depth: numberOf('depth', 'Depth'),
    bevel: numberOf('bevel', 'Bevel'),
    back: row('Back', choice<Back>('Back', BACKS, bound('back'))),
    tilt: row('Tilt', choice<number | undefined>('Tilt', TILTS, bound('tilt'))),
  };
  store.watch(['subject', 'changesById'], (state) => {
    shapes.hidden = state.subject?.model.picture?.views !== 1;
    for (const key of ['depth', 'bevel', 'back', 'tilt'] as const) {
      rows[key].hidden = shapes.hidden || !HEEDED_BY[key].includes(valuesOf(state).shape);
    }
  });
  return [shapes, ...Object.values(rows)];
}

function valuesOf(state: ModelState): ShapeValues {
  const { subject } = state;
  const {
    shape = 'inflate',
    depth,
    bevel = 0,
    back = 'mirror',
    tilt,
  } = { ...subject?.model.tuning, ...changesOnShow(state) };
  const ownDepth = subject && shape === 'inflate' ? modelInEdit(subject).size[1] : DEFAULT_DEPTH;
  return { shape, depth: depth ?? ownDepth, bevel, back, tilt };
}
