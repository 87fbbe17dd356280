import { type Bitmap, checkBitmapSize } from '../../core/bitmap.js';
import { damaged } from '../../core/errors.js';
import { PALETTE_BYTES } from '../../core/palette.js';
import { bitmapOfIndices } from '../../formats/image/pixels.js';
import { fromBigEndian, type PngChunk, readPngChunks, writePngChunks } from '../../formats/image/png-chunks.js';
import { unfilterRows } from '../../formats/image/png-rows.js';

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
/** Deflate packs no more bytes than this into one. */
const BEST_DEFLATION = 1032;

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
  const stream = Buffer.concat(chunks.filter(({ type }) => type === 'IDAT').map(({ data }) => data));
  const rows = await inflateRows(stream, storedLength(width, height, header));
  const { samples } = COLOUR_TYPES[header[9]];
  // The common kind of file is read directly, in a fraction of the time that pngjs takes. The rest go to pngjs.
  const isCommon = header[8] === 8 && header[12] === 0;
  const decodeWith = (...extra: PngChunk[]): Promise<Uint8Array> =>
    decodeChunks([{ type: 'IHDR', data: header }, ...extra, { type: 'IDAT', data: stream }]);

  if (header[9] !== INDEXED) {
    const key = chunks.filter(({ type }) => type === 'tRNS');
    if (!isCommon || key.length > 0) return { width, height, rgba: await decodeWith(...key) };
    return { width, height, rgba: unfilterRows(rows, width, height, samples, 'rgba') };
  }
  const colours = dataOf('PLTE');
  if (!colours) throw damaged('PNG', 'it has no palette');
  // pngjs gives colours only. With a ramp for a palette, those are the indices.
  const ramp = { type: 'PLTE', data: new Uint8Array(PALETTE_BYTES).map((_, at) => at / 3) };
  const indices = isCommon
    ? unfilterRows(rows, width, height, 1, 'samples')
    : (await decodeWith(ramp)).filter((_, at) => at % 4 === 0);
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

/** Even a file for pngjs comes through here, since pngjs fills a short or broken stream up with stray memory. */
async function inflateRows(stream: Uint8Array, length: number): Promise<Uint8Array> {
  const { inflateSync } = await import('node:zlib');
  if (length > BEST_DEFLATION * stream.length) throw damaged('PNG', 'it ends before its last pixel');
  try {
    const rows = inflateSync(stream, { chunkSize: length + 64, maxOutputLength: 2 * length });
    if (rows.length >= length) return rows;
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
