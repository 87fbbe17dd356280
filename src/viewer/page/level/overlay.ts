// What lies over the picture: the counts, the main switches, and what is being waited for.

import { groupDigits } from '../../../core/text.js';
import { bind, choice, toggle } from '../shell/controls.js';
import { box, element, fill } from '../shell/dom.js';
import { problemCard } from '../shell/messages.js';
import type { FrameCounts, LevelState, LevelStore } from './state.js';

const WAYS_OF_MOVING = [
  [false, 'Walk', 'Walls stop you, and you fall (F)'],
  [true, 'Fly', 'Go through walls and closed doors (F)'],
] as const;

const WAYS_OF_DRAWING = [
  [true, 'Voxels', 'Draw the models (V)'],
  [false, 'Sprites', 'Draw the flat tiles that show where voxels are off (V)'],
] as const;

/** The layers over the picture, from the bottom up. */
export function overlayParts(store: LevelStore): HTMLElement[] {
  return [box('level-sight'), countsTable(store), busyNote(store), switchesDock(store)];
}

/** A card that tells why there is no level, or none as new as its files. */
export function showProblems(store: LevelStore, overlay: HTMLElement): void {
  let card: HTMLElement | undefined;
  store.watch(['fileProblem', 'problem'], (state) => {
    const problem = state.fileProblem ?? state.problem;
    card?.remove();
    card = problem && overlay.appendChild(problemCard(problem));
  });
}

function countsTable(store: LevelStore): HTMLElement {
  const line = (name: keyof FrameCounts, label: string, stage?: 'pvs' | 'frustum' | 'portals'): HTMLElement => {
    const count = element('output', { name });
    const made = box('line', element('span', {}, label), count);
    store.watch(['counts'], (state) => {
      count.value = groupDigits(state.counts?.[name] ?? 0);
      made.classList.toggle('off', stage !== undefined && !state[stage]);
    });
    return made;
  };
  const table = box(
    'level-counts',
    line('all', 'Polygons'),
    line('pvs', 'after PVS', 'pvs'),
    line('frustum', 'after frustum', 'frustum'),
    line('portals', 'after portals', 'portals'),
    element('hr'),
    line('models', 'Models'),
    line('sprites', 'Sprites'),
    line('calls', 'Draw calls'),
  );
  store.watch(['counts'], ({ counts }) => {
    table.hidden = !counts;
  });
  return table;
}

function busyNote(store: LevelStore): HTMLElement {
  const note = element('div', { className: 'level-note', role: 'status' });
  const textOf = ({ busy, isFrozen }: LevelState): string =>
    busy ?? (isFrozen ? 'Culling is frozen. Fly out (F) to see what is left; K ends it.' : '');
  store.watch(['busy', 'isFrozen'], (state) => {
    fill(note, textOf(state)).hidden = textOf(state) === '';
  });
  return note;
}

function switchesDock(store: LevelStore): HTMLElement {
  const doors = toggle(
    'Open doors',
    'Open every door, whether it rises, slides or swings (O)',
    bind(store, 'hasOpenDoors'),
  );
  store.watch(['assets'], ({ assets }) => {
    doors.hidden = assets?.kind === 'mesh';
  });
  const dock = box(
    'dock',
    choice('Moving', WAYS_OF_MOVING, bind(store, 'isFlying')),
    choice('Models as', WAYS_OF_DRAWING, bind(store, 'showsVoxels')),
    doors,
    toggle('Lightmaps', 'Light the level with traced shadows, which Build does not (L)', bind(store, 'isLit')),
    toggle('Animate', 'Run tile animations, and spin the models that spin (T)', bind(store, 'isAnimated')),
  );
  return box('level-dock', box('level-help', 'Click to look round · W A S D to move · Esc frees the mouse'), dock);
}
