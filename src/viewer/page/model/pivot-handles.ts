import { Vector2, Vector3 } from 'three';
import { withPart } from '../../../core/box.js';
import { AXES } from '../../../core/vec.js';
import type { OrbitCamera } from '../draw/orbit-camera.js';
import { shape } from '../shell/dom.js';
import type { PivotEditor } from './pivot-editor.js';
import { type ModelStore, modelInEdit } from './state.js';

/** The length of an arm that lies across the picture, and the shortest that can still be dragged, in pixels. */
const [ARM, SHORTEST_ARM] = [72, 16];

/** The steps of a drag, in voxels: as a rule, and with Shift. */
const [STEP, FINE_STEP] = [1 / 2, 1 / 16];

/** Three arms over the picture, by which the pivot is dragged along each axis. */
export class PivotHandles {
  readonly element = shape('svg', { class: 'handles' });
  private readonly arms = AXES.map((name) => {
    const line = shape('line', {});
    const knob = shape('g', { class: 'knob' }, shape('circle', { r: 11 }), shape('text', {}, name));
    return { line, knob, group: shape('g', { class: `axis-${name}` }, line, knob), perVoxel: new Vector2() };
  });
  private readonly hub = shape(
    'g',
    {},
    ...this.arms.map(({ group }) => group),
    shape('circle', { r: 4, class: 'hub' }),
  );
  /** Whether an arm is being dragged. */
  isHeld = false;
  private readonly store: ModelStore;
  private readonly editor: PivotEditor;

  constructor(store: ModelStore, editor: PivotEditor) {
    this.store = store;
    this.editor = editor;
    this.element.append(this.hub);
    for (const [axis, { group }] of this.arms.entries()) group.onpointerdown = (event): void => this.drag(axis, event);
  }

  /** Lays the arms on the pivot, or hides them if there is none to drag. `width` is a voxel's. */
  place(pivot: Vector3, width: number, camera: OrbitCamera): void {
    const isShown = this.store.state.showsHandles && this.editor.current !== undefined;
    this.element.toggleAttribute('hidden', !isShown);
    if (!isShown) return;
    const hub = camera.toScreen(pivot);
    const onScreen = (step: Vector3): Vector2 => camera.toScreen(step.add(pivot)).sub(hub);
    const stretch = ARM / onScreen(camera.right).length();
    const steps = [new Vector3(width, 0, 0), new Vector3(0, 0, width), new Vector3(0, -1, 0)];
    this.hub.setAttribute('transform', `translate(${hub.x} ${hub.y})`);
    for (const [axis, { line, knob, group, perVoxel }] of this.arms.entries()) {
      const end = perVoxel.copy(onScreen(steps[axis])).clone().multiplyScalar(stretch);
      group.toggleAttribute('hidden', end.length() < SHORTEST_ARM);
      line.setAttribute('x2', String(end.x));
      line.setAttribute('y2', String(end.y));
      knob.setAttribute('transform', `translate(${end.x} ${end.y})`);
    }
  }

  private drag(axis: number, start: PointerEvent): void {
    const { state } = this.store;
    if (!state.subject) return;
    const { group } = this.arms[axis];
    const perVoxel = this.arms[axis].perVoxel.clone();
    const { pivot } = modelInEdit(state.subject, state.pivot);
    let continues = false;
    this.isHeld = true;
    group.setPointerCapture(start.pointerId);
    group.onpointermove = ({ clientX, clientY, shiftKey }): void => {
      const voxels = new Vector2(clientX - start.clientX, clientY - start.clientY).dot(perVoxel) / perVoxel.lengthSq();
      const step = shiftKey ? FINE_STEP : STEP;
      const move = withPart([0, 0, 0], axis, step * Math.round(voxels / step));
      if (this.editor.change({ set: pivot, move }, { continues })) continues = true;
    };
    group.onlostpointercapture = (): void => {
      group.onpointermove = null;
      this.isHeld = false;
    };
  }
}
