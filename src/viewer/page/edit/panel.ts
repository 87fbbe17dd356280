// The Edit tab's side panel: the file, the colours and the view.

import { sizeOf } from '../../../core/box.js';
import { AXES, formatSize } from '../../../core/vec.js';
import { NEW_MODEL } from '../../shared/edit.js';
import { hexOf } from '../draw/indexed-colour.js';
import type { Host } from '../host.js';
import {
  bind,
  button,
  buttonGroup,
  choice,
  historyButtons,
  menu,
  row,
  section,
  setOptions,
  slider,
  toggle,
} from '../shell/controls.js';
import { box, element, fill } from '../shell/dom.js';
import type { EditDocument } from './document.js';
import type { Parts } from './keys.js';
import type { EditStore } from './state.js';

/** The width of a colour in the palette, in pixels. */
const [USUAL_STEP, WIDEST_STEP] = [14, 32];

const TILE_PLACES = [
  ['off', 'Off'],
  ['behind', 'Behind', 'Stand the tile behind the model, to trace it (P)'],
  ['over', 'Over', 'Lay the tile over the model, to compare them (P)'],
] as const;

/** The model's name and size, and the buttons that undo, save and begin. */
export function fileSection({ store, editor, files }: Parts): HTMLElement {
  const head = box('');
  const [undo, redo] = historyButtons(editor);
  const save = Object.assign(
    button('Save', 'Write a KVX with five fresh mips (Ctrl+S)', () => files.save()),
    { className: 'primary' },
  );
  const discard = button('Discard', 'Drop the unsaved changes', () => files.discard());
  const needsDocument = [
    button('Trim', 'Shrink the grid to the voxels', () => editor.trim()),
    button('Download', 'Have the browser save the KVX among its downloads', () => files.download()),
  ];
  const begin = button('New', 'Begin a model from nothing', () => void files.begin());

  store.watch(['revision', 'document'], ({ document }) => {
    undo.disabled = !document?.history.steps.undo.length;
    redo.disabled = !document?.history.steps.redo.length;
    save.disabled = !(document?.isUnsaved || document?.file.copy);
    discard.disabled = !(document?.isUnsaved || document?.id === NEW_MODEL);
    for (const control of needsDocument) control.disabled = !document;
    fill(save, document?.file.copy ? 'Save as…' : 'Save');
    fill(head, document && element('h1', {}, document.file.name), document && box('hint', subtitleOf(document)));
  });
  const rows = [box('row', undo, redo, save), box('row lesser', begin, ...needsDocument, discard)];
  return element('section', { ariaLabel: 'File' }, head, ...rows);
}

function subtitleOf({ buffer, isUnsaved, source, file }: EditDocument): string {
  const frame = file.copy && source.frame > 0 && `frame ${source.frame + 1}`;
  return [formatSize(sizeOf(buffer.box)), frame, isUnsaved && 'not saved'].filter(Boolean).join(' · ');
}

/** The palette by ramps. Fullbrights have a dot, and the colour under the pointer a thin ring. */
export function paletteSection({ page }: Host, store: EditStore): HTMLElement {
  const [chosen, words, ramps, legend] = [box('swatch'), box(''), box('ramps'), box('hint')];
  const swatches = new Map<number, HTMLElement>();
  store.watch(['document'], ({ document }) => {
    if (!document) return;
    const { palette, paletteName, ramps: found } = document.source;
    const swatchOf = (index: number): HTMLElement => {
      const glows = found.fullbrights.includes(index);
      const swatch = button('', `Index ${index}${glows ? ', a fullbright' : ''}`, () => choose(store, index));
      Object.assign(swatch, { ariaLabel: `Index ${index}`, className: glows ? 'glows' : '', tabIndex: -1 });
      swatch.style.background = hexOf(palette, index);
      swatches.set(index, swatch);
      return swatch;
    };
    fill(ramps, ...found.rows.map((indices) => rampOf(indices.map(swatchOf))));
    const glowing = found.fullbrights.length > 0 ? 'Dotted colours glow in the dark.' : 'No fullbrights are known.';
    fill(legend, `${paletteName} palette. ${glowing}`);
  });
  store.watch(['document', 'index'], ({ document, index }) => {
    if (!document) return;
    const { palette, ramps: found } = document.source;
    for (const [own, swatch] of swatches) swatch.ariaCurrent = own === index ? 'true' : null;
    chosen.style.background = hexOf(palette, index);
    fill(words, `Index ${index} · ${hexOf(palette, index)}`, found.fullbrights.includes(index) && ' · fullbright');
  });
  store.watch(['cursor'], ({ cursor }) => {
    ramps.querySelector('.ringed')?.classList.remove('ringed');
    if (cursor) swatches.get(cursor.index)?.classList.add('ringed');
  });
  return element(
    'section',
    { ariaLabel: 'Palette' },
    box('chosen', chosen, box('', words, legend)),
    ramps,
    paletteRow(page, store),
  );
}

