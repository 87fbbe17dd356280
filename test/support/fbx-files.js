// Small FBX files, as binary or as text. A record is `[name, values, ...records]`.

import { deflateSync } from 'node:zlib';

/** One second in the unit of an FBX's times. */
export const SECOND = 46_186_158_000;

/** Flags of a key. */
export const KEY = { constant: 0x2, linear: 0x4, stated: 0x408, weighted: 0x300_0408, automatic: 0x6108 };

const doubles = (name, values) => [name, [Float64Array.from(values.flat())]];
const integers = (name, values) => [name, [Int32Array.from(values.flat())]];
const properties = (stated) => [
  'Properties70',
  [],
  ...Object.entries(stated).map(([name, value]) => ['P', [name, '', '', 'A', ...[value].flat()]]),
];

/** An object. Each of `children` is another, or `[property, object]` if it drives that property. */
export const object = (type, name, subtype, { props = {}, records = [], children = [] } = {}) => ({
  type,
  name,
  subtype,
  records: [properties(props), ...records],
  children: children.map((child) => (Array.isArray(child) ? child : ['', child])),
});

/** A node, with its meshes, materials and nodes. */
export const model = (name, props, ...children) => object('Model', name, 'Mesh', { props, children });

/** A layer of a mesh, such as `layer('UV', 'UV', 'ByVertice', uvs)`. */
export const layer = (kind, name, mapping, values, { indices, set = '' } = {}) => [
  `LayerElement${kind}`,
  [0],
  ['Name', [set]],
  ['MappingInformationType', [mapping]],
  ['ReferenceInformationType', [indices ? 'IndexToDirect' : 'Direct']],
  (/Material|Smoothing/.test(kind) ? integers : doubles)(name, values),
  ...(indices ? [integers(`${kind}Index`, indices)] : []),
];

/** A mesh of a shape from mesh-files.js, with further layers and its deformers. */
export function geometry({ points, uvs, faces }, layers = [], ...children) {
  const corners = faces.map((face) => [...face.slice(0, -1), ~face.at(-1)]);
  const mapped = uvs ? [layer('UV', 'UV', 'ByPolygonVertex', uvs, { indices: faces })] : [];
  const records = [doubles('Vertices', points), integers('PolygonVertexIndex', corners), ...mapped, ...layers];
  return object('Geometry', '', 'Mesh', { records, children });
}

export const material = (name, props, ...children) => object('Material', name, '', { props, children });

/** A texture whose image is `file`, and lies inside the FBX if `content` is given. */
export function texture(file, props, content) {
  const named = ['RelativeFilename', [file]];
  const video = object('Video', file, 'Clip', { records: [named, ['Content', content ? [content] : []]] });
  return object('Texture', file, '', { props, records: [named], children: [video] });
}

/** A skin. Each cluster is a joint, its weight for each vertex that it moves, and where it stood when bound. */
export function skin(...clusters) {
  const children = clusters.map(([joint, weights, [x, y, z]]) =>
    object('Deformer', '', 'Cluster', {
      records: [
        integers('Indexes', Object.keys(weights)),
        doubles('Weights', Object.values(weights)),
        doubles('Transform', [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1]),
      ],
      children: [joint],
    }),
  );
  return object('Deformer', '', 'Skin', { children });
}

/** A slider at `percent`. `shapes` gives, for each percentage, the step of each vertex that moves. */
export function shapeChannel(percent, shapes) {
  const children = Object.values(shapes).map((steps) =>
    object('Geometry', '', 'Shape', {
      records: [integers('Indexes', Object.keys(steps)), doubles('Vertices', Object.values(steps))],
    }),
  );
  const records = [['DeformPercent', [percent]], doubles('FullWeights', Object.keys(shapes))];
  return object('Deformer', '', 'BlendShapeChannel', { records, children });
}

export const blendShape = (...children) => object('Deformer', '', 'BlendShape', { children });

/** A curve of `[seconds, value]` keys, which share their flags and `data`: two slopes and the bits of two reaches. */
export function curve(keys, flags = KEY.linear, [out, into, reaches] = [0, 0, 0]) {
  const data = Float32Array.of(out, into, 0, 0);
  new Int32Array(data.buffer)[2] = reaches;
  const records = [
    ['KeyTime', [BigInt64Array.from(keys, ([time]) => BigInt(Math.round(time * SECOND)))]],
    ['KeyValueFloat', [Float32Array.from(keys, ([, value]) => value)]],
    integers('KeyAttrFlags', [flags]),
    ['KeyAttrDataFloat', [data]],
    integers('KeyAttrRefCount', [keys.length]),
  ];
  return object('AnimationCurve', '', '', { records });
}

/** A layer of a clip. Each move is an object, its property, and curves by axis. The object gains a connection. */
export function clipLayer(...moves) {
  const children = moves.map(([target, property, curves]) => {
    const axes = Object.entries(curves).map(([axis, keys]) => [`d|${axis}`, keys]);
    const driver = object('AnimationCurveNode', '', '', { children: axes });
    target.children.push([property, driver]);
    return driver;
  });
  return object('AnimationLayer', '', '', { children });
}

export const clip = (name, props, ...children) => object('AnimationStack', name, '', { props, children });

