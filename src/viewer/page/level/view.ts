// The level view: a map or a mesh to walk through, with the models standing in it.

import { clamp } from '../../../core/vec.js';
import type { Host, View } from '../host.js';
import { box } from '../shell/dom.js';
import { HeldKeys, lookWithMouse } from '../shell/first-person.js';
import { holdsControl } from '../shell/keyboard.js';
import { toast } from '../shell/messages.js';
import { LevelScene } from './draw/scene.js';
import { reclaimKeys } from './focus.js';
import { pressShortcut } from './keys.js';
import { keepWorldLoaded } from './loading.js';
import { MaphackEditor } from './maphack/editor.js';
import { pressMaphackKey } from './maphack/keys.js';
import { maphackSection } from './maphack/section.js';
import { Mark } from './mark.js';
import { overlayParts, showProblems } from './overlay.js';
import { panelParts } from './panel.js';
import { Player } from './player.js';
import { formatCamera, parseCamera, type Viewpoint } from './rules/camera.js';
import { TICKS_PER_MS } from './rules/clock.js';
import { startOf } from './rules/places.js';
import { SpriteController } from './sprite-controller.js';
import { createLevelStore, type World } from './state.js';

/** After a stall, or after standing still, one step is no longer than this many seconds. */
const [LONGEST_STEP, FIRST_STEP] = [0.1, 1 / 60];

/** Opens the level view. */
export function openLevelView(host: Host): View {
  const { stage, overlay, panel, isBare } = host;
  const redraw = (): void => stage.requestDraw();
  const store = createLevelStore({ isAnimated: !isBare });
  const player = new Player(redraw);
  const controller = new SpriteController(store, host, player);
  const keys = new HeldKeys();
  const editor = new MaphackEditor(store, host);

  let scene: LevelScene | undefined;
  store.watch(['world'], ({ world }) => {
    if (!world) return;
    if (scene) player.changeLevel(scene.world.level, world.level);
    else player.jumpTo(firstViewpoint(world));
    scene?.dispose();
    scene = new LevelScene(world, scene);
    controller.enter(scene);
  });
  store.watch(['fullPvs'], ({ fullPvs }) => fullPvs && scene?.setPvs(fullPvs));
  store.watch(['lightmap'], ({ lightmap }) => lightmap && scene?.setLightmap(lightmap));
  store.watch(['fullPvs', 'pvs', 'frustum', 'portals', 'showsPortals', 'isFrozen'], redraw);
  store.watch(['isFlying', 'isLit', 'isAnimated', 'mark', 'chosen', 'picked', 'hacks'], redraw);

  const surface = box('level-surface');
  lookWithMouse(surface, player, (x, y) => {
    if (store.state.isPicking) controller.pickAt(x, y);
    return store.state.isPicking;
  });
  store.watch(['isPicking'], ({ isPicking }) => surface.classList.toggle('picking', isPicking));
  const mark = new Mark();
  overlay.append(surface, mark.element, ...overlayParts(store));
  showProblems(store, overlay);
  panel.append(...panelParts(store, host, player, controller, maphackSection(store, editor, controller)));
  keepWorldLoaded(store, host);

  let movedAt: number | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const draw = (now: number): void => {
    const { world, isFlying, isAnimated } = store.state;
    if (!world || !scene) {
      stage.renderer.clear();
      return;
    }
    const seconds = movedAt === undefined ? FIRST_STEP : clamp((now - movedAt) / 1000, 0, LONGEST_STEP);
    movedAt = player.advance(world.level, keys.intent, isFlying, seconds) ? now : undefined;
    const ticks = isAnimated ? now * TICKS_PER_MS : 0;
    const { changesAt, ...counts } = scene.draw(stage.renderer, stage.size, player.viewpoint, store.state, ticks);
    mark.putRound(controller.markedBox, scene.camera);
    store.set({ counts, place: formatCamera(player.viewpoint, world.level.frame) });

    clearTimeout(timer);
    if (movedAt !== undefined) redraw();
    else if (isAnimated && changesAt < Infinity) timer = setTimeout(redraw, (changesAt - ticks) / TICKS_PER_MS);
  };
  const press = (event: KeyboardEvent): boolean => {
    if (pressMaphackKey(event, editor, controller, player.viewpoint.angle)) return true;
    if (holdsControl(event) || event.altKey) return false;
    if (!keys.press(event)) return pressShortcut(event, store, controller);
    redraw();
    return true;
  };
  reclaimKeys(() => host.page.state.view === 'level', press);
  return { draw };
}

function firstViewpoint({ level, map }: World): Viewpoint {
  const typed = new URLSearchParams(location.search).get('cam');
  const asked = typed === null ? undefined : parseCamera(typed, level.frame);
  if (typed !== null && !asked) toast('?cam= takes four numbers: X,Y,Z,ANGLE.');
  return asked ?? startOf(level, map);
}
