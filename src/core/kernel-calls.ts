// The functions of `src/kernel/index.ts`, as TypeScript sees them.

import type { Vec3 } from './vec.js';

/** Where something of a kind lies in the kernel's memory. */
export type Ref<Kind> = number & { readonly kind: Kind };

type Bytes = Ref<Uint8Array>;
type Ints = Ref<Int32Array>;
type Numbers = Ref<Uint32Array>;
type Floats = Ref<Float32Array>;
type Doubles = Ref<Float64Array>;
type Grid = Ref<'grid'>;
type Surface = Ref<'surface'>;
type Slabs = Ref<'slab writer'>;
type Mesh = Ref<'placed mesh'>;
type Shader = Ref<'shader'>;
type Detail = Ref<'detail'>;
type Matcher = Ref<'matcher'>;
type Shrunk = Ref<'shrunk shape'>;

/** The kernel trusts its arguments: indices must be in range, and arrays that belong together must agree in length. */
export interface KernelCalls {
  memory: WebAssembly.Memory;
  /** The end of the memory in use, for `release`. */
  mark(): number;
  release(top: number): void;
  allocate(bytes: number): Bytes;
  lightOfByteTable(): number;
  byteOfRootTable(): number;

  hasSecondThread(): number;
  dismissSecondThread(): void;
  /** These are for the second thread. */
  awaitOffer(): number;
  workOnOffer(): void;
  giveUp(): void;

  newGrid(width: number, depth: number, height: number, bits: Ints): Grid;
  bitsOf(grid: Grid): Ints;
  fillEnclosed(solid: Grid): Grid;
  newWalls(x: Ints, y: Ints, z: Ints): Ref<'walls'>;
  /** Writes `dry`. Outside the kernel only the tests need it. */
  findWalledIn(dry: Grid, walls: Ref<'walls'>, none: Ints): void;
  newSurface(solid: Grid): Surface;
  cellsOf(surface: Surface): Numbers;
  facesOf(surface: Surface): Bytes;

  newSlabWriter(width: number, depth: number, height: number, cells: Numbers, faces: Bytes, indices: Bytes): Slabs;
  slabsOf(writer: Slabs): Bytes;
  columnStartsOf(writer: Slabs): Ref<Uint16Array>;
  planeBytesOf(writer: Slabs): Ints;

  /** These fill their last argument. */
  toRgba(stored: Bytes, from: number, size: number, order: number, rgba: Bytes): void;
  unfilterRows(stored: Bytes, count: number, length: number, samples: number, rows: Bytes): number;
  expandTgaRuns(packed: Bytes, size: number, pixels: Bytes): number;
  alphaRange(rgba: Bytes): number;
  stretched(rgba: Bytes, across: number, width: number, height: number): Bytes;
  /** These change `skin`. */
  clearDark(skin: Bytes, tint: Doubles, dark: number): void;
  blendRow(skin: Bytes, layer: Bytes, from: number, to: number, blend: number, tint: Floats): void;

  allFinite(numbers: Floats): number;
  newStlCorners(): Ref<'STL corners'>;
  /** `corners` and `positions` are filled by the time that the piece is finished. */
  startStlPiece(welder: Ref<'STL corners'>, stored: Bytes, count: number, corners: Bytes, positions: Bytes): void;
  finishStlPiece(welder: Ref<'STL corners'>): number;

  /** Changes `box`. */
  widenToHold(box: Floats, positions: Floats, triangles: Numbers): void;
  /** Takes its arrays over, and changes them. */
  newPlacedMesh(
    positions: Floats,
    triangles: Numbers,
    materials: Ref<Uint16Array>,
    transform: Doubles,
    ...size: [width: number, depth: number, height: number]
  ): Mesh;
  newTexture(
    width: number,
    height: number,
    rgba: Bytes,
    hasAlpha: boolean,
    isData: boolean,
    isHalving: boolean,
  ): Ref<'texture'>;
  halvedPixels(texture: Ref<'texture'>, times: number): Bytes;
  newMaterial(tint: Floats, texture: Ref<'texture'> | 0, wrapU: number, wrapV: number, cutoff: number): Ref<'material'>;
  newShader(mesh: Mesh, materials: Numbers, uvs: Floats, colours: Floats, isSharp: boolean): Shader;
  solidOf(mesh: Mesh, shader: Shader): Grid;
  newRelief(
    mesh: Mesh,
    transform: Doubles,
    normals: Floats,
    smoothing: Numbers,
    tangents: Floats,
    materialCount: number,
    maps: Shader,
  ): Ref<'relief'>;
  newDetail(surface: Surface, relief: Ref<'relief'> | 0, occlusion: Shader | 0, emission: Shader | 0): Detail;
  /** Changes `detail`. */
  paint(mesh: Mesh, surface: Surface, shader: Shader, detail: Detail | 0): Floats;
  normalsOfDetail(detail: Detail): Floats;
  occlusionOfDetail(detail: Detail): Floats;
  emissionOfDetail(detail: Detail): Floats;

