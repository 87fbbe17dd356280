// The World tab's part of the side panel.

import { groupDigits } from '../../../core/text.js';
import { formatSize } from '../../../core/vec.js';
import type { Plan } from '../../../voxel/world/stream.js';
import { section, terms } from '../shell/controls.js';
import { box, element, fill } from '../shell/dom.js';
import { findingItem } from '../shell/messages.js';
import { CHUNK_BUDGET } from './loader.js';
import type { Figure } from './scene.js';
import type { WorldStore } from './state.js';

const KEYS = [
  ['Look', 'Drag, or click for the mouse'],
  ['Fly', 'W A S D, or the arrows'],
  ['Height', 'E up, Q down'],
  ['Faster', 'Shift'],
  ['Speed', 'The wheel'],
];

/** The panel, and a function that shows in it how the last picture was made. */
export function worldPanel(store: WorldStore): { element: HTMLElement; report(plan: Plan<Figure>): void } {
  const [head, figures, notes] = [box(''), element('dl'), box('findings')];
  const facts = element('section', { ariaLabel: 'World' }, head, figures, notes);
  const panel = box('', facts, section('Keys', element('dl', {}, ...terms(KEYS))));
  store.watch(['subject'], ({ subject }) => {
    panel.hidden = !subject;
    if (!subject) return;
    const { entry, loader } = subject;
    fill(head, element('h1', { title: entry.folder }, entry.name), box('hint', loader.world.format));
    fill(notes, ...loader.world.notes.map((message) => findingItem('note', { message })));
  });

  function report({ shown, wanted, isAtBudget }: Plan<Figure>): void {
    const { subject, pose, speed } = store.state;
    if (!subject) return;
    const { world, stream } = subject.loader;
    const pairs = [
      ['Size', formatSize(world.size)],
      ['Camera', pose.eye.map(Math.round).join(', ')],
      ['Speed', `${groupDigits(Math.round(speed))} voxels a second`],
      ['Detail', wanted.length > 0 ? 'Loading' : isAtBudget ? 'As memory allows' : 'Full'],
      ['Chunks', groupDigits(shown.length)],
      ['Quads', groupDigits(shown.reduce((sum, { quads }) => sum + quads, 0))],
      ['Memory', `${Math.ceil(stream.bytes / 1e6)} of ${CHUNK_BUDGET / 1e6} MB`],
    ];
    fill(figures, ...terms(pairs));
  }
  return { element: panel, report };
}
