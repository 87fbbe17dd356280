// What a mesh reader returns: geometry, and materials whose skins have been looked for but not yet decoded.

import { type LinearRgb, rgbToLinear } from '../../core/colour.js';
import type { FileLookup } from '../../core/lookup.js';
import type { MapKind, Material, Mesh, MeshAxes, SurfaceMap, Wrap } from '../../core/mesh.js';
import type { OptionsOf } from '../../core/options.js';
import { oneOf, text } from '../../core/values.js';
import type { Affine } from './affine.js';
import type { NamedPart, Selection } from './selection.js';

/** How to treat a mesh's skins. */
export const SKIN_OPTIONS = {
  skin: {
    describe: 'An image, a .skin file, or the name of a skin set',
    type: text('FILE|NAME', 'a path or the name of a skin set'),
    example: 'crate.png',
  },
  allowMissingSkins: { describe: "Use a material's colour when its skin cannot be found" },
  alpha: {
    describe: 'Whether transparent texels are holes; auto does as the format says',
    type: oneOf(['auto', 'cutout', 'ignore']),
    default: 'auto',
  },
} as const;

/** The values of {@link SKIN_OPTIONS}, and what else to read. */
export interface MeshOptions extends OptionsOf<typeof SKIN_OPTIONS>, Selection {
  /** What to read beyond colour, for `voxelize` to pass on. The normal and occlusion maps come with `normals`. */
  surface?: { normals?: boolean; emission?: boolean };
  /** For a still mesh with several skins: given its shape, makes what shrinks each skin as soon as it is decoded. */
  skinShrinker?(shape: Mesh): SkinShrinker;
}

/** Gives the material at `place` with a smaller skin, or else as it is. */
export type SkinShrinker = (material: Material, place: number) => Material;

/** Where a mesh file lies, so that its reader can get at its neighbours. */
export interface MeshContext extends MeshOptions {
  path: string;
  lookup: FileLookup;
  /** Whether the names of its parts are needed. A reader to which they cost something may otherwise leave them out. */
  needsNames?: boolean;
}

/** A run of consecutive frames. */
export interface Animation {
  name: string;
  first: number;
  count: number;
  /** Frames a second, where the model says. */
  rate?: number;
}

/** A movement that can be posed at any time, in seconds. */
export interface Clip {
  name: string;
  /** The times of its first and last keys. */
  span(): { start: number; end: number };
  /** x, y, z for each vertex. */
  positions(time: number): Float32Array;
  directions(time: number): Pick<Mesh, 'normals' | 'tangents'>;
}

/** An image that a mesh asks for, and the outcome of the search for it. */
export type SkinImage = { name: string } & (
  | { status: 'found' | 'guessed'; path: string }
  | { status: 'embedded'; bytes: Uint8Array }
  | { status: 'missing'; searched: string[] }
);

/** An image laid over a skin. `mask` supplies the skin's alpha. */
export interface SkinLayer {
  image: SkinImage;
  blend: 'over' | 'add' | 'multiply' | 'mask';
  /** Multiplies the image's sRGB values. */
  tint?: readonly number[];
}

/** A map as its file describes it. */
export interface SourceMap extends Omit<SurfaceMap, 'image'> {
  image?: SkinImage;
  /** Laid over black, in place of an image. */
  layers?: SkinLayer[];
  /** What it does to the file's texture coordinates, if it does not share the skin's. */
  placement?: Affine;
  /** Which set of them a glTF's uses. */
  uvSet?: number;
  /** Set when the file does not say whether it holds normals or heights. */
  mayBeHeights?: boolean;
}

/** A material as its file describes it. */
export interface SourceMaterial {
  name: string;
  /** The colour where there is no skin. */
  colour: LinearRgb;
  /** Set when the file gave that colour from 0 to 255, where its format has 0 to 1. */
  hadByteColour?: boolean;
  skin?: SkinImage;
  /** Multiplies the skin. */
  tint?: LinearRgb;
  layers?: SkinLayer[];
  wrap?: readonly [Wrap, Wrap];
  /**
   * What the format says is air: nothing, dark texels, or alpha below a cutoff. `disputed` is nothing in the format's
   * own game, and alpha in others. Most formats do not say.
   */
  holes?: 'none' | 'disputed' | 'dark' | number;
  /** Set when the file makes all of it partly transparent, which a voxel cannot be. */
  isTranslucent?: boolean;
  /** Set when its faces have no texture coordinates, and so cannot show a skin. */
  unmapped?: boolean;
  /** Only those that the `surface` option asks for. */
  maps?: Partial<Record<MapKind, SourceMap>>;
  /** The share of its own colour that it gives off. */
  selfLit?: number;
}

/** A material, and what it does to the file's texture coordinates to place its skin. */
export interface PlacedMaterial {
  material: SourceMaterial;
  placement?: Affine;
}

/** What all of a mesh's poses share. */
export interface Topology extends Omit<Mesh, 'axes' | 'positions' | 'normals' | 'materials'> {
  materials: SourceMaterial[];
  /** All triangles, in order. */
  namedParts?: NamedPart[];
}

/** A mesh file's content. */
export interface MeshSource extends Topology {
  axes: MeshAxes;
  /** The name of each frame. A still mesh has one. */
  frames: string[];
  animations: Animation[];
  defaultFrame: number;
  clips?: Clip[];
  /** Decodes x, y, z for each vertex of one frame. */
  positions(frame: number): Float32Array;
  /** The same for the file's own normals, where it has any. */
  normals?(frame: number): Float32Array;
  /** The skin sets beside the model. */
  skinSets?: string[];
  /** Set when the reader has itself acted on the `skin` option. */
  tookSkinOption?: boolean;
  /** Why a skin may be missing. They are notes, or part of the error if one is. */
  skinProblems?: string[];
  /** What the user should be told. */
  notes: string[];
}

/**
 * The layer that an opacity map makes. Its brightness is the opacity, but exporters name the skin itself there to
 * mean the skin's alpha, which needs no layer.
 */
export function maskLayers(mask: SkinImage | undefined, skin: SkinImage | undefined): SkinLayer[] | undefined {
  const fileOf = (image: SkinImage): string => ('path' in image ? image.path : image.name);
  return !mask || (skin && fileOf(skin) === fileOf(mask)) ? undefined : [{ image: mask, blend: 'mask' }];
}

/** The axes of 3DS, ASC and STL. */
export const Z_UP: MeshAxes = { up: 'z', front: '-y' };

/** The axes of OBJ and glTF. */
export const Y_UP: MeshAxes = { up: 'y', front: 'z' };

/** The axes of MD2 and MD3. */
export const QUAKE_AXES: MeshAxes = { up: 'z', front: 'x' };

/** The colour that leaves a skin or vertex colours as they are. */
export const WHITE: LinearRgb = [1, 1, 1];

/** The colour of faces about which their file says nothing. */
export const NEUTRAL_GREY: LinearRgb = rgbToLinear(200, 200, 200);

/** The material of faces that have none. */
export const NO_MATERIAL: SourceMaterial = { name: 'default', colour: NEUTRAL_GREY };

/** The material of faces that have only vertex colours. */
export const VERTEX_COLOURED: SourceMaterial = { name: 'vertex colours', colour: WHITE };
