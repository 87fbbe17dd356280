// The controls that float over the picture: the camera above, and frames and looks below.

import { KVX_MIPS } from '../../../core/limits.js';
import { CAMERA_SIDES, type Side } from '../draw/orbit-camera.js';
import { bind, button, choice, menu, setOptions, slider, toggle } from '../shell/controls.js';
import { box, element, fill } from '../shell/dom.js';
import { icon } from '../shell/icons.js';
import { type ModelStore, mipOf } from './state.js';

const PROJECTIONS = [
  [false, 'Perspective', 'Far things are smaller, as in the game (O)'],
  [true, 'Orthographic', 'Every voxel has the same size, for lining things up (O)'],
] as const;

/** From where, and through which lens. */
export function cameraDock(store: ModelStore, lookFrom: (side: Side) => void): HTMLElement {
  const sides = CAMERA_SIDES.map(([side, label], i) =>
    button(label, `Look from the ${side} (${i + 1}). Drag to turn, scroll to zoom, right-drag to pan`, () =>
      lookFrom(side),
    ),
  );
  return box('dock', box('choice', ...sides), choice('Projection', PROJECTIONS, bind(store, 'isOrthographic')));
}

/** Shade, mip, proportions and light. */
export function lookDock(store: ModelStore): HTMLElement {
  const [shade, number] = [slider('Shade', 255, bind(store, 'shade')), element('output')];
  const levels = Array.from({ length: KVX_MIPS }, (_, level) => {
    const tip = level === 0 ? 'Full detail' : `The detail that the game draws from further off: 1/${2 ** level}`;
    return [level, String(level), tip] as const;
  });
  const mips = choice('Mip', levels, {
    set: (mip) => store.set({ mip, pointed: undefined }),
    watch: (show) =>
      store.watch(['mip', 'subject'], (state) => show(state.subject ? mipOf(state.subject.model, state) : 0)),
  });
  store.watch(['subject', 'shade'], ({ subject, shade: row }) => {
    if (!subject) return;
    const darkest = subject.model.palette.shades.length / 256 - 1;
    shade.max = String(darkest);
    fill(number, String(Math.min(row, darkest)));
    for (const [level, control] of [...mips.children].entries()) {
      control.toggleAttribute('disabled', level >= subject.model.frames[0].mips.length);
    }
  });
  return box(
    'dock',
    element(
      'label',
      { title: "Darken the model through the palette's shade table, as a dark room does" },
      'Shade',
      shade,
      number,
    ),
    box('mips', 'Mip', mips),
    toggle('Cubes', 'Draw true cubes. Build draws a voxel 4/5 as wide as it is tall (C)', bind(store, 'hasCubes')),
    toggle(
      'Studio',
      'Add light, shadows, fog and depth of field, which the game does not (L)',
      bind(store, 'isStudio'),
    ),
  );
}

/** Which animation, and which frame of it. It hides itself for a model that has neither. */
export function framesDock(store: ModelStore): HTMLElement {
  const animations = menu('Animation', [], bind(store, 'animation'));
  const play = button(icon('play'), 'Play or pause (Space)', () => store.set({ isPlaying: !store.state.isPlaying }));
  const frames = slider('Frame', 255, {
    ...bind(store, 'frame'),
    set: (frame) => store.set({ frame, isPlaying: false }),
  });
  const number = element('output');
  const player = box('player', play, frames, number);
  const chooser = element('label', {}, 'Animation', animations);
  const dock = box('dock', chooser, player);

  store.watch(['subject'], ({ subject, animation }) => {
    const names = subject?.model.animations ?? [];
    setOptions(animations, [['', 'Off'], ...names.map((name) => [name, name] as const)], animation);
    chooser.hidden = names.length === 0;
    player.hidden = (subject?.model.frames.length ?? 0) < 2;
    dock.hidden = chooser.hidden && player.hidden;
  });
  store.watch(['subject', 'frame'], ({ subject, frame }) => {
    const count = subject?.model.frames.length ?? 1;
    frames.max = String(count - 1);
    fill(number, `${frame + 1} / ${count}`);
  });
  store.watch(['isPlaying'], ({ isPlaying }) => void fill(play, icon(isPlaying ? 'pause' : 'play')));
  return dock;
}
