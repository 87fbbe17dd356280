import { Vector3 } from 'three';
import { cornersOf, type OrbitCamera } from '../draw/orbit-camera.js';
import { box, fill } from '../shell/dom.js';
import type { FigureName } from './layout.js';
import type { Shot } from './scene.js';

/** The height of a caption and the gap below it, in CSS pixels. */
export const CAPTION_ROOM = 30;

/** Names each figure above its head, when there is more than the model itself. */
export function showCaptions(layer: HTMLElement, shot: Shot | undefined, camera: OrbitCamera): void {
  fill(layer);
  if (!shot || (shot.layout.row.size === 1 && !shot.subject.matched)) return;
  const { model, matched, neighbour } = shot.subject;
  const names: Record<FigureName, string> = {
    picture: 'Picture',
    source: 'Mesh',
    model: matched ? 'Before' : neighbour ? shot.subject.entry.name : 'Voxels',
    matched: 'After',
    sprite: model.frames[0].sprite.isTile ? 'Tile' : 'Fallback sprite',
    neighbour: neighbour?.entry.name ?? '',
  };
  const { row, extent } = shot.layout;
  const [right, middle] = [camera.right, new Vector3(0, (extent.low + extent.high) / 2, 0)];
  const y = Math.min(...cornersOf(extent).map((corner) => camera.toScreen(corner).y));
  for (const [name, offset] of row) {
    const { x } = camera.toScreen(middle.clone().addScaledVector(right, offset));
    layer.appendChild(box('caption', names[name])).style.translate =
      `calc(${x}px - 50%) ${Math.max(56, y - CAPTION_ROOM)}px`;
  }
}
