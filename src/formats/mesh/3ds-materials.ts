import { srgbToLinear } from '../../core/colour.js';
import type { Wrap } from '../../core/mesh.js';
import { vec3 } from '../../core/vec.js';
import { type Chunk, chunksIn, firstChunk } from './3ds-chunks.js';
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
  name: 0xa000,
  diffuse: 0xa020,
  diffuseMap: 0xa200,
  opacityMap: 0xa210,
  mapFile: 0xa300,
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
  };
  return { material, placement: readPlacement(map) };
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
