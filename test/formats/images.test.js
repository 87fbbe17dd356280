import { readdirSync, readFileSync } from 'node:fs';
import jpeg from 'jpeg-js';
import { GifReader, GifWriter } from 'omggif';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { readArchive } from '../../src/formats/archive/memory.js';
import { writePcx } from '../../src/formats/image/pcx.js';
import { writeGif } from '../../src/formats/image/write-gif.js';
import { encodePng, writeIndexedPng } from '../../src/formats/image/write-png.js';
import { corpus, corpusTest } from '../support/corpus.js';
import { seededRandom, TEST_PALETTE } from '../support/models.js';
import { bytesOf, decode, png, u16, u32, zeros } from '../support/pictures.js';

// Every fixture is 2×2 and shows red, green above blue, white. With a palette, those are indices 0 to 3.
const RGB = [255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255];
const RGBA = [255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255];
const [R, G, B, W] = ['\0\0\xff', '\0\xff\0', '\xff\0\0', '\xff\xff\xff'];
const PALETTE = bytesOf(RGB, zeros(756));
const BMP_PALETTE = bytesOf(R, 0, G, 0, B, 0, W, 0);

const tga = ({ type, bits, flags = 0, id = '', map = zeros(5) }, ...data) =>
  bytesOf(id.length, map[4] ? 1 : 0, type, map, u16(0, 0, 2, 2), bits, flags, id, ...data);
const pcx = ({ bits, planes, line, colours = zeros(48) }, ...data) =>
  bytesOf(10, 5, 1, bits, u16(5, 5, 6, 6, 72, 72), colours, 0, planes, u16(line), zeros(60), ...data);
const bmp = ({ bits, coding = 0, height = 2, extra = [] }, ...data) =>
  bytesOf('BM', u32(0, 0, 54 + extra.length, 40, 2, height), u16(1, bits), u32(coding), zeros(20), extra, ...data);

function gif(size, indices, options = {}) {
  const buffer = Buffer.alloc(2 * indices.length + 2048);
  const palette = options.palette ?? [0xff0000, 0x00ff00, 0x0000ff, 0xffffff];
  const writer = new GifWriter(buffer, ...(options.canvas ?? size), { palette });
  writer.addFrame(...(options.at ?? [0, 0]), ...size, indices, { transparent: options.transparent });
  return Uint8Array.from(buffer.subarray(0, writer.end()));
}

const TRUE_COLOUR = {
  'TGA from the bottom': tga({ type: 2, bits: 24 }, B, W, R, G),
  'TGA from the top, with an ID': tga({ type: 2, bits: 24, flags: 32, id: 'abc' }, R, G, B, W),
  'TGA from the right': tga({ type: 2, bits: 24, flags: 16 }, W, B, G, R),
  'TGA with a packet across rows': tga({ type: 10, bits: 24 }, 128, B, 2, W, R, G),
  'TGA of 16 bits': tga({ type: 2, bits: 16 }, u16(0x1f, 0xffff, 0x7c00, 0x3e0)),
  'TGA with blank alpha': tga({ type: 2, bits: 32 }, B, 0, W, 0, R, 0, G, 0),
  'PCX of three planes': pcx({ bits: 8, planes: 3, line: 2 }, '\xc1\xff\0\0\xc1\xff\0\0', '\0\xc1\xff\0\xc3\xff'),
  'BMP of 24 bits': bmp({ bits: 24 }, B, W, 0, 0, R, G),
  'BMP of 32 bits from the top': bmp({ bits: 32, height: -2 }, R, 0, G, 0, B, 0, W, 0),
  'BMP of 16 bits': bmp({ bits: 16 }, u16(0x1f, 0x7fff, 0x7c00, 0x3e0)),
  'BMP with masks': bmp({ bits: 16, coding: 3, extra: u32(0xf800, 0x7e0, 0x1f) }, u16(0x1f, 0xffff, 0xf800, 0x7e0)),
  'BMP of OS/2': bytesOf('BM', u32(0, 0, 26, 12), u16(2, 2, 1, 24), B, W, 0, 0, R, G),
  PNG: png({ size: [2, 2], type: 2 }, [0, RGB.slice(0, 6), 0, RGB.slice(6)]),
  'PNG of 16 bits': png(
    { size: [2, 2], depth: 16, type: 2 },
    [0, 6].flatMap((at) => [0, u16(...RGB.slice(at, at + 6).map((part) => 257 * part))]),
  ),
};

