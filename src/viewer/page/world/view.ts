// The World tab: the selected file at any size, streamed in chunks, to fly through.

import { errorData, type Remark } from '../../../core/errors.js';
import { clamp } from '../../../core/vec.js';
import type { WorldSummary } from '../../shared/world.js';
import { get } from '../api.js';
import { DepthOfField } from '../draw/depth-of-field.js';
import type { Host, View } from '../host.js';
import { bind, button, toggle } from '../shell/controls.js';
import { box, fill } from '../shell/dom.js';
import { HeldKeys, lookWithMouse } from '../shell/first-person.js';
import { focusDock, USUAL_BLUR } from '../shell/focus-dock.js';
import { holdsControl, shortcutKey } from '../shell/keyboard.js';
import { problemCard } from '../shell/messages.js';
import { selectedEntry } from '../shell/selection.js';
import { Store } from '../store.js';
import { flown, overviewPose, type Pose, startPose, turned } from './flight.js';
import { WorldLoader } from './loader.js';
import { worldPanel } from './panel.js';
import { WorldScene } from './scene.js';
import type { WorldState, WorldStore } from './state.js';

/** After a stall, or after standing still, one step is no longer than this many seconds. */
const [LONGEST_STEP, FIRST_STEP] = [0.25, 1 / 60];

/** At first the longest side takes this many seconds to fly along. */
const CROSSING_SECONDS = 12;
const [SLOWEST, FASTEST] = [2, 8000];

/** For each step of blur. */
const APERTURE = 0.002;

const NOTHING_SELECTED = { file: 'Nothing to show', message: 'no model is selected', hint: 'Choose one in the list.' };

/** Opens the World tab. */
export function openWorldView(host: Host): View {
  const { stage, overlay, panel } = host;
  const store = new Store<WorldState>({
    pose: { eye: [0, 0, 0], yaw: 0, pitch: 0 },
    speed: SLOWEST,
    isLit: true,
    isFocusing: false,
    blur: USUAL_BLUR,
  });
  const [scene, keys, depthOfField] = [new WorldScene(), new HeldKeys(), new DepthOfField(stage.renderer)];
  const [surface, message, figures] = [box('pointer'), box('pointer'), worldPanel(store)];

  const look = (right: number, up: number): void => store.set({ pose: turned(store.state.pose, right, up) });
  lookWithMouse(surface, { look }, (x, y) => {
    if (store.state.isFocusing) store.set({ focus: depthOfField.pointAt(scene.scene, scene.camera, x, y) });
    return store.state.isFocusing;
  });
  surface.onwheel = ({ deltaY }): void =>
    store.set({ speed: clamp(store.state.speed * 1.25 ** -Math.sign(deltaY), SLOWEST, FASTEST) });

  const goTo = (poseIn: (world: WorldSummary) => Pose) => (): void => {
    const { subject } = store.state;
    if (subject) store.set({ pose: poseIn(subject.loader.world) });
  };
  const shortcuts = new Map([
    ['1', goTo(startPose)],
    ['2', goTo(overviewPose)],
    ['l', () => store.set({ isLit: !store.state.isLit })],
    ['f', () => store.set({ isFocusing: !store.state.isFocusing })],
    ['escape', () => store.set({ focus: undefined })],
  ]);
  const controls = box(
    'dock',
    button('Start', 'Go back to where the file starts (1)', goTo(startPose)),
    button('Overview', 'Look at all of it (2)', goTo(overviewPose)),
    toggle(
      'Light',
      'Shade the sides and add haze. Without it, each voxel has its exact colour (L)',
      bind(store, 'isLit'),
    ),
    toggle('Focus', 'Depth of field: a click says what is sharp (F)', bind(store, 'isFocusing')),
  );
  const docks = box('docks', box('spacer'), focusDock(store, 'isFocusing'), controls);
  fill(overlay, surface, docks, message);
  fill(panel, figures.element);
  store.watch(['subject', 'problem'], ({ subject, problem }) => {
    docks.hidden = !subject;
    fill(message, problem && problemCard(problem)).hidden = !problem;
  });
  store.watchAll(() => stage.requestDraw());
  followSelection(host, store, scene);

  let movedAt: number | undefined;
  function fly(now: number): void {
    const { intent } = keys;
    const seconds = movedAt === undefined ? FIRST_STEP : clamp((now - movedAt) / 1000, 0, LONGEST_STEP);
    movedAt = intent.forward || intent.right || intent.up || intent.turn ? now : undefined;
    if (movedAt !== undefined) store.set({ pose: flown(store.state.pose, intent, store.state.speed, seconds) });
  }

  return {
    press(event) {
      if (holdsControl(event) || event.altKey) return false;
      const action = shortcuts.get(shortcutKey(event));
      if (!event.repeat) action?.();
      stage.requestDraw();
      return action !== undefined || keys.press(event);
    },
    draw(now) {
      fly(now);
      const { subject, pose, isLit, isFocusing, focus, blur } = store.state;
      if (subject) figures.report(subject.loader.update(scene.aim(subject.loader.world, pose, stage.size, isLit)));
      depthOfField.render(
        scene.scene,
        scene.camera,
        isFocusing && focus ? { focus, aperture: APERTURE * blur } : undefined,
      );
    },
  };
}

/** Opens the selected file while the tab shows, again after each change on disk, and frees it when the tab is left. */
function followSelection({ page, stage }: Host, store: WorldStore, scene: WorldScene): void {
  let [wanted, flownIn] = ['', ''];
  let losses = 0;
  function replace(subject?: WorldState['subject'], problem?: Remark): void {
    store.state.subject?.loader.dispose();
    store.set({ subject, problem });
  }

  async function update(): Promise<void> {
    const { view, port, isConnected } = page.state;
    const entry = selectedEntry(page.state);
    const own = JSON.stringify(view === 'world' && [entry?.id, entry?.revision, port, losses]);
    if (own === wanted || !isConnected) return;
    wanted = own;
    if (view !== 'world' || !entry) return replace(undefined, view === 'world' ? NOTHING_SELECTED : undefined);
    const query = { id: entry.id, port };
    const world = await stage.during(() => get<WorldSummary>('world', query).catch(errorData));
    if (own !== wanted) return;
    if (!('size' in world)) return replace(undefined, world);
    replace({ entry, loader: new WorldLoader(world, query, scene, stage, (problem) => replace(undefined, problem)) });
    // The camera keeps still when a file changes.
    if (entry.id === flownIn) return;
    flownIn = entry.id;
    store.set({ pose: startPose(world), speed: Math.max(...world.size, 100) / CROSSING_SECONDS, focus: undefined });
  }

  page.watch(['view', 'selected', 'catalogue', 'port'], () => void update());
  // The graphics card had the only copy of the vertices.
  stage.renderer.domElement.addEventListener('webglcontextlost', () => replace());
  stage.renderer.domElement.addEventListener('webglcontextrestored', () => {
    losses++;
    void update();
  });
}
