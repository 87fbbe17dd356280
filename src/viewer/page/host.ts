// What the page gives to its views, and what it needs of them.

import type { Port } from '../../ports/index.js';
import type { EditQuery } from '../shared/edit.js';
import type { Catalogue, ModelQuery, PackFindings } from '../shared/protocol.js';
import type { Stage } from './draw/stage.js';
import type { EditDocument } from './edit/document.js';
import type { Store } from './store.js';

/** The state that all views share. */
export interface PageState {
  catalogue: Catalogue;
  /** They come a little after the catalogue. */
  findings?: PackFindings;
  /** The id of the model that is selected in the list. */
  selected?: string;
  /** The animation of a mesh that the model view plays. The level plays it too. */
  played?: ModelQuery;
  /** The model and the frame that the model view shows, from which the Edit tab begins. */
  shown?: EditQuery;
  port: Port;
  /** The name of the view that is showing. */
  view: string;
  /** The ids of the models whose pivot was changed and not saved. */
  unsaved: ReadonlySet<string>;
  /** By their ids, the models with unsaved work from the Edit tab. */
  edits: ReadonlyMap<string, EditDocument>;
  /** Whether the command still runs. */
  isConnected: boolean;
}

/** The page, as one view sees it. */
export interface Host {
  page: Store<PageState>;
  stage: Stage;
  /** The view's own layer over the picture. It takes the pointer, and controls may be put into it. */
  overlay: HTMLElement;
  /** The view's own part of the side panel. */
  panel: HTMLElement;
  /** The address has `ui=0`: there is only the picture, and animations hold their first frame. */
  isBare: boolean;
}

/** One way of looking at the models. It is made when its tab is first opened, and then kept. */
export interface View {
  /** Draws one picture with the stage's renderer. `now` is in milliseconds. */
  draw(now: number): void;
  /** A key was pressed outside any text field. Returns whether the view used it. */
  press?(event: KeyboardEvent): boolean;
}

/** A tab of the page. */
export interface ViewKind {
  name: string;
  label: string;
  open(host: Host): View | Promise<View>;
}