const INDEXED = {
  'TGA with a map': tga({ type: 1, bits: 8, map: bytesOf(u16(0, 4), 24) }, R, G, B, W, 2, 3, 0, 1),
  'TGA with a 32-bit map and runs': tga({ type: 9, bits: 8, map: bytesOf(u16(0, 4), 32) }, BMP_PALETTE, 3, 2, 3, 0, 1),
  'PCX without its marker': pcx({ bits: 8, planes: 1, line: 2 }, 0, 1, 2, 3, PALETTE),
  'PCX with padded rows': pcx({ bits: 8, planes: 1, line: 4 }, 0, 1, 0xc2, 9, 2, 3, 0xc2, 9, PALETTE),
  'PCX of bit planes': pcx(
    { bits: 1, planes: 2, line: 1, colours: PALETTE.subarray(0, 48) },
    0x40,
    0,
    0x40,
    0xc1,
    0xc0,
  ),
  'BMP of 8 bits': bmp({ bits: 8, extra: BMP_PALETTE }, 2, 3, 0, 0, 0, 1),
  'BMP of 4 bits': bmp({ bits: 4, extra: BMP_PALETTE }, 0x23, 0, 0, 0, 0x01),
  'BMP with 8-bit runs': bmp({ bits: 8, coding: 1, extra: BMP_PALETTE }, 0, 3, 2, 3, 0, 0, 0, 0, 0, 2, 1, 0, 1, 1),
  'BMP with 4-bit runs': bmp({ bits: 4, coding: 2, extra: BMP_PALETTE }, 2, 0x23, 0, 0, 2, 0x01),
  'PNG of 8 bits': png({ size: [2, 2], type: 3, chunks: { PLTE: RGB } }, [0, 0, 1, 0, 2, 3]),
  'PNG of 2 bits': png({ size: [2, 2], depth: 2, type: 3, chunks: { PLTE: RGB } }, [0, 0x10, 0, 0xb0]),
  'PNG, interlaced': png({ size: [2, 2], type: 3, interlace: 1, chunks: { PLTE: RGB } }, [0, 0, 0, 1, 0, 2, 3]),
  GIF: gif([2, 2], [0, 1, 2, 3]).subarray(0, -1),
};

const alphasOf = ({ rgba }) => [...rgba].filter((_, at) => at % 4 === 3);
const noiseOf = (length, random, levels = 256) => new Uint8Array(length).map(() => random() * levels);

describe.each(Object.entries({ ...TRUE_COLOUR, ...INDEXED }))('%s', (name, bytes) => {
  const path = `a.${name.slice(0, 3)}`;

  test('is known by its content, and read the right way up', async () => {
    const { width, height, rgba, indexed } = await decode(bytes, 'wrong.jpg');
    expect([width, height, [...rgba]]).toEqual([2, 2, RGBA]);
    expect(indexed && [...indexed.indices]).toEqual(name in INDEXED ? [0, 1, 2, 3] : undefined);
  });

  test('is refused when cut short anywhere', async () => {
    for (let length = 0; length < bytes.length; length++) {
      await expect(decode(bytes.subarray(0, length), path)).rejects.toMatchObject({ name: 'VoxtoolError' });
    }
  });
});

test('a TGA keeps alpha that its header does not declare', async () => {
  expect(alphasOf(await decode(tga({ type: 2, bits: 32 }, B, 0, W, 255, R, 9, G, 255)))).toEqual([9, 255, 0, 255]);
});

