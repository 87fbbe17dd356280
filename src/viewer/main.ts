// The page: a list of models, a picture and a side panel, which the views share.

import { type Catalogue, problemOf } from '../mod/preview/protocol.js';
import { ask } from './api.js';
import { Stage } from './draw/stage.js';
import type { PageState } from './host.js';
import { bind, choice } from './page/controls.js';
import { part } from './page/dom.js';
import { messageCard, problemCard } from './page/messages.js';
import { showViews } from './page/tabs.js';
import { Store } from './store.js';
import { VIEWS } from './views.js';

const address = new URLSearchParams(location.search);
const isBare = address.get('ui') === '0';

async function start(stage: Stage): Promise<void> {
  const catalogue = await ask<Catalogue>('catalogue');
  const wanted = address.get('view') ?? (address.has('cam') || catalogue.map ? 'level' : 'model');
  const page = new Store<PageState>({
    catalogue,
    selected: catalogue.models[0]?.id,
    port: catalogue.port,
    view: (VIEWS.find(({ name }) => name === wanted) ?? VIEWS[0]).name,
    unsaved: new Set(),
  });
  const tabs = VIEWS.map(({ name, label }) => [name, label] as const);
  if (tabs.length > 1) part('bar').append(choice('View', tabs, bind(page, 'view')));
  showViews(VIEWS, { page, stage, isBare });
}

function showInstead(card: HTMLElement): void {
  document.body.classList.add('bare');
  part('stage').replaceChildren(card);
  document.body.toggleAttribute('data-ready', true);
}

document.body.classList.toggle('bare', isBare);
const stage = Stage.inside(part('stage'), { antialias: !isBare });
if (stage) {
  stage.during(() => start(stage)).catch((error) => showInstead(problemCard(problemOf(error))));
} else {
  showInstead(
    messageCard(
      'This browser cannot draw the models',
      'The viewer needs WebGL2.',
      "Turn on hardware acceleration in the browser's settings, or open this address in a current Firefox, Chrome or Edge.",
    ),
  );
}
