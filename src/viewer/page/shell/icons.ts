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
