// The studio's depth of field: a click says what is sharp.

import type { DepthOfField, Lens } from '../draw/depth-of-field.js';
import type { OrbitCamera } from '../draw/orbit-camera.js';
import { CLICK_SLACK } from '../shell/first-person.js';
import type { ModelScene } from './scene.js';
import type { ModelState, ModelStore } from './state.js';

/** For each step of blur. A model is shallow beside its distance, so the lens is a very wide one. */
const APERTURE = 0.014;

/** The lens that the state asks for, if any. */
export function lensOf({ isStudio, focus, blur }: ModelState): Lens | undefined {
  return isStudio && focus ? { focus, aperture: APERTURE * blur } : undefined;
}

/** Sets `focus` at each click on `surface` in the studio. Another model starts sharp. */
export function focusOnClick(
  surface: HTMLElement,
  store: ModelStore,
  { scene }: ModelScene,
  camera: OrbitCamera,
  depthOfField: DepthOfField,
): void {
  let pressed = [0, 0];
  surface.addEventListener('pointerdown', ({ offsetX, offsetY }) => {
    pressed = [offsetX, offsetY];
  });
  surface.addEventListener('click', ({ offsetX, offsetY }) => {
    if (!store.state.isStudio || Math.hypot(offsetX - pressed[0], offsetY - pressed[1]) > CLICK_SLACK) return;
    const [x, y] = [(2 * offsetX) / surface.clientWidth - 1, 1 - (2 * offsetY) / surface.clientHeight];
    store.set({ focus: depthOfField.pointAt(scene, camera.current(), x, y) });
  });
  let id: string | undefined;
  store.watch(['subject'], ({ subject, focus }) => {
    const before = id;
    id = subject?.entry.id ?? id;
    if (focus && id !== before) store.set({ focus: undefined });
  });
}
