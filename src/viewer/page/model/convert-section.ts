// The Convert panel: a picture's shape, a mesh's or a picture's size, light, tone and palette, and a model to judge them by.

import { PLAIN_LOOK } from '../../../operations/convert/options.js';
import type { ShapeOptions } from '../../../operations/sculpt/options.js';
import { PORT_FACTS, targetOfPort } from '../../../ports/index.js';
import { DEFAULT_SIZE } from '../../../voxel/fit.js';
import { DEFAULT_LIGHT_FROM } from '../../../voxel/light.js';
import { PALETTE_OF_MODEL } from '../../shared/protocol.js';
import { TUNING_OPTIONS } from '../../shared/tuning.js';
import type { Host } from '../host.js';
import { type Binding, bind, button, choice, menu, row, section, setOptions, toggle } from '../shell/controls.js';
import { box, fill } from '../shell/dom.js';
import { findingItem } from '../shell/messages.js';
import { clipRows } from './clip-rows.js';
import { numberRow } from './number-row.js';
import { modelButton, paletteButton } from './open-buttons.js';
import { recipeBoxes } from './recipe.js';
import { shapeRows } from './shape-rows.js';
import { type Changes, changesOnShow, type ModelState, type ModelStore, modelInEdit } from './state.js';

/** As fine as the values that `like` gives. */
const TONE_STEP = 0.05;

const STUDIO_WARNING = { message: 'Studio adds light that the game does not. A change here turns it off' };

/** What the controls show that meshes and pictures share. */
type Values = Required<Omit<Changes, keyof ShapeOptions | 'samples' | 'hide' | 'only'>>;

const capitalized = (word: string): string => word[0].toUpperCase() + word.slice(1);

/** The panel's part for converting. It hides itself for a model that is no mesh. */
export function convertSection(host: Host, store: ModelStore): HTMLElement {
  const { page } = host;

  /** Baked light is judged as the game draws it, so each change leaves the studio. */
  function change(changes: Changes | undefined): void {
    const { subject, changesById } = store.state;
    if (!subject) return;
    const all = changes ? { ...changesOnShow(store.state), ...changes } : {};
    store.set({ changesById: { ...changesById, [subject.entry.id]: all }, isStudio: false });
  }
  const bound = <Key extends keyof Values>(key: Key): Binding<Values[Key]> => ({
    set: (value) => change({ [key]: value }),
    watch: (show) => store.watch(['subject', 'changesById'], (state) => show(valuesOf(state)[key])),
  });

  const numberOf = (key: 'size' | 'exposure' | 'contrast' | 'grain', step: number): ReturnType<typeof numberRow> => {
    const { describe: tip, type } = TUNING_OPTIONS[key];
    return numberRow({ label: capitalized(key), tip, type, step }, bound(key));
  };
  const size = numberOf('size', 1);
  page.watch(['port'], ({ port }) => {
    size.slider.max = String(Math.min(...PORT_FACTS[targetOfPort(port)].maxSize));
  });
  const tones = (['exposure', 'contrast', 'grain'] as const).map((key) => numberOf(key, TONE_STEP).line);

  const { light, lightFrom, glow } = TUNING_OPTIONS;
  const kinds = (light.type.words ?? []).map((word) => [word, capitalized(word), light.describe] as const);
  const glows = toggle('Glow', glow.describe, bound('glow'));
  const lights = row('Light', choice<string>('Light', kinds, bound('light')), glows);
  const angles = (lightFrom.type.parts ?? []).map((type, place) => {
    const label = capitalized(lightFrom.type.placeholder.split(',')[place].toLowerCase());
    const both = bound('lightFrom');
    const angle: Binding<number> = {
      set: (degrees) => both.set(valuesOf(store.state).lightFrom.with(place, degrees) as [number, number]),
      watch: (show) => both.watch((now) => show(now[place])),
    };
    return numberRow({ label, tip: lightFrom.describe, type, step: 5 }, angle).line;
  });
  bound('light').watch((kind) => {
    for (const line of angles) line.hidden = kind !== 'hard';
  });

  const palettes = menu('Palette', [], bound('palette'));
  const neighbours = menu('Model beside it', [], bind(store, 'neighbour'));
  function listChoices(): void {
    const { models, palettes: offered } = page.state.catalogue;
    const { neighbour, subject } = store.state;
    const { palette } = valuesOf(store.state);
    const carriers = models.filter(
      ({ id }) => PALETTE_OF_MODEL + id === palette || (id === neighbour && subject?.neighbour?.model.isMesh === false),
    );
    const options = [
      ...offered.map(({ id, name }) => [id, name] as const),
      ...carriers.map(({ id, name }) => [PALETTE_OF_MODEL + id, `That of ${name}`] as const),
    ];
    setOptions(palettes, [['', 'As opened'], ...options], palette);
    setOptions(
      neighbours,
      [['', 'Nothing'], ...models.map(({ id, name, folder }) => [id, name, folder] as const)],
      neighbour,
    );
  }
  page.watch(['catalogue'], listChoices);
  let listedFor = '';
  store.watch(['subject'], ({ subject }) => {
    const shown = [subject?.entry.id, subject?.neighbour?.entry.id].join();
    if (shown !== listedFor) listChoices();
    listedFor = shown;
  });

  const reset = button('Reset', 'Go back to the options that the model was opened with', () => change(undefined));
  reset.className = 'reset';
  const remarks = box('findings');
  const whole = section(
    'Convert',
    reset,
    ...shapeRows(store, change),
    ...clipRows(store, change),
    size.line,
    lights,
    ...angles,
    ...tones,
    row('Palette', palettes, paletteButton(host, bound('palette').set)),
    row(
      'Beside',
      neighbours,
      modelButton(host, (neighbour) => store.set({ neighbour })),
    ),
    remarks,
    recipeBoxes(host, store),
  );
  whole.className = 'convert';
  store.watch(['subject', 'changesById', 'isStudio'], (state) => {
    const problem = state.subject?.refusal;
    whole.hidden = !state.subject?.model.isMesh;
    glows.hidden = state.subject?.model.picture !== undefined;
    reset.disabled = Object.keys(changesOnShow(state)).length === 0;
    const studio = state.isStudio && !whole.hidden && findingItem('warning', STUDIO_WARNING);
    fill(remarks, studio, problem && findingItem('error', { ...problem, file: undefined })).hidden =
      !studio && !problem;
  });
  return whole;
}

/** What the controls show: the model's own options, and over them the changes, which its picture may not yet have. */
function valuesOf(state: ModelState): Values {
  const { subject } = state;
  // A model that is sized by its height or its scale has a longest side all the same.
  const size = subject
    ? Math.round(Math.max(...modelInEdit(subject).size) / (subject.model.resize ?? 1))
    : DEFAULT_SIZE;
  const plain = { size, ...PLAIN_LOOK, lightFrom: DEFAULT_LIGHT_FROM, glow: false };
  return { ...plain, palette: '', ...subject?.model.tuning, ...changesOnShow(state) };
}
