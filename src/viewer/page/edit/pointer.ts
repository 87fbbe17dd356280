// The tools under the pointer. A press that no tool takes is left to the camera.

import { Vector2 } from 'three';
import { withPart } from '../../../core/box.js';
import { TRANSPARENT_INDEX } from '../../../core/palette.js';
import { add, type Vec3 } from '../../../core/vec.js';
import { AIR } from '../../../voxel/edit/chunk-buffer.js';
import { fillEverywhere, fillPatch } from '../../../voxel/edit/fill.js';
import { rampToRamp } from '../../../voxel/edit/palette-ramps.js';
import { type SelectOptions, startSelecting } from '../../../voxel/edit/select-drag.js';
import { type Aim, aimOf, dabsAt, Stroke, voxelOnRay } from '../../../voxel/edit/stroke.js';
import type { CellRay } from '../../../voxel/ray.js';
import type { OrbitCamera } from '../draw/orbit-camera.js';
import { dropFocus } from '../shell/keyboard.js';
import type { EditDocument } from './document.js';
import type { Editor } from './editor.js';
import type { EditScene } from './scene.js';
import { brushOf, type EditStore, revise, tileBox } from './state.js';

/** A tool while the button is down. */
interface Drag {
  move(to: Vector2): void;
  end(isKept: boolean): void;
}

/** A fast stroke is followed in steps of this many pixels, so that it leaves no gaps. */
const STEP_PIXELS = 1;

/** Works the tools with the left button. */
export class Pointer {
  /** Whether Space is down, which lends the left button to the camera. */
  isTurning = false;
  private drag?: Drag;
  /** Where the pointer is, while it is over the picture. */
  private place?: Vector2;
  /** Where the last stroke ended, from which Shift draws a line. */
  private lastCell?: Vec3;
  private readonly store: EditStore;
  private readonly editor: Editor;
  private readonly scene: EditScene;
  private readonly camera: OrbitCamera;

  constructor(surface: HTMLElement, store: EditStore, editor: Editor, scene: EditScene, camera: OrbitCamera) {
    this.store = store;
    this.editor = editor;
    this.scene = scene;
    this.camera = camera;
    const placeOf = ({ offsetX, offsetY }: PointerEvent): Vector2 => new Vector2(offsetX, offsetY);
    const press = (event: PointerEvent): void => {
      // The list and the sliders would keep the arrow keys.
      dropFocus();
      if (!this.drag && event.button === 0 && !this.isTurning) this.drag = this.start(placeOf(event), event);
      if (!this.drag) return;
      event.stopImmediatePropagation();
      surface.setPointerCapture(event.pointerId);
    };
    surface.addEventListener('pointerdown', press, { capture: true });
    surface.onpointermove = (event): void => {
      this.place = event.buttons === 0 || this.drag ? placeOf(event) : undefined;
      if (this.drag) this.drag.move(placeOf(event));
      else this.hover();
    };
    surface.onpointerup = surface.onpointercancel = (): void => this.release(true);
    surface.onpointerleave = (): void => {
      this.place = undefined;
      this.hover();
    };
    store.watch(['document'], () => {
      this.release(true);
      this.lastCell = undefined;
    });
    store.watch(['tool', 'shape', 'size', 'mirrors', 'slice', 'revision'], () => this.drag || this.hover());
  }

  get isDragging(): boolean {
    return this.drag !== undefined;
  }

  /** Ends a drag, and keeps or drops what it did. */
  release(isKept: boolean): void {
    const { drag } = this;
    this.drag = undefined;
    drag?.end(isKept);
  }

  private rayAt({ x, y }: Vector2): CellRay {
    return this.scene.inCells(this.camera.rayThrough(x, y));
  }

  private hover(): void {
    const { state } = this.store;
    const ray = this.place && this.rayAt(this.place);
    const aim = ray && state.document && aimOf(state.document.buffer, ray, brushOf(state, state.document));
    if (aim) this.showCursor(aim, ray);
    else if (state.cursor) this.store.set({ cursor: undefined });
  }

  private showCursor(aim: Aim, ray: CellRay, from?: Aim): void {
    const { state } = this.store;
    if (!state.document) return;
    const dabs = dabsAt(aim, ray, brushOf(state, state.document), from);
    this.store.set({ cursor: { cell: aim.cell, index: state.document.buffer.get(...aim.cell), dabs } });
  }

  private start(at: Vector2, { altKey, shiftKey, ctrlKey, metaKey }: PointerEvent): Drag | undefined {
    const { document, tool } = this.store.state;
    if (!document) return undefined;
    if (altKey || tool === 'pick') return this.picking(at, document);
    if (tool === 'select') return this.selecting(at, document, { isCopy: ctrlKey || metaKey, isAdded: shiftKey });
    return tool === 'fill' ? this.filling(at, document) : this.stroking(at, document, shiftKey);
  }

