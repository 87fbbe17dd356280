// What an FBX's records mean: objects with properties, and connections that make one the child of another.

import { damaged } from '../../core/errors.js';
import { oncePerObject } from '../../core/once.js';
import { type Vec3, vec3 } from '../../core/vec.js';
import { asText, childOf, childrenOf, type FbxRecord, type FbxValue, textIn } from './fbx-records.js';

/** Anything that has properties. What it does not state itself comes from the template of its type. */
export interface PropertyOwner {
  record: FbxRecord | undefined;
  template?: FbxRecord;
}

/** A node, a mesh, a material, a curve or the like. */
export interface FbxObject extends PropertyOwner {
  record: FbxRecord;
  /** Such as `Model` or `Deformer`. */
  type: string;
  /** Such as `LimbNode` or `Skin`. */
  subtype: string;
  name: string;
  children: Connection[];
  parents: Connection[];
}

/** One end of a connection, and the property of the parent that the child drives, if any. */
export interface Connection {
  object: FbxObject;
  property: string;
}

/** The content of a file. */
export interface FbxScene {
  objects: FbxObject[];
  settings: PropertyOwner;
  /** Blender's exporter has conventions of its own. */
  isFromBlender: boolean;
  /** The unit of its times. */
  ticksPerSecond: number;
}

/** Makes objects of the records, and connects them. */
export function readScene(root: FbxRecord): FbxScene {
  const [objects, connections] = ['Objects', 'Connections'].map((name) => {
    const section = childOf(root, name);
    if (section) return section;
    throw damaged('FBX', `it has no "${name}" section (truncated?)`);
  });
  const types = childrenOf(childOf(root, 'Definitions'), 'ObjectType');
  const templates = new Map(types.map((type) => [asText(type.values[0]), childOf(type, 'PropertyTemplate')]));
  const byId = new Map<FbxValue, FbxObject>();
  for (const record of objects.children()) {
    const { name: type, values } = record;
    const name = plainName(asText(values[1]));
    const subtype = asText(values[2]);
    byId.set(values[0], { record, template: templates.get(type), type, subtype, name, children: [], parents: [] });
  }
  for (const { values } of connections.children()) {
    const child = byId.get(values[1]);
    const parent = byId.get(values[2]);
    if (!child || !parent || (values[0] !== 'OO' && values[0] !== 'OP')) continue;
    const property = asText(values[3]);
    parent.children.push({ object: child, property });
    child.parents.push({ object: parent, property });
  }
  const header = childOf(root, 'FBXHeaderExtension');
  const clock = textIn(childOf(header, 'OtherFlags'), 'TCDefinition');
  const hasNewClock = Number(textIn(header, 'FBXHeaderVersion')) >= 1004 && clock !== '' && clock !== '127';
  return {
    objects: [...byId.values()],
    settings: { record: childOf(root, 'GlobalSettings') },
    isFromBlender: textIn(header, 'Creator').startsWith('Blender'),
    ticksPerSecond: hasNewClock ? 141_120_000 : 46_186_158_000,
  };
}

/** The objects of one type, and perhaps subtype, at the far end of some connections. */
export function linked(connections: Connection[], type: string, subtype?: string): FbxObject[] {
  return connections
    .map(({ object }) => object)
    .filter((object) => object.type === type && (subtype === undefined || object.subtype === subtype));
}

/** The values of a property. Before them stand its name, two words for its type, and flags. */
export function propertyOf({ record, template }: PropertyOwner, name: string): FbxValue[] | undefined {
  return (record && propertiesIn(record).get(name)) ?? (template && propertiesIn(template).get(name));
}

/** Each pose asks each node for a dozen properties. */
const propertiesIn = oncePerObject((record: FbxRecord) => {
  const stated = childOf(record, 'Properties70')?.children() ?? [];
  return new Map(stated.toReversed().map(({ values }) => [values[0], values.slice(4)]));
});

/** A property that is one number. */
export function numberOf(owner: PropertyOwner, name: string, otherwise: number): number {
  return Number(propertyOf(owner, name)?.[0] ?? otherwise);
}

/** A property that is three numbers, each of which is `otherwise` if it is not stated. */
export function vectorOf(owner: PropertyOwner, name: string, otherwise = 0): Vec3 {
  const values = propertyOf(owner, name);
  return vec3((axis) => Number(values?.[axis] ?? otherwise));
}

/** Binary files have the object's class after its name, and text files before. */
function plainName(stored: string): string {
  const end = stored.indexOf('\0\x01');
  return end >= 0 ? stored.slice(0, end) : stored.replace(/^\w*::/, '');
}