/** A mesh's own palette has only the colours of its skin. Until the first edit, it can be given another. */
function paletteRow(page: Host['page'], store: EditStore): HTMLElement {
  const palettes = menu<string>('Match to', [], {
    set: (id) => store.set({ paletteById: { ...store.state.paletteById, [store.state.document?.id ?? '']: id } }),
    watch: () => {},
  });
  const line = Object.assign(row('Match to', palettes), { title: 'Drop a PALETTE.DAT on the page to have it here' });
  const update = (): void => {
    const { document, paletteById } = store.state;
    const known = page.state.catalogue.palettes.map(({ id, name }) => [id, name] as const);
    line.hidden = !document?.source.isPaletteFree || document.isUnsaved;
    if (document) setOptions(palettes, [['', 'No other palette'], ...known], paletteById[document.id] ?? '');
  };
  store.watch(['revision'], update);
  page.watch(['catalogue'], update);
  return line;
}

/** Whoever chooses a colour wants a tool that uses one. */
function choose(store: EditStore, index: number): void {
  const { tool, bared } = store.state;
  const usesIt = ['add', 'fill', 'select'].includes(tool) || (tool === 'erase' && bared === 'chosen');
  store.set({ index, tool: usesIt ? tool : 'paint' });
}

/** Short ramps share a line, and long ones have narrower steps. */
function rampOf(swatches: HTMLElement[]): HTMLElement {
  const ramp = box('ramp', ...swatches);
  const { length } = swatches;
  Object.assign(ramp.style, { flex: `${length} 1 ${length * USUAL_STEP}px`, maxWidth: `${length * WIDEST_STEP}px` });
  return ramp;
}

/** The slice, the tile and the aids to seeing. */
export function viewSection({ store, editor, looking }: Parts): HTMLElement {
  const cuts = AXES.map((name, axis) => [axis, name.toUpperCase(), `Cut the view across ${name} (S)`] as const);
  const axes = choice<number | undefined>('Slice', [[undefined, 'Off'], ...cuts], {
    set: (axis) => editor.cut(axis, looking.gaze()),
    watch: (show) => store.watch(['slice'], ({ slice }) => show(slice?.axis)),
  });
  const layer = slider('Layer', 0, { set: (value) => editor.moveCut(value), watch: () => {} });
  const number = element('output');
  const layerRow = row('Layer', layer, number);
  store.watch(['slice', 'revision'], ({ slice, document }) => {
    layerRow.hidden = !slice;
    if (!slice || !document) return;
    const [first, end] = [document.buffer.box.min[slice.axis], document.buffer.box.max[slice.axis]];
    Object.assign(layer, { min: first, max: end - 1, value: slice.layer });
    fill(number, String(slice.layer - first));
  });
  const aids = buttonGroup(
    'Aids',
    toggle('Relief', 'Shade the sides, which the game does not, to see the shape (V)', bind(store, 'hasRelief')),
    toggle('Edges', 'Draw a line round each voxel (K)', bind(store, 'hasEdges')),
    toggle('Cubes', 'Draw true cubes. Build draws a voxel 4/5 as wide as it is tall (C)', bind(store, 'hasCubes')),
  );
  return section(
    'View',
    row('Slice', axes),
    layerRow,
    row('Tile', choice('Tile', TILE_PLACES, bind(store, 'tile'))),
    row('Aids', aids),
  );
}