  private stroking(at: Vector2, document: EditDocument, isLine: boolean): Drag | undefined {
    const brush = brushOf(this.store.state, document);
    const start = aimOf(document.buffer, this.rayAt(at), brush);
    if (!start) return undefined;
    const stroke = new Stroke(document.buffer, brush, start);
    let last = at;
    const move = (to: Vector2): void => {
      const steps = brush.shape === 'box' ? 1 : Math.max(1, Math.ceil(last.distanceTo(to) / STEP_PIXELS));
      let aim: Aim | undefined;
      for (let step = 1; step <= steps; step++)
        aim = stroke.moveTo(this.rayAt(last.clone().lerp(to, step / steps))) ?? aim;
      last = to;
      this.lastCell = aim?.cell ?? this.lastCell;
      if (aim) this.showCursor(aim, this.rayAt(to), start);
    };

    const from = isLine && brush.shape !== 'box' ? this.lastCell : undefined;
    // Colour follows the surface as it is seen, and a line of voxels goes straight through the air.
    if (from && brush.effect.kind === 'recolour')
      last = this.camera.toScreen(this.scene.pointOf(middleOfFace(from, start, this.rayAt(at))));
    else if (from) stroke.lineFrom(from, this.rayAt(at));
    move(at);
    return { move, end: (isKept) => this.finish(document, isKept) };
  }

  private filling(at: Vector2, document: EditDocument): Drag | undefined {
    const { state } = this.store;
    const { buffer, source } = document;
    const [ray, brush] = [this.rayAt(at), brushOf(state, document)];
    const aim = aimOf(buffer, ray, brush);
    if (!aim) return undefined;
    for (const { box, region } of dabsAt(aim, ray, brush)) {
      const old = buffer.getBefore(...box.min);
      if (old === AIR) continue;
      const recolouring = state.fillsRamp ? rampToRamp(source.ramps, old, state.index) : new Map([[old, state.index]]);
      if (state.fillsEverywhere) fillEverywhere(buffer, recolouring, region);
      else fillPatch(buffer, box.min, recolouring, region);
    }
    this.showCursor(aim, ray);
    return { move: () => {}, end: (isKept) => this.finish(document, isKept) };
  }

  private picking(at: Vector2, document: EditDocument): Drag | undefined {
    const pick = (place: Vector2): boolean => {
      const { slice, tile } = this.store.state;
      const ray = this.rayAt(place);
      const hit = voxelOnRay(document.buffer, ray, slice);
      const [ofVoxel, ofTile] = [
        hit && document.buffer.get(...hit.cell),
        tile === 'off' ? undefined : tileIndex(ray, document),
      ];
      const index = tile === 'over' ? (ofTile ?? ofVoxel) : (ofVoxel ?? ofTile);
      if (index !== undefined && index !== TRANSPARENT_INDEX) this.store.set({ index });
      return index !== undefined;
    };
    return pick(at) ? { move: pick, end: () => {} } : undefined;
  }

  private selecting(
    at: Vector2,
    document: EditDocument,
    keys: Pick<SelectOptions, 'isCopy' | 'isAdded'>,
  ): Drag | undefined {
    const { slice, selectsThrough: goesThrough } = this.store.state;
    const { buffer, history } = document;
    const before = history.selection;
    const follow = startSelecting(buffer, this.rayAt(at), before, { slice, goesThrough, ...keys });
    if (!follow) return undefined;
    const move = (to: Vector2): void => {
      history.selection = follow(this.rayAt(to));
      revise(this.store, { cursor: undefined });
    };
    move(at);
    const end = (isKept: boolean): void => {
      const after = history.selection;
      history.selection = before;
      if (!isKept) buffer.rollBack();
      this.editor.commit(document, isKept ? after : before);
    };
    return { move, end };
  }

  private finish(document: EditDocument, isKept: boolean): void {
    if (!isKept) document.buffer.rollBack();
    this.editor.commit(document);
  }
}

/** The middle of the face of `cell` that looks the same way as the one that is aimed at. */
function middleOfFace(cell: Vec3, { axis }: Aim, { direction }: CellRay): Vec3 {
  return add(cell, withPart([0.5, 0.5, 0.5], axis, Number(direction[axis] < 0)));
}

/** The index of the tile's pixel on a ray, unless that is a hole. */
function tileIndex({ origin, direction }: CellRay, document: EditDocument): number | undefined {
  const { picture, scale } = document.source.tile;
  const { min } = tileBox(document);
  const time = (min[1] - origin[1]) / direction[1];
  const [x, y] = [0, 2].map((axis) => Math.floor(scale * (origin[axis] + time * direction[axis] - min[axis])));
  const index = x >= 0 && x < picture.width ? picture.indices[y * picture.width + x] : undefined;
  return index === TRANSPARENT_INDEX ? undefined : index;
}
