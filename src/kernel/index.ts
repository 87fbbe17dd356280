// What the host may call. `core/kernel-calls.ts` declares the same for TypeScript.

import { BitGrid } from './bit-grid';
import { BYTE_OF_ROOT, LIGHT_OF_BYTE } from './colour';
import { Walls } from './flood';
import { Bytes, Doubles, Floats, Ints, zeros } from './numbers';
import { NearestColour } from './palette/nearest-colour';
import { RampMatcher } from './ramps/matcher';
import { Ramps } from './ramps/ramps';
import { hasSecondThread } from './second-thread';
import { AxisScale, Scale } from './shrink/scale';
import { ShrunkShape } from './shrink/shape';
import { SlabWriter } from './slabs';
import { blank } from './stack';
import { StlCorners } from './stl-corners';
import { Surface } from './surface';
import { Detail } from './voxelize/detail';
import { DrawnMesh } from './voxelize/directions';
import { Normals } from './voxelize/normals';
import { PlacedMesh } from './voxelize/place';
import { Relief } from './voxelize/relief';
import { Material, Shader } from './voxelize/shader';
import { Texture, Wrap } from './voxelize/texture';

export * from './carve/index';
export { oklabOf } from './colour';
export { fillEnclosed, findWalledIn } from './flood';
export { addGrain } from './light/grain';
export { shade } from './light/shade';
export { tone } from './light/tone';
export { allFinite } from './numbers';
export { dither } from './palette/dither';
export { newBins, tally } from './palette/histogram';
export { quantize } from './palette/quantize';
export { alphaRange, toRgba } from './pixels/channels';
export { blendRow, clearDark, stretched } from './pixels/layers';
export { unfilterRows } from './pixels/png-filters';
export { expandTgaRuns } from './pixels/tga-runs';
export { litColours } from './ramps/lit-colours';
export { awaitOffer, dismissSecondThread, giveUp, hasSecondThread, workOnOffer } from './second-thread';
export { indicesIn, meanColours, pickChildIndices, pickIndices } from './shrink/colours';
export { mark, release } from './stack';
export { widenToHold } from './voxelize/bounds';
export { paint } from './voxelize/paint';
export { solidOf } from './voxelize/shape';

/** With a second thread, it is quicker for both to clear new memory than for the host to be the first to write to it. */
export function allocate(bytes: i32): Bytes {
  return hasSecondThread() ? zeros<u8>(bytes) : blank<u8>(bytes);
}

export function lightOfByteTable(): usize {
  return LIGHT_OF_BYTE;
}

export function byteOfRootTable(): usize {
  return BYTE_OF_ROOT;
}

export function newGrid(width: i32, depth: i32, height: i32, bits: Ints): BitGrid {
  return new BitGrid(width, depth, height, bits);
}

export function bitsOf(grid: BitGrid): Ints {
  return grid.bits;
}

export function newWalls(x: Ints, y: Ints, z: Ints): Walls {
  return new Walls(x, y, z);
}

export function newSurface(solid: BitGrid): Surface {
  return new Surface(solid);
}

export function cellsOf(surface: Surface): Ints {
  return surface.cells;
}

export function facesOf(surface: Surface): Bytes {
  return surface.faces;
}

export function newSlabWriter(
  width: i32,
  depth: i32,
  height: i32,
  cells: Ints,
  faces: Bytes,
  indices: Bytes,
): SlabWriter {
  return new SlabWriter(width, depth, height, cells, faces, indices);
}

export function slabsOf(writer: SlabWriter): Bytes {
  return writer.slabs;
}

export function columnStartsOf(writer: SlabWriter): StaticArray<u16> {
  return writer.columnStarts;
}

export function planeBytesOf(writer: SlabWriter): Ints {
  return writer.planeBytes;
}

export function newStlCorners(): StlCorners {
  return new StlCorners();
}

export function startStlPiece(welder: StlCorners, stored: Bytes, count: i32, corners: Ints, positions: Floats): void {
  welder.start(stored, count, corners, positions);
}

