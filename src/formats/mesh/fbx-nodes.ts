// Where an FBX's nodes stand: its axes and units, and each node's pivots, rotation order and way of inheriting scale.
import { damaged } from '../../core/errors.js';
import type { MeshAxes } from '../../core/mesh.js';
import { AXES, cross, direction, dot, magnitude, type SignedAxis, scale, type Vec3, vec3 } from '../../core/vec.js';
import { type Affine, compose, forTangents, IDENTITY, invert, rotation, scaling, translation } from './affine.js';
import { type FbxObject, type FbxScene, linked, numberOf, vectorOf } from './fbx-scene.js';
import { Y_UP } from './source.js';

/** For each `RotationOrder`, the axes in the order in which they act. */
const ROTATION_ORDERS = [
  [0, 1, 2],
  [0, 2, 1],
  [1, 2, 0],
  [1, 0, 2],
  [2, 0, 1],
  [2, 1, 0],
];

/** The values of `InheritType`. The first keeps a parent's scale from shearing, and the last is for Maya's joints. */
const INHERIT = { ownAxes: 0, plainly: 1, noParentScale: 2 };

const ONES: Vec3 = [1, 1, 1];

/** A model, and the place of its parent in the list of all nodes. */
export interface FbxNode {
  model: FbxObject;
  parent?: number;
}

/** The properties as a clip has them at some time, or as they were saved. */
export interface FbxPose {
  read: typeof vectorOf;
  /** Where a model is between two frames of a baked turn. */
  bakedTurnOf?(model: FbxObject): { from: Vec3; to: Vec3; share: number } | undefined;
}

/** The file's own axes, and the change that makes its coordinates right-handed metres, as glTF's are. */
export function readSpace({ settings }: FbxScene): { axes: MeshAxes; toMetres: Affine } {
  const axisOf = (name: string, usual: number): SignedAxis => {
    const axis = AXES[numberOf(settings, name, usual)] ?? AXES[usual];
    return numberOf(settings, `${name}Sign`, 1) < 0 ? `-${axis}` : axis;
  };
  const [side, up, front] = ['CoordAxis', 'UpAxis', 'FrontAxis'].map(axisOf);
  const handedness = dot(direction(side), cross(direction(up), direction(front)));
  const centimetres = numberOf(settings, 'UnitScaleFactor', 1);
  const unit = centimetres > 0 ? centimetres / 100 : 1;
  const factors = vec3((axis) => (handedness < 0 && direction(side)[axis] !== 0 ? -unit : unit));
  return { axes: up.at(-1) === front.at(-1) ? Y_UP : { up, front }, toMetres: scaling(factors) };
}

/** Every model, each after its parent. */
export function listNodes({ objects }: FbxScene): FbxNode[] {
  const models = objects.filter(({ type }) => type === 'Model');
  const parents = new Map(models.map((model) => [model, parentOf(model)]));
  const nodes: FbxNode[] = models.filter((model) => !parents.get(model)).map((model) => ({ model }));
  for (const [parent, { model: above }] of nodes.entries()) {
    for (const model of new Set(linked(above.children, 'Model'))) {
      if (parents.get(model) === above) nodes.push({ model, parent });
    }
  }
  if (nodes.length < models.length) throw damaged('FBX', 'a node is its own parent');
  return nodes;
}

/** Where each node stands in its parent. */
export function placeNodes(nodes: FbxNode[], pose: FbxPose): Affine[] {
  const scales: { inherited: Vec3; total: Vec3 }[] = [];
  return nodes.map(({ model, parent }) => {
    const own = pose.read(model, 'Lcl Scaling', 1);
    const local = localOf(model, own, pose);
    const mode = numberOf(model, 'InheritType', INHERIT.plainly);
    if (parent === undefined || mode === INHERIT.plainly) {
      scales.push({ inherited: ONES, total: own });
      return local;
    }
    const above = scales[parent];
    const inherited = mode === INHERIT.ownAxes ? above.total : above.inherited;
    scales.push({ inherited, total: vec3((axis) => own[axis] * inherited[axis]) });
    return compose(translation(local[3]), invert(scaling(above.total)), forTangents(local), scaling(inherited));
  });
}

/** Where a node's mesh stands in it. Its children do not follow: this is how 3ds Max moves a pivot. */
export function geometricPlace(model: FbxObject): Affine {
  return compose(
    translation(vectorOf(model, 'GeometricTranslation')),
    eulerTurn(vectorOf(model, 'GeometricRotation')),
    scaling(vectorOf(model, 'GeometricScaling', 1)),
  );
}

/** The turn of three angles in degrees. */
export function eulerTurn(angles: Vec3, order = ROTATION_ORDERS[0]): Affine {
  const turns = order.filter((axis) => angles[axis] !== 0);
  return compose(IDENTITY, ...turns.reverse().map((axis) => rotation(IDENTITY[axis], (angles[axis] * Math.PI) / 180)));
}

/** `change`, done about `pivot` in place of the origin. */
export function about(pivot: Vec3, change: Affine): Affine {
  return compose(translation(pivot), change, translation(scale(pivot, -1)));
}

/** A connection to a property, such as a camera's target, makes no parent. */
function parentOf({ parents }: FbxObject): FbxObject | undefined {
  return parents.find(({ object, property }) => object.type === 'Model' && property === '')?.object;
}

function localOf(model: FbxObject, factors: Vec3, pose: FbxPose): Affine {
  const { read } = pose;
  return compose(
    translation(read(model, 'Lcl Translation')),
    translation(read(model, 'RotationOffset')),
    about(read(model, 'RotationPivot'), turnOf(model, pose)),
    translation(read(model, 'ScalingOffset')),
    about(read(model, 'ScalingPivot'), scaling(factors)),
  );
}

/** The order, and the turns before and after, count only where the node says so. */
function turnOf(model: FbxObject, pose: FbxPose): Affine {
  if (!numberOf(model, 'RotationActive', 1) || numberOf(model, 'RotationSpaceForLimitOnly', 0)) {
    return ownTurnOf(model, pose);
  }
  return compose(
    eulerTurn(pose.read(model, 'PreRotation')),
    ownTurnOf(model, pose, ROTATION_ORDERS[numberOf(model, 'RotationOrder', 0)]),
    invert(eulerTurn(pose.read(model, 'PostRotation'))),
  );
}

/** Baked angles may jump by 180° or 360° from one frame to the next while the joint hardly moves, so turns are mixed. */
function ownTurnOf(model: FbxObject, pose: FbxPose, order?: number[]): Affine {
  const baked = pose.bakedTurnOf?.(model);
  if (!baked) return eulerTurn(pose.read(model, 'Lcl Rotation'), order);
  const from = eulerTurn(baked.from, order);
  const [x, y, z] = compose(invert(from), eulerTurn(baked.to, order));
  const axis: Vec3 = [y[2] - z[1], z[0] - x[2], x[1] - y[0]];
  return compose(from, rotation(axis, baked.share * Math.atan2(magnitude(axis), x[0] + y[1] + z[2] - 1)));
}
