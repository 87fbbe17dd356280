import { srgbToLinear } from '../../core/colour.js';
import type { Wrap } from '../../core/mesh.js';
import { clamp, vec3 } from '../../core/vec.js';
import { type Chunk, chunksIn, firstChunk, readChunks } from './3ds-chunks.js';
import { type Affine, compose, rotation, scaling, translation } from './affine.js';
import { materialColour } from './colour-range.js';
import { decodeName } from './records.js';
import { findSkin } from './skin-search.js';
import {
  type MeshContext,
  maskLayers,
  NEUTRAL_GREY,
  type PlacedMaterial,
  type SkinImage,
  type SourceMaterial,
} from './source.js';

const ID = {
  wholePercent: 0x0030,
  floatPercent: 0x0031,
  name: 0xa000,
  diffuse: 0xa020,
  transparency: 0xa050,
  selfLit: 0xa080,
  selfLitShare: 0xa084,
  diffuseMap: 0xa200,
  opacityMap: 0xa210,
  mapFile: 0xa300,
  selfLitMap: 0xa33d,
  mapFlags: 0xa351,
  uScale: 0xa354,
  vScale: 0xa356,
  uOffset: 0xa358,
  vOffset: 0xa35a,
  degrees: 0xa35c,
} as const;

/** The ways to store a colour, best first. */
const COLOUR_CHUNKS = [
  { id: 0x0011, floats: false, linear: false },
  { id: 0x0010, floats: true, linear: false },
  { id: 0x0012, floats: false, linear: true },
  { id: 0x0013, floats: true, linear: true },
];

const MIRROR_FLAG = 0x02;
const NO_TILING_FLAG = 0x10;

/** Reads the chunks of one material. */
export function read3dsMaterial(chunks: Chunk[], context: MeshContext): PlacedMaterial {
  const [diffuseMap, opacityMap] = [chunksIn(chunks, ID.diffuseMap), chunksIn(chunks, ID.opacityMap)];
  const [skin, mask] = [findMap(diffuseMap, context), findMap(opacityMap, context)];
  const map = skin ? diffuseMap : opacityMap;
  const wrap = readWrap(map);
  const material: SourceMaterial = {
    name: firstChunk(chunks, ID.name)?.terminatedText() ?? '',
    ...readColour(chunksIn(chunks, ID.diffuse)),
    skin,
    layers: maskLayers(mask, skin),
    wrap: [wrap, wrap],
    isTranslucent: !mask && (readShare(chunksIn(chunks, ID.transparency)) ?? 0) > 0,
    ...(context.surface?.emission && readEmission(chunks, context)),
  };
  return { material, placement: readPlacement(map) };
}

/** Self-illumination is a map, a share of the material's own colour, or a flag, in which some exporters put a colour. */
function readEmission(chunks: Chunk[], context: MeshContext): Pick<SourceMaterial, 'maps' | 'selfLit'> {
  const map = chunksIn(chunks, ID.selfLitMap);
  const image = findMap(map, context);
  if (image) {
    const [share, wrap] = [readShare(map) ?? 1, readWrap(map)];
    return {
      maps: { emission: { factor: [share, share, share], image, wrap: [wrap, wrap], placement: readPlacement(map) } },
    };
  }
  const flag = firstChunk(chunks, ID.selfLit);
  const inFlag = flag ? readChunks(flag) : [];
  if (COLOUR_CHUNKS.some(({ id }) => firstChunk(inFlag, id)))
    return { maps: { emission: { factor: readColour(inFlag).colour } } };
  return { selfLit: readShare(chunksIn(chunks, ID.selfLitShare)) ?? (flag ? 1 : 0) };
}

/** A percentage as a number from 0 to 1. Exporters differ on whether a float counts to 1 or to 100. */
function readShare(chunks: Chunk[]): number | undefined {
  const whole = firstChunk(chunks, ID.wholePercent)?.i16();
  if (whole !== undefined) return clamp(whole / 100, 0, 1);
  const float = firstChunk(chunks, ID.floatPercent)?.f32();
  return float === undefined ? undefined : clamp((float > 1 ? float / 100 : float) || 0, 0, 1);
}

function findMap(map: Chunk[], context: MeshContext): SkinImage | undefined {
  const name = decodeName(firstChunk(map, ID.mapFile)?.terminatedText() ?? '');
  return name ? findSkin(name, context) : undefined;
}

function readColour(chunks: Chunk[]): Pick<SourceMaterial, 'colour' | 'hadByteColour'> {
  for (const { id, floats, linear } of COLOUR_CHUNKS) {
    const body = firstChunk(chunks, id);
    if (!body) continue;
    const rgb = vec3(() => (floats ? body.f32() || 0 : body.u8() / 255));
    return materialColour(rgb, linear ? undefined : srgbToLinear);
  }
  return { colour: NEUTRAL_GREY };
}

function readWrap(map: Chunk[]): Wrap {
  const flags = firstChunk(map, ID.mapFlags)?.u16() ?? 0;
  if (flags & MIRROR_FLAG) return 'mirror';
  return flags & NO_TILING_FLAG ? 'clamp' : 'repeat';
}

/** The map is turned about its middle, and then the coordinates are scaled and offset. A scale of 0 means none. */
function readPlacement(map: Chunk[]): Affine {
  const value = (id: number, absent: number): number => firstChunk(map, id)?.f32() || absent;
  return compose(
    scaling([value(ID.uScale, 1), value(ID.vScale, 1), 1], [value(ID.uOffset, 0), value(ID.vOffset, 0), 0]),
    translation([0.5, 0.5, 0]),
    rotation([0, 0, 1], (-value(ID.degrees, 0) * Math.PI) / 180),
    translation([-0.5, -0.5, 0]),
  );
}
