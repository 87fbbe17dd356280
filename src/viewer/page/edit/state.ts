// The Edit tab's state. The cells are in the document, and `revision` tells that they have changed.

import { withSpan } from '../../../core/box.js';
import type { Remark } from '../../../core/errors.js';
import type { Box, Vec3 } from '../../../core/vec.js';
import type { Dab, Effect, Mirrors } from '../../../voxel/edit/brush.js';
import type { Brush, Slice } from '../../../voxel/edit/stroke.js';
import type { Store } from '../store.js';
import type { EditDocument } from './document.js';

/** Each tool's name, its keys, and what it does. The second keys are MagicaVoxel's. */
export const TOOLS = {
  paint: { label: 'Paint', keys: 'bg', hint: 'Drag over the model to colour it' },
  add: { label: 'Add', keys: 'at', hint: 'Drag over the model or the floor to build on it' },
  erase: { label: 'Erase', keys: 'er', hint: 'Drag over the model to take voxels away' },
  fill: { label: 'Fill', keys: 'f', hint: 'Click a patch to give it the chosen colour' },
  pick: { label: 'Pick', keys: 'i', hint: 'Click a voxel or the tile to take its colour' },
  lighten: { label: 'Lighten', keys: 'l', hint: 'Each stroke takes a colour one step up its ramp' },
  darken: { label: 'Darken', keys: 'd', hint: 'Each stroke takes a colour one step down its ramp' },
  select: { label: 'Select', keys: 'mn', hint: 'Drag out a box. Drag it, or press the arrows, to move it' },
} as const;

/** A tool by name. */
export type Tool = keyof typeof TOOLS;

/** In voxels. */
export const LARGEST_BRUSH = 32;

/** What is under the pointer. */
export interface Cursor {
  cell: Vec3;
  /** The index there, or air. */
  index: number;
  /** What the tool would cover. */
  dabs: Dab[];
}

/** All that decides what the Edit tab shows and what its tools do. */
export interface EditState {
  document?: EditDocument;
  /** Why there is no document. */
  problem?: Remark;
  /** It rises when the document's cells, selection or file change. */
  revision: number;
  /** The ids of the palettes to which models that had no game's are matched. */
  paletteById: Readonly<Record<string, string | undefined>>;
  tool: Tool;
  shape: Brush['shape'];
  size: number;
  /** The colour that is painted with. */
  index: number;
  mirrors: Mirrors;
  /** The colour of the interior that erasing lays bare. */
  bared: 'nearest' | 'darker' | 'chosen';
  /** Whether a fill takes the colour's whole ramp, and whether also where it does not touch. */
  fillsRamp: boolean;
  fillsEverywhere: boolean;
  selectsThrough: boolean;
  cursor?: Cursor;
  slice?: Slice;
  tile: 'off' | 'behind' | 'over';
  hasRelief: boolean;
  hasEdges: boolean;
  hasCubes: boolean;
  isOrthographic: boolean;
  showsHelp: boolean;
}

/** The store of the Edit tab. */
export type EditStore = Store<EditState>;

/** Tells the store that the document's cells, selection or file have changed, with any other `changes`. */
export function revise(store: EditStore, changes?: Partial<EditState>): void {
  store.set({ ...changes, revision: store.state.revision + 1 });
}

/** The model as the game shows it, and a fine brush. */
export const FIRST_STATE: EditState = {
  revision: 0,
  paletteById: {},
  tool: 'paint',
  shape: 'ball',
  size: 1,
  index: 0,
  mirrors: [undefined, undefined, undefined],
  bared: 'nearest',
  fillsRamp: false,
  fillsEverywhere: false,
  selectsThrough: false,
  tile: 'off',
  hasRelief: false,
  hasEdges: false,
  hasCubes: false,
  isOrthographic: false,
  showsHelp: false,
};

/** Whether a tool has a shape and a size. */
export const isBrush = (tool: Tool): boolean => !['fill', 'pick', 'select'].includes(tool);

/** The brush that the controls make. A tool that is none aims as one that paints a single voxel. */
export function brushOf(state: EditState, document: EditDocument): Brush {
  const { tool, shape, size, index, mirrors, slice } = state;
  const { lighter, darker } = document.source.ramps;
  const chosen = new Uint8Array(256).fill(index);
  const inside = { nearest: undefined, darker: darker.map((step) => darker[darker[step]]), chosen };
  const effects: Partial<Record<Tool, Effect>> = {
    add: { kind: 'add', index },
    erase: { kind: 'erase', table: inside[state.bared] },
    lighten: { kind: 'recolour', table: lighter },
    darken: { kind: 'recolour', table: darker },
  };
  const effect = effects[tool] ?? { kind: 'recolour', table: chosen };
  if (!isBrush(tool)) return { effect, shape: 'cube', size: 1, mirrors: tool === 'fill' ? mirrors : [], slice };
  return { effect, shape, size, mirrors, slice, floor: document.buffer.box.max[2], ground: groundOf(state, document) };
}

/** Over a tile, voxels go into the upright layer through the pivot. Otherwise they go onto the floor of the grid. */
function groundOf(state: EditState, document: EditDocument): Brush['ground'] {
  const { box } = document.buffer;
  if (state.tile === 'off') return { axis: 2, layer: box.max[2] - 1, within: box };
  const layer = Math.floor(document.source.model.pivot[1]);
  return { axis: 1, layer, within: withSpan(tileBox(document), 1, layer, layer + 1) };
}

/** Where the tile is: flat against the back of the grid. Its corners may lie within cells. */
export function tileBox({ source, buffer }: EditDocument): Box {
  const { picture, left, top, scale } = source.tile;
  const back = buffer.box.min[1];
  return { min: [left, back, top], max: [left + picture.width / scale, back, top + picture.height / scale] };
}
