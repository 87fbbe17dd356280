// What the viewer's server and its page tell each other. All of it is plain data.

import type { Bitmap } from '../../core/bitmap.js';
import type { Remark } from '../../core/errors.js';
import type { Finding } from '../../core/finding.js';
import type { Mesh } from '../../core/mesh.js';
import type { Palette } from '../../core/palette.js';
import type { Vec3 } from '../../core/vec.js';
import type { VoxelModel } from '../../core/voxel-model.js';
import type { Port } from '../../ports/index.js';
import type { TileBox } from '../../ports/placement.js';
import type { Tuning, TuningQuery } from './tuning.js';

/** The header in which the page sends {@link Catalogue.token} with whatever changes something. */
export const TOKEN_HEADER = 'x-voxtool-token';

/** A place that a mod gives to a model. */
export interface ModelUse {
  /** The tile that it replaces in a Build game. */
  tile?: number;
  /** The sprite that it replaces in Doom. */
  sprite?: string;
  /** Tile pixels to the voxel. */
  scale: number;
  spin: boolean;
}

/** A line of the model list. */
export interface ModelEntry {
  id: string;
  name: string;
  /** Where it lies, for people to read. */
  folder: string;
  /** It rises whenever a file that the model is made from changes. */
  revision: number;
  uses: ModelUse[];
}

/** Everything that the viewer has open. */
export interface Catalogue {
  token: string;
  models: ModelEntry[];
  /** What could not be opened at all. */
  problems: Remark[];
  /** The palettes that a model can be matched to. */
  palettes: { id: string; name: string }[];
  /** The port to start with. */
  port: Port;
  /** Whether the game that the models are for centres its sprites. */
  isCentred: boolean;
  /** The name of the map that was asked for. */
  map?: string;
  /** It rises whenever anything changes. */
  revision: number;
  /** It rises whenever a file of the level changes. */
  levelRevision: number;
}

/** What `check` finds in the open packs, which is more than it can tell from one model alone. */
export interface PackFindings {
  /** By the model's id. */
  byModel: Map<string, Finding[]>;
  /** Those in scripts and other files. */
  others: Finding[];
}

/** Before a model's id, it makes the id of the palette that the model's file carries. */
export const PALETTE_OF_MODEL = 'model-';

/** Which model to load, and how. A tuning counts for a mesh. */
export type ModelQuery = TuningQuery & {
  id: string;
  /** The port that draws it. */
  port?: string;
  /** The id of a palette to match it to. Without one it has the colours that the game would give it. */
  palette?: string;
  /** One of {@link Preview.animations}, to get its frames instead of the still model. */
  animation?: string;
};

/** One mip of a model, without what the page can work out. */
export interface PreviewMip extends Pick<VoxelModel, 'size' | 'pivot' | 'solid' | 'cells'> {
  indices: Uint8Array;
}

/** A flat picture in the model's palette. 255 is transparent. */
export interface PreviewSprite extends TileBox {
  /** Whether it is the tile that the game will have. If not, it is the model's front. */
  isTile: boolean;
  /** Whether it is drawn from the model, so that another pivot gives it other offsets. */
  followsPivot?: boolean;
  indices: Uint8Array;
}

/** A model, ready to be meshed and drawn. */
export interface Preview<Mip = PreviewMip> {
  /** At least one. Each has at least one mip, largest first. */
  frames: { mips: Mip[]; sprite: PreviewSprite; fileBytes: number }[];
  /** Frames a second. Without it the frames are the parts of a model that was split. */
  rate?: number;
  /** Whether the frames run to and fro. */
  oscillates?: boolean;
  /** Set when the frames are those of a clip. One that does not loop rests on its last for a moment. */
  clip?: { loops: boolean };
  animations: string[];
  /** The named parts of a mesh. */
  parts?: { name: string; isShown: boolean }[];
  /** Tile pixels to the voxel. */
  scale: number;
  /** By how much a project's model, and any pivot in the project file, is resized for a port that cannot scale it. */
  resize?: number;
  /** The port whose rule gives its height, if a build moves its pivot until it stands as there. */
  standsAs?: Port;
  palette: Palette & { shades: Uint8Array };
  /** Whose palette that is, for people to read. */
  paletteName: string;
  /** How far matching it to that palette moved its colours on average. */
  colourError?: number;
  /** What kind of file it is, for people to read. */
  format: string;
  /** Whether it is made from a mesh or from pictures, and so can be tuned. */
  isMesh: boolean;
  /** The picture that it is sculpted from, in its palette, or the first of several views. */
  picture?: PreviewSprite & { views: number };
  /** The options with which a mesh was converted, as far as they can be tuned. */
  tuning?: Tuning;
  /** Tells this content of the files from any other. */
  checksum: number;
  /** Why a pivot cannot be saved into the file, as a sentence. The page puts the pivot in place of "X,Y,Z". */
  readOnly?: string;
  /** The table of the project file that a new pivot belongs in, unless all ports share it. */
  ownTable?: string;
  findings: Finding[];
  notes: string[];
}

/** A model, and its pivot as X,Y,Z if that was moved. */
export type RecipeQuery = ModelQuery & { pivot?: string };

/** How to get a mesh's model without the viewer. */
export interface Recipe {
  /** One line, or one for each shell if no line suits them all. */
  commands: { line: string; shell?: string }[];
  /** The lines for a project file. */
  keys: string;
  /** The files that were dropped on the page, and so are named without their folders. */
  dropped: string[];
}

/** A model's picture for the list. */
export interface Thumbnail {
  picture: Bitmap;
  size: Vec3;
}

/** The mesh that a model is made from. */
export interface SourceMesh extends Pick<Mesh, 'uvs' | 'colours' | 'materials'> {
  /** In voxels, as a model's. */
  size: Vec3;
  /** The vertices of each frame: in voxels right of, above and in front of the middle of the box's bottom. */
  poses: Float32Array[];
  /** In order of material. */
  triangles: Uint32Array;
  /** How many triangles each material has. */
  runs: Uint32Array;
}

/** A file on its way between the page and the server. */
export interface SentFile {
  /** With the folders that it was dropped in. */
  name: string;
  bytes: Uint8Array;
}

/** A drop, with what the page showed at the time. */
export interface DropRequest {
  files: SentFile[];
  port?: string;
  /** The id of the model on show, for which any skins are meant. */
  selected?: string;
}

/** What came of dropped files. */
export interface DropResult {
  /** The id of the first model among them. */
  selected?: string;
  hasPalette: boolean;
  /** The port that they are for, if that is not the page's. */
  port?: Port;
  /** Why some of them could not be opened. */
  problems: Remark[];
  /** The names of the meshes, dropped earlier, beside which they were put. */
  meshes: string[];
}

/** A new pivot for a model. Only a copy heeds the palette. */
export interface PivotRequest extends ModelQuery {
  /** That of the first frame. The others move by as much. */
  pivot: Vec3;
  /** The {@link Preview.checksum} at which the edit began. Without it the files are changed whatever they now hold. */
  checksum?: number;
}
