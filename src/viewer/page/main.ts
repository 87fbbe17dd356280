// The page: a list of models, a picture and a side panel, which the views share.

import { errorData } from '../../core/errors.js';
import type { Catalogue } from '../shared/protocol.js';
import { get } from './api.js';
import { Stage } from './draw/stage.js';
import { restoreDrafts } from './edit/drafts.js';
import type { PageState } from './host.js';
import { showBar } from './shell/bar.js';
import { part } from './shell/dom.js';
import { acceptDrops } from './shell/drop.js';
import { showList } from './shell/list.js';
import { messageCard, problemCard, toast } from './shell/messages.js';
import { followDisk, followFindings, followPort } from './shell/selection.js';
import { showViews } from './shell/tabs.js';
import { Store } from './store.js';
import { VIEWS } from './views.js';

const address = new URLSearchParams(location.search);
const isBare = address.get('ui') === '0';

async function start(stage: Stage): Promise<void> {
  const catalogue = await get<Catalogue>('catalogue');
  const wanted = address.get('view') ?? (address.has('cam') || catalogue.map ? 'level' : 'model');
  const name = address.get('model');
  const named = catalogue.models.find((entry) => entry.name.toLowerCase() === name?.toLowerCase());
  if (name && !named && !isBare) toast(`No model here is called ${name}.`);
  const page = new Store<PageState>({
    catalogue,
    selected: (named ?? catalogue.models[0])?.id,
    port: catalogue.port,
    view: (VIEWS.find((kind) => kind.name === wanted) ?? VIEWS[0]).name,
    unsaved: new Set(),
    edits: await restoreDrafts(catalogue.port),
    isConnected: true,
  });
  showBar(page, stage, VIEWS);
  showList(page, stage);
  showViews(VIEWS, { page, stage, isBare });
  acceptDrops(page, stage);
  followPort(page, stage);
  followDisk(page, stage);
  if (!isBare) followFindings(page);
  addEventListener('beforeunload', (event) => {
    if (page.state.unsaved.size + page.state.edits.size > 0) event.preventDefault();
  });
}

function showInstead(card: HTMLElement): void {
  document.body.classList.add('bare');
  part('stage').replaceChildren(card);
  document.body.toggleAttribute('data-ready', true);
}

document.body.classList.toggle('bare', isBare);
const stage = Stage.inside(part('stage'), { antialias: !isBare });
if (stage) {
  stage.during(() => start(stage)).catch((error) => showInstead(problemCard(errorData(error))));
} else {
  showInstead(
    messageCard(
      'This browser cannot draw the models',
      'The viewer needs WebGL2.',
      "Turn on hardware acceleration in the browser's settings, or open this address in a current Firefox, Chrome or Edge.",
    ),
  );
}
