import { Vector3 } from 'three';
import { box, fill } from '../page/dom.js';
import type { OrbitCamera } from './camera.js';
import type { FigureName } from './layout.js';
import type { Shot } from './scene.js';

/** Names each figure above its head, when there is more than the model itself. */
export function showCaptions(layer: HTMLElement, shot: Shot | undefined, camera: OrbitCamera): void {
  fill(layer);
  if (!shot || (shot.layout.row.size === 1 && !shot.subject.matched)) return;
  const { model, matched } = shot.subject;
  const names: Record<FigureName, string> = {
    source: 'Mesh',
    model: matched ? 'Before' : 'Voxels',
    matched: 'After',
    sprite: model.frames[0].sprite.isTile ? 'Tile' : 'Fallback sprite',
  };
  const { row, extent } = shot.layout;
  const [right, top] = [camera.right, new Vector3(0, extent.high, 0)];
  const rim = [-1, 1].map((way) => new Vector3(-right.z, 0, right.x).multiplyScalar((way * extent.deep) / 2).add(top));
  const y = Math.min(...rim.map((point) => camera.toScreen(point).y));
  for (const [name, offset] of row) {
    const { x } = camera.toScreen(top.clone().addScaledVector(right, offset));
    layer.appendChild(box('caption', names[name])).style.translate = `calc(${x}px - 50%) ${Math.max(56, y - 30)}px`;
  }
}
