// The level view's part of the side panel.

import type { Remark } from '../../../core/errors.js';
import { plural, shortList } from '../../../core/text.js';
import type { Host } from '../host.js';
import { type Binding, bind, button, row, section, setOptions, slider, toggle } from '../shell/controls.js';
import { box, element, fill } from '../shell/dom.js';
import { findingItem, toast } from '../shell/messages.js';
import { selectedEntry } from '../shell/selection.js';
import type { Player } from './player.js';
import { parseCamera } from './rules/camera.js';
import type { SpriteController } from './sprite-controller.js';
import type { LevelState, LevelStore, World } from './state.js';

const MOST_OVERLAPS_LISTED = 4;

const KEYS = [
  ['W A S D', 'Move; Shift hurries'],
  ['Space, C', 'Jump, or fly up and down'],
  ['F', 'Walk or fly'],
  ['V', 'Voxels or sprites'],
  ['N, G', 'Next use; drop the model'],
  ['M', 'Pick a sprite for the maphack'],
  ['Esc', 'Clear the mark'],
];

/** The sections of the panel. */
export function panelParts(
  store: LevelStore,
  { page }: Host,
  player: Player,
  controller: SpriteController,
  maphack: HTMLElement,
): HTMLElement[] {
  const keys = KEYS.map(([key, what]) => row(key, what));
  return [
    levelSection(store, player),
    maphack,
    modelSection(store, page, controller),
    cullingSection(store),
    section('Keys', box('level-keys', ...keys)),
  ];
}

function levelSection(store: LevelStore, player: Player): HTMLElement {
  const [title, facts, findings] = [element('h1'), box('hint'), box('level-findings')];
  store.watch(['world', 'modelProblems'], ({ world, modelProblems }) => {
    if (!world) return;
    const { assets, level, map } = world;
    fill(title, assets.kind === 'map' && assets.isSample ? 'Sample level' : assets.name);
    const size = map ? plural(map.sectors.length, 'sector') : plural(level.faces.length, 'triangle');
    fill(facts, [size, plural(level.openLeaves, 'leaf', 'leaves'), plural(level.portals.length, 'portal')].join(' · '));
    fill(
      findings,
      level.leak && findingItem('error', LEAK),
      ...modelProblems.map((problem) => findingItem('error', problem)),
      ...assets.warnings.map((problem) => findingItem('warning', problem)),
      level.overlaps.length > 0 && findingItem('note', overlapsOf(world)),
    ).hidden = findings.childElementCount === 0;
  });
  return section('Level', title, facts, findings, row('Camera', cameraField(store, player)));
}

const LEAK: Remark = {
  message: 'the level leaks, so it has no PVS',
  hint: 'The red trail leads from the start out through the hole.',
};

function overlapsOf({ level: { overlaps } }: World): Remark {
  const pairs = overlaps.map((pair) => pair.join(' with '));
  return {
    message: `sectors share a volume: ${shortList(pairs, MOST_OVERLAPS_LISTED)}`,
    hint: 'The game shows one at a time, and this view both.',
  };
}

function cameraField(store: LevelStore, player: Player): HTMLElement {
  const field = element('input', {
    className: 'level-camera',
    ariaLabel: 'Camera',
    title: 'X,Y,Z,ANGLE, as ?cam= in the address takes it',
    spellcheck: false,
    inputMode: 'decimal',
  });
  store.watch(['place'], ({ place }) => {
    if (document.activeElement !== field) field.value = place;
  });
  field.onchange = (): void => {
    const { world, place } = store.state;
    const viewpoint = world && parseCamera(field.value, world.level.frame);
    if (viewpoint) player.jumpTo(viewpoint);
    else {
      field.value = place;
      toast('A camera is four numbers: X,Y,Z,ANGLE.');
    }
    field.blur();
  };
  return field;
}

