import { type Bitmap, checkBitmapSize } from '../core/bitmap.js';
import { damaged } from '../core/errors.js';
import { bitmapOfIndices } from '../formats/image/pixels.js';
import { fromBigEndian, type PngChunk, readPngChunks, writePngChunks } from '../formats/image/png-chunks.js';

const [GREY, INDEXED] = [0, 3];
/** The samples in a pixel and the bit depths of each colour type. */
const COLOUR_TYPES: Record<number, { samples: number; depths: number[] }> = {
  [GREY]: { samples: 1, depths: [1, 2, 4, 8, 16] },
  2: { samples: 3, depths: [8, 16] },
  [INDEXED]: { samples: 1, depths: [1, 2, 4, 8] },
  4: { samples: 2, depths: [8, 16] },
  6: { samples: 4, depths: [8, 16] },
};
/** The first column and row of each interlaced pass, and its steps. */
const PASSES = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

/** Decodes any PNG. A file with a palette keeps its indices. */
export async function decodePng(bytes: Uint8Array): Promise<Bitmap> {
  const chunks = readPngChunks(bytes);
  const dataOf = (wanted: string): Uint8Array | undefined => chunks.find(({ type }) => type === wanted)?.data;
  const header = dataOf('IHDR');
  if (header?.length !== 13 || !COLOUR_TYPES[header[9]]?.depths.includes(header[8])) {
    throw damaged('PNG', 'its header describes no known kind of picture');
  }
  const [width, height] = [fromBigEndian(header), fromBigEndian(header.subarray(4))];
  checkBitmapSize(width, height);
  const pixels = {
    type: 'IDAT',
    data: Buffer.concat(chunks.filter(({ type }) => type === 'IDAT').map(({ data }) => data)),
  };
  await checkPixelStream(pixels.data, storedLength(width, height, header));
  if (header[9] !== INDEXED) {
    const key = chunks.filter(({ type }) => type === 'tRNS');
    return { width, height, rgba: await decodeChunks([{ type: 'IHDR', data: header }, ...key, pixels]) };
  }

  const colours = dataOf('PLTE');
  if (!colours) throw damaged('PNG', 'it has no palette');
  // pngjs gives colours only. With a ramp for a palette, those are the indices.
  const ramp = { type: 'PLTE', data: new Uint8Array(768).map((_, at) => at / 3) };
  const greys = await decodeChunks([{ type: 'IHDR', data: header }, ramp, pixels]);
  const indices = new Uint8Array(width * height);
  for (let i = 0; i < indices.length; i++) indices[i] = greys[4 * i];
  return bitmapOfIndices({ width, height, indices, colours, alphas: dataOf('tRNS') });
}

/** The bytes in all rows once inflated, each with its filter byte. */
function storedLength(width: number, height: number, header: Uint8Array): number {
  const bits = header[8] * COLOUR_TYPES[header[9]].samples;
  let length = 0;
  for (const [x, y, across, down] of header[12] ? PASSES : [[0, 0, 1, 1]]) {
    const columns = Math.ceil((width - x) / across);
    if (columns > 0) length += Math.ceil((height - y) / down) * (1 + Math.ceil((columns * bits) / 8));
  }
  return length;
}

/** pngjs fills a short or broken stream up with whatever lies in memory, so the stream is tried first. */
async function checkPixelStream(stream: Uint8Array, length: number): Promise<void> {
  const { inflateSync } = await import('node:zlib');
  try {
    if (inflateSync(stream, { maxOutputLength: 2 * length }).length >= length) return;
  } catch {
    throw damaged('PNG', 'its pixels cannot be unpacked');
  }
  throw damaged('PNG', 'it ends before its last pixel');
}

async function decodeChunks(chunks: PngChunk[]): Promise<Uint8Array> {
  const { PNG } = (await import('pngjs')).default;
  const file = writePngChunks(chunks);
  try {
    const { data } = PNG.sync.read(Buffer.from(file.buffer, 0, file.length), { checkCRC: false });
    return new Uint8Array(data.buffer, data.byteOffset, data.length);
  } catch {
    throw damaged('PNG', 'its pixels cannot be decoded');
  }
}

/** A true-colour PNG with alpha. */
export async function encodePng({ width, height, rgba }: Bitmap): Promise<Uint8Array> {
  const { PNG } = (await import('pngjs')).default;
  const data = Buffer.from(rgba.buffer, rgba.byteOffset, rgba.length);
  return PNG.sync.write({ width, height, data } as InstanceType<typeof PNG>, { deflateStrategy: 1 });
}
