// The Edit tab. Tools change the document's cells, and each picture meshes the chunks that they touched.

import { sameNumbers } from '../../../core/lists.js';
import { samePalette } from '../../../core/palette.js';
import { type EditSource, NEW_MODEL } from '../../shared/edit.js';
import type { Host, View } from '../host.js';
import { box, fill, part } from '../shell/dom.js';
import { dropFocus } from '../shell/keyboard.js';
import { problemCard } from '../shell/messages.js';
import { Store } from '../store.js';
import { buildAdvice, cameraDock, helpCard, optionsDock, statusLine, toolDock } from './docks.js';
import type { EditDocument } from './document.js';
import { Documents } from './documents.js';
import { Editor } from './editor.js';
import { pressShortcut, shortcutsOf } from './keys.js';
import { Looking } from './looking.js';
import { fileSection, paletteSection, viewSection } from './panel.js';
import { Pointer } from './pointer.js';
import { Files } from './saving.js';
import { EditScene } from './scene.js';
import { type EditState, FIRST_STATE } from './state.js';

/** Opens the Edit tab. */
export function openEditView(host: Host): View {
  const { page, stage, overlay, panel } = host;
  const store = new Store<EditState>(FIRST_STATE);
  const [surface, message] = [box('pointer edit-surface'), box('pointer')];
  const scene = new EditScene();
  const documents = new Documents(host, store);
  const editor = new Editor(host, store, documents);
  const looking = new Looking(host, store, scene, surface);
  const pointer = new Pointer(surface, store, editor, scene, looking.camera);
  const parts = { store, editor, looking, files: new Files(host, store, documents) };
  const shortcuts = shortcutsOf(parts);

  const docks = box(
    'docks edit',
    optionsDock(parts),
    box('spacer'),
    buildAdvice(store),
    statusLine(store),
    cameraDock(parts),
    toolDock(store),
  );
  const sections = box('', paletteSection(host, store), viewSection(parts));
  fill(overlay, surface, docks, helpCard(store, shortcuts), message);
  fill(panel, box('edit', fileSection(parts), sections));
  store.watch(['document', 'problem'], ({ document, problem }) => {
    docks.hidden = sections.hidden = !document;
    fill(message, problem && problemCard(problem)).hidden = !problem;
  });

  let last: EditDocument | undefined;
  store.watch(['document'], ({ document }) => {
    if (!document) return;
    const before = last;
    last = document;
    store.set(startOf(document, before));
  });
  // A new model is not in the list, so the row that was selected before it leads back too.
  part('list').addEventListener('pointerdown', ({ target }) => {
    if ((target as Element).closest('[role=option]')) documents.showSelected();
  });
  store.watchAll(() => stage.requestDraw());
  page.watch(['view'], () => pointer.release(true));
  for (const type of ['keyup', 'blur']) {
    addEventListener(type, (event) => {
      if (!(event instanceof KeyboardEvent) || event.key === ' ') pointer.isTurning = false;
    });
  }

  function press(event: KeyboardEvent): boolean {
    if (event.key === 'Escape') {
      if (pointer.isDragging) pointer.release(false);
      else if (store.state.showsHelp) store.set({ showsHelp: false });
      else editor.select(undefined);
      return true;
    }
    // Space presses the button that has the focus, unless the pointer is over the picture.
    if (event.key === ' ' && surface.matches(':hover')) {
      dropFocus();
      pointer.isTurning = true;
      return true;
    }
    return pointer.isDragging || pressShortcut(shortcuts, event);
  }

  return {
    press,
    draw() {
      scene.arrange(store.state);
      stage.renderer.render(scene.scene, looking.camera.current());
    },
  };
}

/** What changes with the document. Mirrors and cuts belong to one grid, and an index to one palette. */
function startOf({ id, source }: EditDocument, before?: EditDocument): Partial<EditState> {
  const isSameGrid = before?.id === id && sameNumbers(before.source.model.size, source.model.size);
  const keepsColour = before && samePalette(before.source.palette, source.palette);
  return {
    cursor: undefined,
    ...(!isSameGrid && { mirrors: FIRST_STATE.mirrors, slice: undefined }),
    ...(!keepsColour && { index: plainColour(source) }),
    // Unlit, a model of one colour shows no shape.
    ...(id === NEW_MODEL && {
      tool: 'add',
      hasRelief: true,
      hasEdges: true,
      tile: source.tile.picture.isTile ? 'behind' : 'off',
    }),
  };
}

/** The reddest colour that does not glow, so that a first stroke is sure to show. */
function plainColour({ palette: { colours }, ramps }: EditSource): number {
  const redness = (index: number): number => colours[3 * index] - colours[3 * index + 1] - colours[3 * index + 2];
  const plain = ramps.rows.flat().filter((index) => !ramps.fullbrights.includes(index));
  return plain.reduce((best, index) => (redness(index) > redness(best) ? index : best));
}
