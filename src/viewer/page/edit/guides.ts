// The lines around a model that is being edited: its grid, floor, mirrors, cut, selection and brush.

import {
  BoxGeometry,
  BufferGeometry,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  type Vector3,
} from 'three';
import { sizeOf, withSpan } from '../../../core/box.js';
import type { Box } from '../../../core/vec.js';
import { inScene } from '../draw/axes.js';
import type { EditDocument } from './document.js';
import { MOST_DABS } from './material.js';
import type { EditState } from './state.js';

/** As in model.css. */
const AXIS_COLOURS = ['#f58a80', '#86d68f', '#7fb4ff'];

/** The floor has at most this many lines each way. */
const MOST_LINES = 48;

const UNIT_EDGES = new EdgesGeometry(new BoxGeometry().translate(0.5, -0.5, 0.5));

/** The edges of a box. Where the model hides them they show at `hiddenOpacity`. */
class Outline extends Group {
  constructor(color: string, hiddenOpacity = 0) {
    super();
    this.add(new LineSegments(UNIT_EDGES, new LineBasicMaterial({ color })));
    const look = { color, opacity: hiddenOpacity, transparent: true, depthTest: false };
    if (hiddenOpacity > 0) this.add(new LineSegments(UNIT_EDGES, new LineBasicMaterial(look)));
  }

  /** It stands a little off the box, so that the faces there do not hide it. */
  show(box: Box | undefined): void {
    this.visible = box !== undefined;
    if (!box) return;
    const [width, depth, height] = sizeOf(box);
    this.position.copy(inScene(box.min)).add(inScene([-0.03, -0.03, -0.03]));
    this.scale.set(width, height, depth).addScalar(0.06);
  }
}

/** All the lines, in cells. */
export class Guides extends Group {
  private readonly grid = new Outline('#565c6b');
  private readonly floor = new LineSegments(new BufferGeometry(), new LineBasicMaterial({ color: '#3c414d' }));
  private readonly mirrors = AXIS_COLOURS.map((colour) => new Outline(colour));
  /** Where the sprite's upright axis meets the floor. */
  private readonly foot = new Outline('#ecc45c');
  private readonly cut = new Outline('#f0a23c');
  private readonly selection = new Outline('#8fd0ff', 0.4);
  private readonly dabs = Array.from({ length: MOST_DABS }, () => new Outline('#ffffff', 0.2));
  private ruled?: Box;

  constructor() {
    super();
    this.add(this.grid, this.floor, this.foot, ...this.mirrors, this.cut, this.selection, ...this.dabs);
  }

  /** Puts each where the state has it. A ball that works on voxels shows on them, and needs no box. */
  show({ mirrors, slice, cursor, tool, size }: EditState, { buffer: { box }, history, source }: EditDocument): void {
    this.grid.show(box);
    this.rule(box);
    const [x, y] = source.model.pivot;
    this.foot.show({ min: [x - 0.25, y - 0.25, box.max[2]], max: [x + 0.25, y + 0.25, box.max[2]] });
    for (const [axis, plane] of mirrors.entries()) {
      this.mirrors[axis].show(plane === undefined ? undefined : withSpan(box, axis, plane, plane));
    }
    this.cut.show(slice && withSpan(box, slice.axis, slice.layer, slice.layer + 1));
    this.selection.show(history.selection?.box);
    for (const [at, outline] of this.dabs.entries()) {
      const dab = cursor?.dabs[at];
      outline.show(dab?.isRound && size > 2 && tool !== 'add' ? undefined : dab?.box);
    }
  }

  private rule(box: Box): void {
    if (box === this.ruled) return;
    this.ruled = box;
    const { min, max } = box;
    const step = 2 ** Math.max(0, Math.ceil(Math.log2(Math.max(...sizeOf(box).slice(0, 2)) / MOST_LINES)));
    const points: Vector3[] = [];
    for (const axis of [0, 1]) {
      for (let at = Math.ceil(min[axis] / step) * step; at <= max[axis]; at += step) {
        const line = withSpan(withSpan(box, 2, max[2] + 0.03, max[2] + 0.03), axis, at, at);
        points.push(inScene(line.min), inScene(line.max));
      }
    }
    this.floor.geometry.dispose();
    this.floor.geometry = new BufferGeometry().setFromPoints(points);
  }
}