/** The records of a file of `roots` and all below them. Its unit is the metre unless `settings` say otherwise. */
function recordsOf(roots, { version = 7400, creator = 'a test', settings, templates = {} }, nameOf) {
  const all = new Set(roots);
  for (const { children } of all) for (const [, child] of children) all.add(child);
  // These ids differ only in digits that a double would lose.
  const ids = new Map([...all].map((one, place) => [one, 2n ** 60n + BigInt(place)]));
  const connections = [...all].flatMap((parent) =>
    parent.children.map(([property, child]) => [
      'C',
      property ? ['OP', ids.get(child), ids.get(parent), property] : ['OO', ids.get(child), ids.get(parent)],
    ]),
  );
  const templateOf = ([type, props]) => ['ObjectType', [type], ['PropertyTemplate', [''], properties(props)]];
  return [
    ['FBXHeaderExtension', [], ['FBXVersion', [version]], ['Creator', [creator]]],
    ['GlobalSettings', [], properties({ UnitScaleFactor: 100, ...settings })],
    ['Definitions', [], ...Object.entries(templates).map(templateOf)],
    ['Objects', [], ...[...all].map((one) => [one.type, [ids.get(one), nameOf(one), one.subtype], ...one.records])],
    ['Connections', [], ...connections],
  ];
}

/** A text FBX. */
export function fbxText(roots, options = {}) {
  const valueText = (value, name) => {
    if (value instanceof Uint8Array) return `,\n"${Buffer.from(value).toString('base64')}"`;
    if (!ArrayBuffer.isView(value)) return typeof value === 'string' ? `"${value.replaceAll('"', '&quot;')}"` : value;
    return `*${value.length} {\na: ${name === 'KeyAttrDataFloat' ? new Int32Array(value.buffer) : value}\n}`;
  };
  const recordText = ([name, values, ...records]) => {
    const body = records.length > 0 ? ` {\n${records.map(recordText).join('')}}` : '';
    return `${name}: ${values.map((value) => valueText(value, name)).join(', ')}${body}\n`;
  };
  const records = recordsOf(roots, options, ({ type, name }) => `${type}::${name}`);
  return `; FBX 7.4.0 project file\n${records.map(recordText).join('')}`;
}

const bytesOf = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);
const tagged = (tag, ...arrays) => Buffer.concat([Buffer.from(tag), ...arrays.map(bytesOf)]);

function valueBytes(value) {
  if (typeof value === 'number') return tagged('D', Float64Array.of(value));
  if (typeof value === 'bigint') return tagged('L', BigInt64Array.of(value));
  if (typeof value === 'string') return tagged('S', Uint32Array.of(Buffer.byteLength(value)), Buffer.from(value));
  if (value instanceof Uint8Array) return tagged('R', Uint32Array.of(value.length), value);
  const tag = { Int32Array: 'i', BigInt64Array: 'l', Float32Array: 'f', Float64Array: 'd' }[value.constructor.name];
  const isPacked = value.length > 8;
  const stored = isPacked ? deflateSync(bytesOf(value)) : bytesOf(value);
  return tagged(tag, Uint32Array.of(value.length, Number(isPacked), stored.length), stored);
}

/** A binary FBX, whose longer arrays are deflated. */
export function fbxBinary(roots, options = {}) {
  const { version = 7400 } = options;
  const lengths = (...numbers) => (version >= 7500 ? BigUint64Array.from(numbers, BigInt) : Uint32Array.from(numbers));
  const blank = tagged('', lengths(0, 0, 0), Uint8Array.of(0));
  const listBytes = (records, start) =>
    Buffer.concat([
      records.reduce((done, one) => Buffer.concat([done, recordBytes(one, start + done.length)]), Buffer.of()),
      blank,
    ]);
  const recordBytes = ([name, values, ...records], start) => {
    const stored = Buffer.concat(values.map(valueBytes));
    const first = start + blank.length + name.length + stored.length;
    const body = records.length > 0 ? listBytes(records, first) : Buffer.of();
    const head = lengths(first + body.length, values.length, stored.length);
    return tagged('', head, Uint8Array.of(name.length), Buffer.from(name), stored, body);
  };
  const records = recordsOf(roots, options, ({ type, name }) => `${name}\0\x01${type}`);
  return new Uint8Array(tagged('Kaydara FBX Binary  \0\x1a\0', Uint32Array.of(version), listBytes(records, 27)));
}

/** A scene with some of everything: a skinned, morphed and textured `shape`, and a clip called `wave`. */
export function busyScene(shape, image) {
  const joint = model('joint', { 'Lcl Translation': [0, 1, 0], PreRotation: [0, 0, 10], InheritType: 2 });
  const channel = shapeChannel(20, { 50: { 0: [0, 0, 1] }, 100: { 1: [1, 0, 0] } });
  const layers = [
    layer('Normal', 'Normals', 'ByVertice', shape.points),
    layer('Color', 'Colors', 'AllSame', [1, 0.5, 1, 1]),
    layer('Material', 'Materials', 'AllSame', [0]),
  ];
  const mesh = geometry(shape, layers, skin([joint, { 0: 1, 1: 0.5 }, [0, 1, 0]]), blendShape(channel));
  const paint = material(
    'Café',
    { EmissiveColor: [1, 0, 0] },
    ['DiffuseColor', texture('inside.tga', { Scaling: [2, 2, 1] }, image)],
    ['NormalMap', texture('café.tga')],
  );
  const keys = [0, 1].map((time) => [time, 40 * time]);
  const moves = clipLayer(
    [joint, 'Lcl Rotation', { Z: curve(keys, KEY.automatic) }],
    [channel, 'DeformPercent', { DeformPercent: curve(keys) }],
  );
  const cycle = curve(keys.map(([time, value]) => [time / 15, value]));
  cycle.records.push(['Post-Extrapolation', [], ['Type', ['A']], ['Repetition', [3]]]);
  const wave = clip('wave', { LocalStop: SECOND }, moves, clipLayer([joint, 'Lcl Rotation', { X: cycle }]));
  return [model('box', { 'Lcl Scaling': [1, 2, 1] }, mesh, paint, joint), wave];
}