  shade(
    solid: Grid,
    cells: Numbers,
    faces: Bytes,
    normals: Floats,
    occlusion: Floats,
    sky: Floats,
    key: Floats,
    cellWidth: number,
    scale: number,
    colours: Floats,
    sharpening: number,
    figure: Floats,
  ): Floats;
  /** Changes `lightness`. */
  addGrain(lightness: Floats, grid: Grid, cells: Numbers, grain: number, origin: Ints): void;
  tone(colours: Floats, gains: Floats, exposure: number, contrast: number): Floats;

  oklabOf(colours: Floats): Floats;
  newBins(): Ref<'bins'>;
  tally(bins: Ref<'bins'>, colours: Floats): void;
  quantize(bins: Ref<'bins'>): Bytes;
  newMatcher(palette: Bytes, candidates: Bytes, searches: number): Matcher;
  matchLight(matcher: Matcher, colours: Floats): Bytes;
  matchBytes(matcher: Matcher, colours: Bytes, stride: number): Bytes;
  /** Changes `indices`. */
  dither(matcher: Matcher, colours: Floats, indices: Bytes, grid: Grid, cells: Numbers, origin: Ints): void;

  newRamps(palette: Bytes, indices: Bytes, starts: Ints, firstGlowing: number): Ref<'ramps'>;
  newRampMatcher(ramps: Ref<'ramps'>, grain: number, mostVoxels: number): Ref<'ramp matcher'>;
  /** Changes `colours` and `lightness`. Only the size of `box` counts. */
  addFrame(
    matcher: Ref<'ramp matcher'>,
    box: Grid,
    cells: Numbers,
    origin: Ints,
    colours: Floats,
    lightness: Floats,
    glows: Bytes,
  ): Ints;
  indicesOfFrame(matcher: Ref<'ramp matcher'>, swatches: Ints, lightness: Floats): Bytes;
  litColours(colours: Floats, lightness: Floats): Floats;

  newShrunkShape(fine: Grid, cells: Numbers, size: Ints, factors: Doubles): Shrunk;
  solidOfShrunk(shape: Shrunk): Grid;
  parentsIn(shape: Shrunk, surface: Surface): Ints;
  indicesIn(indices: Bytes): Bytes;
  meanColours(surface: Surface, parents: Ints, colours: Floats): Floats;
  pickChildIndices(surface: Surface, parents: Ints, childIndices: Bytes, palette: Bytes, glows: Bytes): Bytes;
  pickIndices(colours: Floats, parents: Ints, childIndices: Bytes, glows: Bytes, any: Matcher, dull: Matcher): Bytes;

  newOutline(grid: Grid, cos: number, sin: number, origin: number): Ref<'outline'>;
  countUncovered(outlines: Numbers, ...size: Vec3): Ints;
  hullOf(outlines: Numbers, ...size: Vec3): Grid;
  reframed(grid: Grid, ...cornerAndSize: [...Vec3, ...Vec3]): Grid;
  newView(
    indices: Bytes,
    height: number,
    cos: number,
    sin: number,
    origin: number,
    isFromTop: boolean,
    isStandIn: boolean,
  ): Ref<'view'>;
  cutHull(hull: Grid, views: Numbers, neighbours: Ints, palette: Bytes, isRounded: boolean, isFreehand: boolean): Grid;
  /** Changes `solid`. */
  tidy(solid: Grid, hull: Grid, views: Numbers, isFreehand: boolean): void;
  paintViews(surface: Surface, views: Numbers, palette: Bytes, glows: Bytes, isFreehand: boolean): Bytes;
}
