// The parts of the panel that only tell: figures, the findings of `check`, and the palette.

import type { Finding } from '../../../core/finding.js';
import { groupDigits, plural, shortList } from '../../../core/text.js';
import { formatSize } from '../../../core/vec.js';
import { hexOf } from '../draw/indexed-colour.js';
import type { Host } from '../host.js';
import type { LoadedModel } from '../models.js';
import { section, terms } from '../shell/controls.js';
import { box, element, fill } from '../shell/dom.js';
import { findingItem } from '../shell/messages.js';
import { useName } from '../shell/search.js';
import { frameOf, type ModelState, type ModelStore, matchedOnShow, mipOf, type Subject } from './state.js';

/** More places than this are only counted. */
const USES_SHOWN = 2;

/** The model's name, measures and findings. */
export function factsSection({ page }: Host, store: ModelStore): HTMLElement {
  const [head, figures, findings] = [box(''), element('dl'), box('findings')];
  function update(): void {
    const { subject } = store.state;
    if (!subject) return;
    const { entry, model } = subject;
    fill(head, element('h1', { title: entry.folder }, entry.name), box('hint', subtitleOf(subject)));
    fill(findings, ...findingItems(model, page.state.findings?.byModel.get(entry.id) ?? []));
  }
  store.watch(['subject'], update);
  page.watch(['findings'], update);
  store.watch(['subject', 'frame', 'mip'], (state) => {
    const pairs = state.subject ? figuresOf(state.subject, state) : [];
    fill(figures, ...terms(pairs));
  });
  return element('section', { ariaLabel: 'Model' }, head, figures, findings);
}

/** What `check` finds in the model alone, what else it finds in it as a part of its pack, and the notes. */
function findingItems({ findings: own, notes }: LoadedModel, inPack: Finding[]): HTMLElement[] {
  const all = [...own, ...inPack.filter((found) => own.every(({ code }) => code !== found.code))];
  return [
    ...all.map(({ severity, message, hint }) => findingItem(severity, { message, hint })),
    ...notes.map((message) => findingItem('note', { message })),
    ...(all.length === 0 ? [findingItem('good', { message: 'check finds no fault' })] : []),
  ];
}

function subtitleOf({ entry: { uses }, model }: Subject): string {
  const places = shortList(uses.map(useName), USES_SHOWN);
  const scale = model.scale !== 1 && `scale ${model.scale}`;
  return [model.format, places, scale, uses[0]?.spin && 'spins'].filter(Boolean).join(' · ');
}

function figuresOf({ model: loaded }: Subject, state: ModelState): [string, string][] {
  const { mips, fileBytes } = frameOf(loaded, state);
  const level = mipOf(loaded, state);
  const { model, buffers } = mips[level];
  const saved = Math.floor(100 * (1 - buffers.quads / (buffers.faces || 1)));
  return [
    ['Size', formatSize(model.size) + (level > 0 ? ` in mip ${level}` : '')],
    ['Voxels', groupDigits(model.cells.length)],
    ['Quads', `${groupDigits(buffers.faces)} → ${groupDigits(buffers.quads)} (−${saved}%)`],
    ['File', fileBytes < 10_000 ? plural(fileBytes, 'byte') : `${groupDigits(Math.round(fileBytes / 1024))} KB`],
  ];
}

/** The 256 colours. Those that the model uses are large, and the one under the pointer is ringed. */
export function paletteSection(store: ModelStore): HTMLElement {
  const cells = Array.from({ length: 256 }, () => element('i'));
  const summary = box('hint');
  store.watch(['subject', 'comparison'], (state) => {
    if (!state.subject) return;
    const { palette, paletteName, frames } = matchedOnShow(state) ?? state.subject.model;
    const counts = new Uint32Array(256);
    for (const { mips } of frames) for (const index of mips[0].model.indexed.indices) counts[index]++;
    for (const [index, cell] of cells.entries()) {
      cell.style.background = hexOf(palette, index);
      cell.title = `Index ${index}, ${hexOf(palette, index)}: ${plural(counts[index], 'voxel')}`;
      cell.classList.toggle('used', counts[index] > 0);
    }
    fill(summary, `${paletteName}: ${counts.filter(Boolean).length} of 256 used`);
  });
  store.watch(['pointed'], (state) => {
    const { pointed } = state;
    const isListed = pointed?.figure === (matchedOnShow(state) ? 'matched' : 'model');
    for (const [index, cell] of cells.entries()) cell.classList.toggle('ringed', isListed && index === pointed?.index);
  });
  return section('Palette', box('palette', ...cells), summary);
}