test('a grey TGA with runs', async () => {
  const { rgba } = await decode(tga({ type: 11, bits: 8 }, 0x82, 10, 0, 200));
  expect([...rgba.subarray(0, 8)]).toEqual([10, 10, 10, 255, 200, 200, 200, 255]);
});

test.each([
  [[255, 0, 255], 0],
  [[159, 91, 83], 0],
  [[255, 255, 255], 255],
])('index 255 of a PCX with the colour %j has alpha %i', async (colour, alpha) => {
  const picture = await decode(pcx({ bits: 8, planes: 1, line: 2 }, 0xc1, 255, 1, 2, 3, 12, zeros(765), colour));
  expect(alphasOf(picture)).toEqual([alpha, 255, 255, 255]);
});

test('tRNS makes holes in a PNG, by index or by colour', async () => {
  const indexed = png({ size: [2, 1], type: 3, chunks: { PLTE: RGB, tRNS: [255, 0] } }, [0, 1, 2]);
  const keyed = png({ size: [2, 1], type: 0, chunks: { tRNS: [0, 7] } }, [0, 7, 8]);
  for (const file of [indexed, keyed]) expect(alphasOf(await decode(file))).toEqual([0, 255]);
});

test.each([8, 16])('a whole PNG of %i bits with too few rows is refused', async (depth) => {
  const file = png({ size: [1, 3], depth, type: 0 }, [0, 1, 0, 1]);
  await expect(decode(file)).rejects.toThrow('ends before its last pixel');
});

test.each([0, 2, 4, 6])('every filter of PNG colour type %i is read as pngjs reads it', async (colorType) => {
  for (let filterType = 0; filterType < 5; filterType++) {
    const data = Buffer.from(noiseOf(4 * 9 * 7, seededRandom(filterType)));
    const file = PNG.sync.write({ width: 9, height: 7, data }, { colorType, filterType });
    expect([...(await decode(file)).rgba]).toEqual([...PNG.sync.read(file).data]);
  }
});

test('a GIF frame lies on its canvas, which is transparent around it', async () => {
  const picture = await decode(gif([1, 1], [2], { canvas: [2, 2], at: [1, 0], transparent: 3 }));
  expect([[...picture.indexed.indices], alphasOf(picture)]).toEqual([
    [3, 2, 3, 3],
    [0, 255, 0, 0],
  ]);
});

test('an interlaced GIF has its rows put in order', async () => {
  const palette = Array.from({ length: 16 }, (_, i) => i);
  const file = gif([1, 10], [0, 8, 4, 2, 6, 1, 3, 5, 7, 9], { palette });
  file[13 + 48 + 9] |= 0x40;
  expect([...(await decode(file)).indexed.indices]).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
});

test('a GIF that fills its code table many times', async () => {
  const indices = noiseOf(300 * 200, seededRandom(1), 4);
  expect(Buffer.compare((await decode(gif([300, 200], indices))).indexed.indices, indices)).toBe(0);
});

test('a GIF with fewer pixels than it claims is refused', async () => {
  const file = gif([2, 2], [0, 1, 2, 3]);
  file[13 + 12 + 7] = 3;
  await expect(decode(file)).rejects.toThrow('ends before its last pixel');
});

