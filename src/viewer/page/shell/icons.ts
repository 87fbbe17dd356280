import { shape } from './dom.js';

/** Line drawings on a grid of 16 by 16. */
const PATHS = {
  camera: 'M1.5 4.5h3l1-2h5l1 2h3v9h-13zM8 6.2a2.6 2.6 0 1 0 .01 0',
  expand: 'M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4',
  play: 'M4.5 2.5v11l9-5.5z',
  pause: 'M5 3v10M11 3v10',
  undo: 'M5.5 2.5l-3 3 3 3M2.5 5.5H10a3.75 3.75 0 0 1 0 7.5H6',
  redo: 'M10.5 2.5l3 3-3 3M13.5 5.5H6A3.75 3.75 0 0 0 6 13h4',
  folder: 'M1.5 3h4.5l1.5 2h7v8h-13z',
  paint: 'M13.5 2.5L7 8l1.5 1.5zM6 9c-2.5 0-1.5 3-4 4 3 1 5.5 0 5.5-2.5z',
  add: 'M2.5 2.5h11v11h-11zM8 5.5v5M5.5 8h5',
  erase: 'M9.5 2.5l4.5 4.5-6.5 6.5h-3l-2.5-2.5v-1zM5.5 6.5l4.5 4.5M7.5 13.5h6',
  fill: 'M5.5 1.5l6 6-5 5-4.5-4.5 5-5M2 8h9M13.5 10.5c-2 3 2 3 0 0',
  pick: 'M8 4l4 4M9.5 5.5l3-3 1 1-3 3M9 5l-6 6-.5 2.5 2.5-.5 6-6',
  lighten:
    'M8 5.5a2.5 2.5 0 1 0 .01 0M8 1.5v1.5M8 13v1.5M1.5 8h1.5M13 8h1.5M3.5 3.5l1 1M11.5 11.5l1 1M3.5 12.5l1-1M11.5 4.5l1-1',
  darken: 'M6.5 2a6 6 0 1 0 7.5 7.5 5.5 5.5 0 0 1-7.5-7.5',
  select: 'M2.5 5v-2.5h2.5M11 2.5h2.5v2.5M13.5 11v2.5h-2.5M5 13.5h-2.5v-2.5M7.5 2.5h1M7.5 13.5h1M2.5 7.5v1M13.5 7.5v1',
  side: 'M1.5 2.5h13v11h-13zM10 2.5v11',
};

/** A small picture for a button, in the colour of its text. */
export function icon(name: keyof typeof PATHS): SVGElement {
  return shape(
    'svg',
    { class: 'icon', viewBox: '0 0 16 16', 'aria-hidden': 'true' },
    shape('path', { d: PATHS[name] }),
  );
}
