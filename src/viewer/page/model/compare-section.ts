import type { Host } from '../host.js';
import { bind, choice, menu, row, section, setOptions } from '../shell/controls.js';
import { box, fill } from '../shell/dom.js';
import { paletteButton } from './open-buttons.js';
import type { ModelStore } from './state.js';

const SPRITES = [
  ['off', 'Off'],
  ['beside', 'Beside', 'Show the flat sprite that the game draws when voxels are off'],
  ['over', 'Over', 'Lay that sprite over the model, to see whether anything will jump'],
] as const;

const SOURCES = [
  [false, 'Off'],
  [true, 'Beside', 'Show what the voxels are made from'],
] as const;

const COMPARISONS = [
  ['before', 'Before', 'The model as it is'],
  ['after', 'After', 'The model matched to that palette'],
  ['both', 'Both'],
] as const;

/** The panel's part for what stands beside the model: its sprite, its mesh, and itself in another palette. */
export function compareSection(host: Host, store: ModelStore): HTMLElement {
  const { page } = host;
  const open = paletteButton(host, (palette) => store.set({ palette }));
  const palettes = menu('Other palette', [], bind(store, 'palette'));
  page.watch(['catalogue'], ({ catalogue }) => {
    const options = catalogue.palettes.map(({ id, name }) => [id, name] as const);
    setOptions(palettes, [['', 'No other'], ...options], store.state.palette);
  });
  const source = row('Mesh', choice('Source mesh', SOURCES, bind(store, 'showsSource')));
  const picture = row('Picture', choice('Source picture', SOURCES, bind(store, 'showsPicture')));
  const comparison = row('', choice('Comparison', COMPARISONS, bind(store, 'comparison')));
  const shift = box('hint');
  store.watch(['subject'], ({ subject }) => {
    const error = subject?.matched?.colourError;
    picture.hidden = !subject?.model.picture;
    source.hidden = !subject?.model.isMesh || !picture.hidden;
    comparison.hidden = !subject?.matched;
    shift.hidden = error === undefined;
    fill(shift, `Colours move by ${error?.toFixed(1)} on average; 2 is just visible.`);
  });
  const sprite = row('Fallback', choice('Fallback sprite', SPRITES, bind(store, 'sprite')));
  return section('Compare', sprite, source, picture, row('Palette', palettes, open), comparison, shift);
}
