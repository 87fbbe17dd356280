// A builder of PLY files.

const WRITERS = {
  'char int8': 'Int8',
  'uchar uint8': 'UInt8',
  'short int16': 'Int16',
  'ushort uint16': 'UInt16',
  'int int32': 'Int32',
  'uint uint32': 'UInt32',
  'float float32': 'Float',
  'double float64': 'Double',
};

function bytesOf([type, value], order) {
  const [, name] = Object.entries(WRITERS).find(([names]) => names.split(' ').includes(type));
  const buffer = Buffer.alloc(8);
  return buffer.subarray(0, buffer[`write${name}${name.endsWith('8') ? '' : order}`](value));
}

/** The type and value of each number in a record. */
function numbersOf(record, properties) {
  return record.flatMap((value, k) => {
    const [type, lengthType, itemType] = properties[k].split(' ');
    return type === 'list' ? [[lengthType, value.length], ...value.map((item) => [itemType, item])] : [[type, value]];
  });
}

/** Text or bytes, from `[properties, records]` for each element's name. */
export function plyFile(elements, { format = 'ascii', comments = [], lineEnd = '\n' } = {}) {
  const declared = Object.entries(elements).flatMap(([name, [properties, { length }]]) => [
    `element ${name} ${length}`,
    ...properties.map((property) => `property ${property}`),
  ]);
  const lines = [
    'ply',
    `format ${format} 1.0`,
    ...comments.map((text) => `comment ${text}`),
    ...declared,
    'end_header',
  ];
  const header = lines.join(lineEnd) + lineEnd;
  const records = Object.values(elements).flatMap(([properties, all]) => all.map((one) => numbersOf(one, properties)));
  if (format === 'ascii') return header + records.map((one) => `${one.map(([, value]) => value).join(' ')}\n`).join('');
  const order = format.includes('big') ? 'BE' : 'LE';
  return new Uint8Array(
    Buffer.concat([Buffer.from(header), ...records.flat().map((number) => bytesOf(number, order))]),
  );
}

/** A shape as a PLY with vertex colours and texture coordinates. */
export function plyOfShape({ points, uvs, faces }, options) {
  const properties = ['x', 'y', 'z', 's', 't'].map((name) => `float ${name}`);
  const vertex = [
    [...properties, 'uchar red', 'uchar green', 'uchar blue'],
    points.map((point, i) => [...point, ...uvs[i], 200, 20 * i, 9]),
  ];
  return plyFile(
    { vertex, face: [['list uchar int vertex_indices'], [...faces, [0, 1, 3, 2]].map((face) => [face])] },
    options,
  );
}