// Each is 8×8 pixels of one colour.
test.each([
  [
    'in grey',
    [90, 90, 90],
    '/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAIBAQEBAQIBAQECAgICAgQDAgICAgUEBAMEBgUGBgYFBgYGBwkIBgcJBwYGCAsICQoKCgoKBggLDAsKDAkKCgr/wAALCAAIAAgBAREA/8QAFAABAAAAAAAAAAAAAAAAAAAACP/EABQQAQAAAAAAAAAAAAAAAAAAAAD/2gAIAQEAAD8AM7//2Q==',
  ],
  [
    'that is progressive',
    [200, 40, 40],
    '/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAIBAQEBAQIBAQECAgICAgQDAgICAgUEBAMEBgUGBgYFBgYGBwkIBgcJBwYGCAsICQoKCgoKBggLDAsKDAkKCgr/2wBDAQICAgICAgUDAwUKBwYHCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgr/wgARCAAIAAgDAREAAhEBAxEB/8QAFAABAAAAAAAAAAAAAAAAAAAAB//EABUBAQEAAAAAAAAAAAAAAAAAAAYI/9oADAMBAAIQAxAAAAEvE1B//8QAFBABAAAAAAAAAAAAAAAAAAAAAP/aAAgBAQABBQJ//8QAFBEBAAAAAAAAAAAAAAAAAAAAAP/aAAgBAwEBPwF//8QAFBEBAAAAAAAAAAAAAAAAAAAAAP/aAAgBAgEBPwF//8QAFBABAAAAAAAAAAAAAAAAAAAAAP/aAAgBAQAGPwJ//8QAFBABAAAAAAAAAAAAAAAAAAAAAP/aAAgBAQABPyF//9oADAMBAAIAAwAAABAf/8QAFBEBAAAAAAAAAAAAAAAAAAAAAP/aAAgBAwEBPxB//8QAFBEBAAAAAAAAAAAAAAAAAAAAAP/aAAgBAgEBPxB//8QAFBABAAAAAAAAAAAAAAAAAAAAAP/aAAgBAQABPxB//9k=',
  ],
  [
    'in CMYK',
    [200, 40, 40],
    '/9j/7gAOQWRvYmUAZAAAAAAC/9sAQwACAQEBAQECAQEBAgICAgIEAwICAgIFBAQDBAYFBgYGBQYGBgcJCAYHCQcGBggLCAkKCgoKCgYICwwLCgwJCgoK/9sAQwECAgICAgIFAwMFCgcGBwoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoK/8AAFAgACAAIBAERAAIRAQMRAQQRAP/EABUAAQEAAAAAAAAAAAAAAAAAAAYJ/8QAFBABAAAAAAAAAAAAAAAAAAAAAP/EABUBAQEAAAAAAAAAAAAAAAAAAAgJ/8QAFBEBAAAAAAAAAAAAAAAAAAAAAP/aAA4EAQACEQMRBAAAPwB4RCM6kD//2Q==',
  ],
])('a JPEG %s is read, whatever follows its end', async (_, colour, base64) => {
  const file = new Uint8Array(Buffer.from(base64, 'base64'));
  const { rgba } = await decode(bytesOf(file, 'appended by a camera'));
  expect(rgba).toHaveLength(4 * 64);
  expect(Math.max(...rgba.map((part, at) => Math.abs(part - [...colour, 255][at % 4])))).toBeLessThan(4);
  await expect(decode(file.subarray(0, -3))).rejects.toThrow('truncated');
});

test.each([8, 24, 32])('random packets of a %i-bit TGA give the pixels that they stand for', async (bits) => {
  const random = seededRandom(bits);
  const [width, height, size] = [37, 29, bits / 8];
  const packets = [];
  const pixels = [];
  while (pixels.length < width * height) {
    const length = 1 + Math.floor(128 * random() ** 3);
    const isRun = random() < 0.5;
    const stored = Array.from({ length: isRun ? 1 : length }, () => [...noiseOf(size, random)]);
    packets.push((isRun ? 127 : -1) + length, ...stored.flat());
    pixels.push(...Array.from({ length }, (_, at) => stored[isRun ? 0 : at]));
  }
  const file = bytesOf(0, 0, bits === 8 ? 11 : 10, zeros(9), u16(width, height), bits, 32, packets);
  const shown = ([blue, green = blue, red = blue, alpha = 255]) => [red, green, blue, alpha];
  expect([...(await decode(file)).rgba]).toEqual(pixels.slice(0, width * height).flatMap(shown));
});

