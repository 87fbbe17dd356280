// Which voxel is under the pointer, and the label that says so.

import type { Ray } from 'three';
import { voxelAt } from '../../../core/voxel-model.js';
import { firstCellOnRay } from '../../../voxel/ray.js';
import { rayInGrid } from '../draw/axes.js';
import { hexOf } from '../draw/indexed-colour.js';
import type { OrbitCamera } from '../draw/orbit-camera.js';
import { box, element, fill } from '../shell/dom.js';
import type { ModelScene } from './scene.js';
import { frameOf, type ModelState, type ModelStore, mipOf, type Pointed } from './state.js';

/** Sets `pointed` as the pointer moves over `surface`, and gives the label that follows it. */
export function followPointer(
  surface: HTMLElement,
  store: ModelStore,
  scene: ModelScene,
  camera: OrbitCamera,
): HTMLElement {
  const label = element('output', { className: 'pointed' });
  const point = (pointed: Pointed | undefined): void => {
    if (JSON.stringify(pointed) !== JSON.stringify(store.state.pointed)) store.set({ pointed });
  };
  surface.onpointerleave = (): void => point(undefined);
  surface.onpointermove = ({ offsetX, offsetY, buttons }): void => {
    point(buttons === 0 ? voxelOnRay(camera.rayThrough(offsetX, offsetY), scene, store.state) : undefined);
    const shift = offsetX > surface.clientWidth - 200 ? `calc(${offsetX - 12}px - 100%)` : `${offsetX + 16}px`;
    label.style.translate = `${shift} ${offsetY + 18}px`;
  };

  store.watch(['pointed'], ({ pointed }) => {
    label.hidden = !pointed;
    if (!pointed) return;
    const [x, y, z] = pointed.position;
    const swatch = box('swatch');
    swatch.style.background = pointed.colour;
    fill(
      label,
      swatch,
      box('', box('', `x ${x}, y ${y}, z ${z}`), box('hint', `index ${pointed.index} · ${pointed.colour}`)),
    );
  });
  return label;
}

function voxelOnRay(ray: Ray, { figures }: ModelScene, state: ModelState): Pointed | undefined {
  for (const figure of ['model', 'matched'] as const) {
    const [loaded, { mesh }] = [state.subject?.[figure], figures[figure]];
    if (!loaded || !mesh.visible) continue;
    const { model } = frameOf(loaded, state).mips[mipOf(loaded, state)];
    const { origin, direction } = rayInGrid(ray, mesh);
    const position = firstCellOnRay(model.solid, origin, direction);
    const index = position && model.indexed.indices[voxelAt(model, ...position)];
    if (position && index !== undefined) return { figure, position, index, colour: hexOf(loaded.palette, index) };
  }
  return undefined;
}
