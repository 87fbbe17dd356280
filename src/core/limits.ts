import { VoxtoolError } from './errors.js';
import { groupDigits } from './text.js';

/** Voxtool's own limits. They lie well above real use, and keep a damaged file from exhausting time or memory. */
export const LIMITS = {
  /** Triangles in one mesh. */
  triangles: 20_000_000,
  /** Bytes that a compressed mesh unpacks to. */
  unpackedMeshBytes: 1024 ** 3,
  /** Numbers in the keys of a glTF's clips, and again in its or an FBX's morphs, counted at each use. */
  animationNumbers: 240_000_000,
  /** Vertices in all the poses that are taken of a clip. */
  posedVertices: 50_000_000,
  /** Pixels along either side of a picture. */
  imageSide: 16_384,
  /** Pixels in one picture. */
  imagePixels: 8192 * 8192,
  /** Voxels along any side of a model. */
  gridSide: 2048,
  /** Halvings at once. This many leave one voxel of the longest side. */
  halvings: 11,
  /** Cells in a model's box, air included. */
  gridCells: 1024 ** 3,
  /** Voxels along any side of a world, which is never held as one grid. */
  worldSide: 65_536,
  /** The outer voxels and the columns of all the models in a world, counted for each copy. */
  worldVoxels: 250_000_000,
  /** Bytes in one archive member, once unpacked. */
  memberBytes: 1024 ** 3,
  /** Files that include one another. */
  includeDepth: 32,
} as const;

/** The mips in a whole KVX. DOS Build and Blood's loader walk this many without checking. */
export const KVX_MIPS = 5;

/** Deflate cannot shrink anything by more than this, so a larger stated size is false. */
export const BEST_DEFLATE_RATIO = 1032;

/** Refuses a `value` above `limit`. `what` is a plural, such as "triangles". */
export function checkLimit(value: number, limit: number, what: string, hint: string): void {
  if (value <= limit) return;
  const [found, most] = [value, limit].map(groupDigits);
  throw new VoxtoolError('limit', `${found} ${what} are more than voxtool's limit of ${most}`, { hint });
}