test('a JPEG is read, and refused when cut short', async () => {
  const data = Buffer.from(
    new Uint8Array(4 * 16 * 16).map((_, at) => (at < 512 ? [200, 40, 40, 255] : [40, 40, 200, 255])[at % 4]),
  );
  const file = jpeg.encode({ width: 16, height: 16, data }, 95).data;
  const { rgba } = await decode(file);
  expect(Math.max(...rgba.map((part, at) => Math.abs(part - data[at])))).toBeLessThan(4);
  // Each failure starts a new decoder, so the tables before the last bytes are only sampled.
  for (let length = 0; length < file.length; length += length < file.length - 50 ? 13 : 1) {
    await expect(decode(file.subarray(0, length), 'a.jpg')).rejects.toMatchObject({ code: 'damaged' });
  }
});

describe('a JPEG that still has its end', () => {
  const data = new Uint8Array(4 * 128 * 128).map((_, at) => (at % 512) / 4 + (at % 4) * (at >> 11));
  const file = new Uint8Array(jpeg.encode({ width: 128, height: 128, data }, 90).data);
  const middle = file.length >> 1;

  test.each([
    ['its second half is missing', bytesOf(file.subarray(0, middle), file.subarray(-2))],
    ['a sector is missing', bytesOf(file.subarray(0, middle), file.subarray(middle + 512))],
    ['a sector is blank', file.slice().fill(0, middle, middle + 512)],
  ])('is refused when %s, and the next is read', async (_, broken) => {
    const before = Buffer.from((await decode(file)).rgba);
    await expect(decode(broken)).rejects.toMatchObject({ code: 'damaged' });
    expect(before.equals((await decode(file)).rgba)).toBe(true);
  });

  test('is read in spite of an unknown JFIF version', async () => {
    const { rgba } = await decode(file.slice().fill(2, 11, 12));
    const expected = (await decode(file)).rgba;
    expect(rgba.findIndex((part, at) => Math.abs(part - expected[at]) > 8)).toBe(-1);
  });
});

test('a huge or foreign picture is refused', async () => {
  await expect(decode(png({ size: [20_000, 20_000], type: 0 }, [0]))).rejects.toMatchObject({ code: 'limit' });
  await expect(decode(bytesOf('DDS |'), 'a.dds')).rejects.toMatchObject({ code: 'unsupported' });
});

test('the writers keep every index and colour, and other decoders agree', async () => {
  const { colours } = TEST_PALETTE;
  for (let seed = 1; seed <= 20; seed++) {
    const random = seededRandom(seed * 7919);
    const [width, height] = [1 + Math.floor(random() * 150), 1 + Math.floor(random() * 9)];
    const indices = noiseOf(width * height, random, 255).map((index) => (seed % 2 ? index : 200));
    const picture = { width, height, indices, colours };
    const files = [
      writePcx(picture, 'note'),
      await writeIndexedPng(picture, 'note'),
      await writeGif({ ...picture, frames: [indices] }, 'note'),
    ];
    for (const file of files) expect((await decode(file)).indexed).toEqual({ indices, palette: TEST_PALETTE });

    const rgba = Uint8Array.from([...indices].flatMap((index) => [...colours.subarray(3 * index, 3 * index + 3), 255]));
    const fromGif = new Uint8Array(rgba.length);
    new GifReader(files[2]).decodeAndBlitFrameRGBA(0, fromGif);
    expect(fromGif).toEqual(rgba);
    for (const file of [files[1], await encodePng({ width, height, rgba })]) {
      expect(Uint8Array.from(PNG.sync.read(Buffer.from(file)).data)).toEqual(rgba);
    }
  }
});

corpusTest('every real skin is read', async () => {
  const isPicture = (name) => /\.(png|jpg|tga|bmp)$/i.test(name);
  const loose = readdirSync(corpus('meshes'), { recursive: true }).filter(isPicture);
  const files = [
    ...loose.map((name) => ({ name, bytes: readFileSync(corpus('meshes', name)) })),
    ...readArchive(readFileSync(corpus('meshes/openarena.pk3'))).filter(({ name }) => isPicture(name)),
  ];
  expect(files.length).toBeGreaterThan(200);
  for (const { name, bytes } of files) {
    const { width, height, rgba } = await decode(bytes);
    expect(rgba.length, name).toBe(4 * width * height);
  }
});
