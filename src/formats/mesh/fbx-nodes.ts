// Where an FBX's nodes stand: its axes and units, and each node's pivots, rotation order and way of inheriting scale.
import { damaged } from '../../core/errors.js';
import { checkLimit } from '../../core/limits.js';
import type { MeshAxes } from '../../core/mesh.js';
import { AXES, add, cross, direction, dot, type SignedAxis, scale, type Vec3, vec3 } from '../../core/vec.js';
import { type Affine, compose, forTangents, invert, scaling, translation } from './affine.js';
import { type FbxObject, type FbxScene, linked, numberOf, vectorOf } from './fbx-scene.js';
import { eulerTurn, hasTurnSettings, orderOf } from './fbx-turns.js';
import { Y_UP } from './source.js';

/** The values of `InheritType`. The first keeps a parent's scale from shearing, and the last is for Maya's joints. */
const INHERIT = { ownAxes: 0, plainly: 1, noParentScale: 2 };

/** Each part is known by the names of all the nodes above it, so a long chain costs its square. */
const MOST_DEPTH = 1000;

const ONES: Vec3 = [1, 1, 1];

/** A model, and the place of its parent in the list of all nodes. */
export interface FbxNode {
  model: FbxObject;
  parent?: number;
}

/** A property as a clip has it at some time, or else as it was saved. */
export type PropertyReader = typeof vectorOf;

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
  const depths: number[] = [];
  for (const [parent, { model: above, parent: grandparent = -1 }] of nodes.entries()) {
    depths[parent] = 1 + (depths[grandparent] ?? 0);
    checkLimit(depths[parent], MOST_DEPTH, 'nodes inside one another', 'Flatten the hierarchy, and export again.');
    for (const model of new Set(linked(above.children, 'Model'))) {
      if (parents.get(model) === above) nodes.push({ model, parent });
    }
  }
  if (nodes.length < models.length) throw damaged('FBX', 'a node is its own parent');
  return nodes;
}

/** Where each node stands in its parent. */
export function placeNodes(nodes: FbxNode[], read: PropertyReader): Affine[] {
  const scales: { inherited: Vec3; total: Vec3 }[] = [];
  return nodes.map(({ model, parent }) => {
    const own = read(model, 'Lcl Scaling', 1);
    const local = localOf(model, own, read);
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

/** `change`, done about `pivot` in place of the origin. */
export function about(pivot: Vec3, change: Affine): Affine {
  if (isZero(pivot)) return change;
  return compose(translation(pivot), change, translation(scale(pivot, -1)));
}

const isZero = (vector: Vec3): boolean => vector.every((part) => part === 0);

/** A connection to a property, such as a camera's target, makes no parent. */
function parentOf({ parents }: FbxObject): FbxObject | undefined {
  return parents.find(({ object, property }) => object.type === 'Model' && property === '')?.object;
}

function localOf(model: FbxObject, factors: Vec3, read: PropertyReader): Affine {
  const offset = read(model, 'ScalingOffset');
  return compose(
    translation(add(read(model, 'Lcl Translation'), read(model, 'RotationOffset'))),
    about(read(model, 'RotationPivot'), turnOf(model, read)),
    ...(isZero(offset) ? [] : [translation(offset)]),
    about(read(model, 'ScalingPivot'), scaling(factors)),
  );
}

function turnOf(model: FbxObject, read: PropertyReader): Affine {
  const own = eulerTurn(read(model, 'Lcl Rotation'), orderOf(model));
  if (!hasTurnSettings(model)) return own;
  return compose(eulerTurn(read(model, 'PreRotation')), own, invert(eulerTurn(read(model, 'PostRotation'))));
}