function modelSection(store: LevelStore, page: Host['page'], controller: SpriteController): HTMLElement {
  const [name, count] = [element('h1'), box('hint')];
  const previous = button('Previous', 'Go to the use before (Shift+N)', () => controller.visit(-1));
  const next = button('Next use', 'Go to the next place where the model stands (N)', () => controller.visit(1));
  const drop = button('Drop here', 'Put the model on the floor where you look (G)', () => controller.drop());
  const pickUp = button('Pick up', 'Take away the dropped model that is chosen (Shift+G)', () => controller.pickUp());
  const repeats = (['xRepeat', 'yRepeat'] as const).map((key) => repeatRow(store, controller, key));
  store.watch(['uses', 'visited', 'dropped'], ({ uses, visited, dropped }) => {
    const entry = selectedEntry(page.state);
    const where =
      visited >= 0 && visited < uses.length
        ? `Use ${visited + 1} of ${uses.length}`
        : `${plural(uses.length, 'use')} in this level`;
    fill(name, entry?.name ?? 'None is selected');
    fill(count, entry && where);
    previous.disabled = next.disabled = uses.length === 0;
    drop.disabled = !entry;
    pickUp.disabled = dropped.length === 0;
    for (const repeat of repeats) repeat.hidden = dropped.length === 0;
  });
  const buttons = [box('row', previous, next), box('row', drop, pickUp)];
  return section(
    'Model',
    name,
    count,
    ...buttons,
    droppedMenu(store, page, controller),
    ...repeats,
    presentMenu(store, page, controller),
  );
}

/** Of a pack of hundreds, a map shows few. This lists them, and goes to the one that is picked. */
function presentMenu(store: LevelStore, page: Host['page'], controller: SpriteController): HTMLElement {
  const control = element('select', { ariaLabel: 'Models in this level' });
  control.onchange = (): void => {
    page.set({ selected: control.value });
    controller.visit(1);
    control.value = '';
    control.blur();
  };
  const line = box('row', control);
  store.watch(['useCounts'], ({ useCounts }) => {
    const { models } = page.state.catalogue;
    const present = models.filter(({ id }) => useCounts.has(id));
    const options = present.map(({ id, name }) => [id, `${name} × ${useCounts.get(id)}`] as const);
    setOptions(control, [['', `${plural(present.length, 'model')} in this level…`], ...options], '');
    line.hidden = present.length === 0 || models.length === 1;
  });
  return line;
}

/** Which of several dropped models the repeats are for. */
function droppedMenu(store: LevelStore, page: Host['page'], controller: SpriteController): HTMLElement {
  const control = element('select', {
    ariaLabel: 'Dropped model',
    onchange: () => controller.choose(Number(control.value)),
  });
  const line = row('Dropped', control);
  store.watch(['dropped', 'chosen'], ({ dropped, chosen }) => {
    const nameOf = (id: string): string => page.state.catalogue.models.find((model) => model.id === id)?.name ?? 'gone';
    const options = dropped.map(({ id }, place) => [String(place), `${place + 1}: ${nameOf(id)}`] as const);
    setOptions(control, options, String(chosen));
    line.hidden = dropped.length < 2;
  });
  return line;
}

function repeatRow(store: LevelStore, controller: SpriteController, key: 'xRepeat' | 'yRepeat'): HTMLElement {
  const label = key === 'xRepeat' ? 'X repeat' : 'Y repeat';
  const repeat: Binding<number> = {
    set: (value) => controller.resize({ [key]: value }),
    watch: (show) =>
      store.watch(['dropped', 'chosen'], ({ dropped, chosen }) => show(dropped[chosen]?.sprite[key] ?? 1)),
  };
  const number = element('output', { className: 'level-repeat' });
  repeat.watch((value) => fill(number, String(value)));
  const control = Object.assign(slider(label, 255, repeat), {
    min: '1',
    title: 'The size of the chosen dropped model',
  });
  return row(label, control, number);
}

function cullingSection(store: LevelStore): HTMLElement {
  const status = element('div', { className: 'hint', role: 'status' });
  store.watch(['world', 'visProgress', 'fullPvs'], (state) => void fill(status, visStatusOf(state)));
  return section(
    'Culling',
    box(
      'row',
      toggle('PVS', 'Leave out what cannot be seen from anywhere in this leaf (1)', bind(store, 'pvs')),
      toggle('Frustum', 'Leave out what lies outside the picture (2)', bind(store, 'frustum')),
      toggle('Portals', 'Narrow the view through each opening (3)', bind(store, 'portals')),
    ),
    box(
      'row',
      toggle('Show portals', 'Outline the openings between the leaves that are left (P)', bind(store, 'showsPortals')),
      toggle('Freeze', 'Keep culling for this camera, and move on to look at it (K)', bind(store, 'isFrozen')),
    ),
    status,
  );
}

function visStatusOf({ world, visProgress, fullPvs }: LevelState): string {
  if (!world?.level.pvs) return 'There is no PVS.';
  return fullPvs ? 'The PVS is from full vis.' : `The PVS is from fast vis. Full vis: ${visProgress}%`;
}
