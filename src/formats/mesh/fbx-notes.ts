// What an FBX may hold that voxtool does without.
import { childOf, numbersIn, textIn } from './fbx-records.js';
import { type FbxObject, type FbxScene, linked } from './fbx-scene.js';

const isSurface = ({ type, subtype }: FbxObject): boolean =>
  type === 'Geometry' && /^(Nurbs?|(Trim)?NurbsSurface|Patch)$/.test(subtype);

/** Whether a curve node changes such a property of such an object. Maya keys many that stay as they are. */
function drives({ type, parents, children }: FbxObject, target: string, name: RegExp): boolean {
  if (type !== 'AnimationCurveNode') return false;
  const isTarget = parents.some(({ object, property }) => object.type === target && name.test(property));
  return (
    isTarget && linked(children, 'AnimationCurve').some(({ record }) => varies(numbersIn(record, 'KeyValueFloat')))
  );
}

const varies = (values: ArrayLike<number>): boolean => new Set(Array.from(values)).size > 1;

/** Each note, and what calls for it. */
const LACKS: [string, (object: FbxObject) => boolean][] = [
  ['left out its NURBS and patch surfaces', isSurface],
  ['left out its curves and lines', ({ type, subtype }) => type === 'Geometry' && /^(NurbsCurve|Line)$/.test(subtype)],
  ['left out its constraints; bake the animation to keep their effect', ({ type }) => type === 'Constraint'],
  ['left out its vertex cache', ({ subtype }) => subtype === 'VertexCacheDeformer'],
  ['left out the animation of visibility', (object) => drives(object, 'Model', /^Visibility$/)],
  [
    'left out the animation of materials',
    (object) => drives(object, 'Material', /./) || drives(object, 'Texture', /./),
  ],
  [
    'took dual quaternion skinning as linear, so twisted joints are thinner',
    ({ subtype, record }) => subtype === 'Skin' && /^(DualQuaternion|Blend)$/.test(textIn(record, 'SkinningType')),
  ],
  [
    'copies of a skinned mesh all follow its one skeleton, and so lie in one place',
    ({ children, parents }) => linked(children, 'Deformer', 'Skin').length > 0 && linked(parents, 'Model').length > 1,
  ],
  [
    'took subdivision surfaces unsmoothed; apply the subdivision before exporting',
    ({ type, record }) => type === 'Geometry' && Number(textIn(record, 'Smoothness')) > 0,
  ],
  [
    'holes inside polygons are filled; triangulate the mesh before exporting',
    ({ type, record }) => type === 'Geometry' && childOf(record, 'LayerElementHole') !== undefined,
  ],
];

/** A note for each kind of thing in the file that is left out or simplified. */
export function notesOnLacks(scene: FbxScene): string[] {
  // Most objects are curves, which are judged by the nodes that they belong to.
  const objects = scene.objects.filter(({ type }) => type !== 'AnimationCurve');
  return LACKS.filter(([, applies]) => objects.some(applies)).map(([note]) => note);
}

/** Why a file has no faces, and the way out, where there is more to say than that. */
export function whyNoFaces({ objects }: FbxScene): { cause: string; hint: string } | undefined {
  if (objects.some(isSurface)) {
    return { cause: 'it has only NURBS or patch surfaces', hint: 'Convert them to polygons, and export again.' };
  }
  if (!objects.some(({ subtype }) => subtype === 'LimbNode')) return undefined;
  return {
    cause: 'it has a skeleton, but no mesh',
    hint: 'Export the animation together with the mesh ("with skin").',
  };
}
