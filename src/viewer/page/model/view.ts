// The model view. Controls change the store, each change asks for a picture, and a picture is made from the state alone.

import { DepthOfField } from '../draw/depth-of-field.js';
import { OrbitCamera, type Side } from '../draw/orbit-camera.js';
import type { Host, View } from '../host.js';
import { box, fill } from '../shell/dom.js';
import { focusDock } from '../shell/focus-dock.js';
import { problemCard } from '../shell/messages.js';
import { Store } from '../store.js';
import { CAPTION_ROOM, showCaptions } from './captions.js';
import { compareSection } from './compare-section.js';
import { convertSection } from './convert-section.js';
import { cameraDock, framesDock, lookDock } from './docks.js';
import { factsSection, paletteSection } from './facts.js';
import { focusOnClick, lensOf } from './focusing.js';
import { shortcuts } from './keys.js';
import { layoutOf } from './layout.js';
import { followSelection } from './loading.js';
import { PivotEditor } from './pivot-editor.js';
import { PivotHandles } from './pivot-handles.js';
import { pivotSection } from './pivot-section.js';
import { playFrames } from './playback.js';
import { followPointer } from './pointing.js';
import { ModelScene, type Shot } from './scene.js';
import { type ModelState, PLAIN_STATE, queryOf } from './state.js';

/** The view of one model on a floor. */
export function openModelView(host: Host): View {
  const { page, stage, overlay, panel } = host;
  const { isCentred } = page.state.catalogue;
  const store = new Store<ModelState>({ ...PLAIN_STATE, isCentred, showsPicture: !host.isBare });
  const [surface, captions, message] = [box('pointer'), box('captions'), box('pointer')];
  const scene = new ModelScene();
  const camera = new OrbitCamera(stage, surface);
  const depthOfField = new DepthOfField(stage.renderer);
  focusOnClick(surface, store, scene, camera, depthOfField);
  const editor = new PivotEditor(host, store);
  const handles = new PivotHandles(store, editor);

  /** Takes in what is on show, between the controls and below any captions. */
  function lookFrom(side?: Side): void {
    const { state } = store;
    if (!state.subject) return;
    const layout = layoutOf(state.subject, state);
    const top = free.offsetTop + (layout.row.size > 1 ? CAPTION_ROOM : 0);
    camera.frame(
      layout.extent,
      host.isBare ? [0, 0] : [top, docks.clientHeight - free.offsetTop - free.offsetHeight],
      side,
    );
  }

  // The studio's controls lie within the free part, so that the camera frames a model alike with and without them.
  const free = box('spacer', focusDock(store, 'isStudio'));
  const docks = box('docks', cameraDock(store, lookFrom), free, framesDock(store), lookDock(store));
  const [facts, convert] = [factsSection(host, store), convertSection(host, store)];
  holdHeight(facts, convert);
  const sections = box(
    '',
    facts,
    convert,
    pivotSection(host, store, editor),
    compareSection(host, store),
    paletteSection(store),
  );
  fill(overlay, surface, captions, handles.element, docks, followPointer(surface, store, scene, camera), message);
  fill(panel, sections);
  store.watch(['subject', 'problem'], ({ subject, problem }) => {
    docks.hidden = sections.hidden = !subject;
    fill(message, problem && problemCard(problem)).hidden = !problem;
  });

  // A flat picture can match the model only when that is seen straight from the front.
  store.watch(['sprite'], ({ sprite }) => {
    if (sprite !== 'over') return;
    store.set({ isOrthographic: true });
    lookFrom('front');
  });

  store.watch(['subject', 'frame'], ({ subject, frame }) =>
    page.set({ shown: subject && { ...queryOf(subject), frame: String(frame) } }),
  );
  store.watchAll(() => stage.requestDraw());
  followSelection(host, store);
  playFrames(host, store);

  let last = { onShow: '', choices: '', floor: 0, size: 0 };
  /**
   * What to draw now. The camera takes it in anew when other things are on show, and follows a floor or a size that a control
   * has changed, unless the user is aiming or dragging. So it keeps still when a file changes.
   */
  function shotNow(): Shot | undefined {
    const { state } = store;
    const { subject } = state;
    if (!subject) return undefined;
    const layout = layoutOf(subject, state);
    const now = {
      onShow: [subject.entry.id, subject.animation, layout.row.size, subject.neighbour?.entry.id].join(),
      choices: [subject.port, state.isCentred, state.pivot].join(),
      floor: layout.foot[1],
      size: subject.changes.size ?? 0,
    };
    const isFloorMoved = now.choices !== last.choices && now.floor !== last.floor;
    const isChanged = isFloorMoved || now.size !== last.size;
    if (now.onShow !== last.onShow || (isChanged && !camera.isAimedByHand && !handles.isHeld)) lookFrom();
    last = now;
    return { subject, state, layout, camera };
  }

  return {
    press: shortcuts(store, editor, lookFrom),
    draw() {
      const shot = shotNow();
      camera.isOrthographic = store.state.isOrthographic;
      scene.arrange(shot);
      stage.renderer.shadowMap.enabled = true;
      depthOfField.render(scene.scene, camera.current(), lensOf(store.state));
      handles.place(scene.pivot, shot?.layout.width ?? 1, camera);
      showCaptions(captions, shot, camera);
    },
  };
}

/** Keeps `above` as tall as it is during a drag in `below`, so that findings that come and go move no slider. */
function holdHeight(above: HTMLElement, below: HTMLElement): void {
  below.addEventListener('pointerdown', ({ target }) => {
    if (!(target as Element).matches('[type=range]')) return;
    Object.assign(above.style, { height: `${above.getBoundingClientRect().height}px`, overflow: 'hidden' });
    addEventListener('pointerup', () => Object.assign(above.style, { height: '', overflow: '' }), { once: true });
  });
}
