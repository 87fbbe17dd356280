// The page of `diff --view`: the models that differ, each as it was, as it is, and with its changes marked.

import { errorData } from '../../../core/errors.js';
import { plural } from '../../../core/text.js';
import { clamp } from '../../../core/vec.js';
import { MARKS, type Phrase } from '../../../operations/diff/wording.js';
import type { Review, ReviewFigures } from '../../shared/diff.js';
import { get } from '../api.js';
import { Stage } from '../draw/stage.js';
import { bind, button, choice } from '../shell/controls.js';
import { box, element, fill, part } from '../shell/dom.js';
import { dropFocus, holdsControl, shortcutKey } from '../shell/keyboard.js';
import { messageCard, problemCard, toastError } from '../shell/messages.js';
import { Store } from '../store.js';
import { type FigureName, Panes } from './panes.js';

interface ReviewState {
  /** The selected model's place in the list. */
  place: number;
  shown: FigureName | 'all';
}

const CAPTIONS = { before: 'Before', after: 'After', changes: 'Changes' } as const;
const FIGURES = Object.keys(CAPTIONS) as FigureName[];
const SHOWN = ['all', ...FIGURES] as const;

const namesOf = ({ shown }: ReviewState): FigureName[] => (shown === 'all' ? FIGURES : [shown]);

function phraseOf({ text, mark }: Phrase): HTMLElement {
  const phrase = element('span', { className: 'phrase' }, text);
  if (mark) phrase.style.color = `color-mix(in srgb, rgb(${MARKS[mark]}), white 20%)`;
  return phrase;
}

function showList({ models, unchanged, remarks }: Review, store: Store<ReviewState>): void {
  const entries = models.map(({ name, phrases }, place) =>
    element(
      'div',
      { className: 'entry', role: 'option', title: name, onclick: () => store.set({ place }) },
      box('words', box('name', name), box('hint', ...phrases.map(phraseOf))),
    ),
  );
  fill(
    part('list'),
    element('div', { className: 'scroller', role: 'listbox' }, ...entries),
    remarks.length > 0 &&
      element(
        'details',
        { className: 'problems', open: true },
        element('summary', {}, 'Beside the models'),
        ...remarks.map((remark) => box('finding', remark)),
      ),
    box('totals hint', `${plural(models.length, 'model')} to review, ${unchanged} more the same`),
  );
  store.watch(['place'], ({ place }) => {
    for (const [at, entry] of entries.entries()) entry.ariaSelected = String(at === place);
    entries[place]?.scrollIntoView({ block: 'nearest' });
  });
}

function showPanes({ models }: Review, store: Store<ReviewState>, stage: Stage): void {
  const [surface, captions, title] = [box('overlay'), box('pane-captions'), box('dock review-title')];
  const panes = new Panes(stage, surface);
  const frame = (side?: Parameters<Panes['frame']>[1]): void => panes.frame(namesOf(store.state).length, side);
  const controls = box(
    'dock review-controls',
    choice(
      'Show',
      SHOWN.map((one, at) => [one, one === 'all' ? 'Side by side' : CAPTIONS[one], `Key ${at + 1}`] as const),
      bind(store, 'shown'),
    ),
    button('Front', 'Look from the front', () => frame('front')),
    button('Fit', 'Take in the whole model (F)', () => frame('corner')),
    box('hint', 'Space flips before and after · ↑ ↓ next model'),
  );
  part('stage').append(surface, captions, title, controls);
  stage.paint = (): void => panes.draw(namesOf(store.state));

  let paneCount = 0;
  store.watch(['shown'], (state) => {
    const names = namesOf(state);
    fill(captions, ...names.map((name) => element('h2', {}, CAPTIONS[name])));
    if (names.length !== paneCount) frame();
    paneCount = names.length;
    stage.requestDraw();
  });
  store.watch(['place'], ({ place }) => {
    void stage.during(async () => {
      const figures = await get<ReviewFigures>('diff-figures', { place: String(place) }).catch(toastError);
      if (place !== store.state.place) return;
      fill(title, element('h1', {}, models[place].name), ...models[place].phrases.map(phraseOf));
      panes.load(figures ?? {});
      frame();
    });
  });
  addEventListener('keydown', (event) => {
    if (holdsControl(event) || event.altKey) return;
    const { place, shown } = store.state;
    const key = shortcutKey(event);
    const step = { arrowup: -1, arrowdown: 1 }[key];
    if (step) store.set({ place: clamp(place + step, 0, models.length - 1) });
    else if (key === ' ') store.set({ shown: shown === 'before' ? 'after' : 'before' });
    else if (key === 'f') frame('corner');
    else if (Number(key) - 1 in SHOWN) store.set({ shown: SHOWN[Number(key) - 1] });
    else return;
    event.preventDefault();
    // Space would also press the button that was last clicked.
    if (key === ' ') dropFocus();
  });
}

async function start(stage: Stage): Promise<void> {
  const review = await get<Review>('diff');
  const store = new Store<ReviewState>({ place: 0, shown: 'all' });
  const brand = box('brand', element('img', { src: 'icon.svg', alt: '' }), 'voxtool diff');
  fill(part('bar'), brand, box('spacer', review.operands.join('  →  ')));
  showList(review, store);
  if (review.models.length > 0) showPanes(review, store, stage);
  else part('stage').append(messageCard('No model looks different'));
}

const stage = Stage.inside(part('stage'), { antialias: true });
if (stage) stage.during(() => start(stage)).catch((error) => part('stage').append(problemCard(errorData(error))));
else
  part('stage').append(
    messageCard('This browser cannot draw the models', 'It needs WebGL2. A picture of the changes does not.'),
  );