export function finishStlPiece(welder: StlCorners): i32 {
  return welder.finish();
}

export function newPlacedMesh(
  positions: Floats,
  triangles: Ints,
  materials: StaticArray<u16>,
  transform: Doubles,
  width: i32,
  depth: i32,
  height: i32,
): PlacedMesh {
  return new PlacedMesh(positions, triangles, materials, transform, width, depth, height);
}

export function newTexture(
  width: i32,
  height: i32,
  pixels: Ints,
  hasAlpha: bool,
  isData: bool,
  isHalving: bool,
): Texture {
  return new Texture(width, height, pixels, hasAlpha, isData, isHalving);
}

export function halvedPixels(texture: Texture, times: i32): Ints {
  const texels: i32 = 2 << times;
  return texture.levelFor(texels, texels).pixels;
}

export function newMaterial(tint: Floats, texture: Texture | null, wrapU: Wrap, wrapV: Wrap, cutoff: f32): Material {
  return new Material(f32x4(tint[0], tint[1], tint[2], 1), texture, wrapU, wrapV, cutoff);
}

export function newShader(
  mesh: PlacedMesh,
  materials: StaticArray<Material>,
  uvs: Floats,
  colours: Floats,
  isSharp: bool,
): Shader {
  return new Shader(mesh, materials, uvs, colours, isSharp);
}

export function newRelief(
  mesh: PlacedMesh,
  transform: Doubles,
  normals: Floats,
  smoothing: Ints,
  tangents: Floats,
  materialCount: i32,
  maps: Shader,
): Relief {
  const drawn = new DrawnMesh(mesh, transform);
  return new Relief(drawn, new Normals(drawn, normals, smoothing, materialCount), tangents, maps);
}

export function newDetail(
  surface: Surface,
  relief: Relief | null,
  occlusion: Shader | null,
  emission: Shader | null,
): Detail {
  return new Detail(surface, relief, occlusion, emission);
}

export function normalsOfDetail(detail: Detail): Floats {
  return detail.finishNormals();
}

export function occlusionOfDetail(detail: Detail): Floats {
  return detail.finishOcclusion();
}

export function emissionOfDetail(detail: Detail): Floats {
  return detail.finishEmission();
}

export function newMatcher(palette: Bytes, candidates: Bytes, searches: i32): NearestColour {
  return new NearestColour(palette, candidates, searches);
}

export function matchLight(matcher: NearestColour, colours: Floats): Bytes {
  return matcher.ofAll(colours);
}

export function matchBytes(matcher: NearestColour, colours: Bytes, stride: i32): Bytes {
  return matcher.ofBytes(colours, stride);
}

export function newRamps(palette: Bytes, indices: Bytes, starts: Ints, firstGlowing: i32): Ramps {
  return new Ramps(palette, indices, starts, firstGlowing);
}

export function newRampMatcher(ramps: Ramps, grain: f32, mostVoxels: i32): RampMatcher {
  return new RampMatcher(ramps, grain, mostVoxels);
}

export function addFrame(
  matcher: RampMatcher,
  box: BitGrid,
  cells: Ints,
  origin: Ints,
  colours: Floats,
  lightness: Floats,
  glows: Bytes,
): Ints {
  return matcher.add(box, cells, origin, colours, lightness, glows);
}

export function indicesOfFrame(matcher: RampMatcher, swatches: Ints, lightness: Floats): Bytes {
  return matcher.indicesOf(swatches, lightness);
}

export function newShrunkShape(fine: BitGrid, cells: Ints, size: Ints, factors: Doubles): ShrunkShape {
  const x = new AxisScale(fine.width, size[0], factors[0]);
  const y = new AxisScale(fine.depth, size[1], factors[1]);
  const z = new AxisScale(fine.height, size[2], factors[2]);
  return new ShrunkShape(fine, cells, new Scale(x, y, z));
}

export function solidOfShrunk(shape: ShrunkShape): BitGrid {
  return shape.solid;
}

export function parentsIn(shape: ShrunkShape, surface: Surface): Ints {
  return shape.parentsIn(surface);
}
