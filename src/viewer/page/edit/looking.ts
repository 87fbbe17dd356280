// The Edit tab's camera, in terms of the model's cells.

import { Vector3 } from 'three';
import { withPart } from '../../../core/box.js';
import { cross, type Vec3 } from '../../../core/vec.js';
import { PORT_FACTS } from '../../../ports/index.js';
import { OrbitCamera, SIDES, type Side } from '../draw/orbit-camera.js';
import type { Host } from '../host.js';
import type { EditScene } from './scene.js';
import type { EditStore } from './state.js';

/** The pixels that the docks cover at the top and the bottom. */
const MARGINS = [56, 76] as const;

/** Aims the camera at the document, and tells which way it looks. */
export class Looking {
  readonly camera: OrbitCamera;
  private readonly host: Host;
  private readonly store: EditStore;
  private readonly scene: EditScene;

  constructor(host: Host, store: EditStore, scene: EditScene, surface: HTMLElement) {
    this.host = host;
    this.store = store;
    this.scene = scene;
    this.camera = new OrbitCamera(host.stage, surface, { leavesLeftButton: true });
    store.watch(['isOrthographic'], ({ isOrthographic }) => {
      this.camera.isOrthographic = isOrthographic;
    });
    store.watch(['document', 'hasCubes'], () => this.place());
    host.page.watch(['port'], () => this.place());

    // The camera keeps still when a file changes on disk.
    let framed: string | undefined;
    store.watch(['document'], ({ document }) => {
      if (!document) return;
      const now = [document.id, document.source.model.size].join();
      if (now !== framed) this.frame();
      framed = now;
    });
    // A flat picture can match the model only when that is seen straight from the front.
    let wasOff = true;
    store.watch(['tile'], ({ tile }) => {
      const isNew = wasOff && tile !== 'off';
      wasOff = tile === 'off';
      if (!isNew) return;
      store.set({ isOrthographic: true });
      this.frame(new Vector3(...SIDES.front));
    });
  }

  /** Takes the grid in from a side or, if the camera is there already, from the one opposite. */
  lookFrom(side: Side): void {
    const away = new Vector3(...SIDES[side]).normalize();
    const isThere = this.camera.current().getWorldDirection(new Vector3()).dot(away) < -0.9999;
    const opposite = side === 'top' ? new Vector3(1, -1, 1) : new Vector3(-1, 1, -1);
    this.frame(isThere && !this.camera.isAimedByHand ? away.multiply(opposite) : away);
  }

  /** The way that the middle of the picture looks, in cells. */
  gaze(): Vec3 {
    const { x, y } = this.host.stage.size;
    return this.scene.inCells(this.camera.rayThrough(x / 2, y / 2)).direction;
  }

  /** The steps of one cell that come nearest to the picture's right, its up and its depth. */
  axes(): Record<'right' | 'up' | 'away', Vec3> {
    const { x, z } = this.camera.right;
    const right = nearestStep([x, z, 0]);
    const away = nearestStep(this.gaze().map((part, axis) => (right[axis] ? 0 : part)));
    return { right, away, up: cross(right, away) };
  }

  private place(): void {
    const { document, hasCubes } = this.store.state;
    if (document) this.scene.place(document, hasCubes ? 1 : PORT_FACTS[this.host.page.state.port].voxelWidth);
  }

  private frame(from?: Vector3): void {
    const { document } = this.store.state;
    if (document) this.camera.frame(this.scene.extentOf(document), this.host.isBare ? [0, 0] : MARGINS, from);
  }
}

function nearestStep(way: readonly number[]): Vec3 {
  const lengths = way.map(Math.abs);
  const axis = lengths.indexOf(Math.max(...lengths));
  return withPart([0, 0, 0], axis, Math.sign(way[axis]));
}
