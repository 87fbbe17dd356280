// What the viewer's server and its page tell each other. All of it is plain data.

import { VoxtoolError } from '../../core/errors.js';
import type { Palette } from '../../core/palette.js';
import type { Port, TileBox } from '../../core/placement.js';
import type { Vec3 } from '../../core/vec.js';
import type { VoxelModel } from '../../core/voxel-model.js';

/** The header in which the page sends {@link Catalogue.token} with whatever changes something. */
export const TOKEN_HEADER = 'x-voxtool-token';

/** Something that went wrong, in words for the user. */
export interface Problem {
  message: string;
  hint?: string;
  file?: string;
  line?: number;
}

/** What the server answers. Bad input is an answer like any other, and no HTTP error. */
export type Reply<T> = { value: T } | { problem: Problem };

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
  problems: Problem[];
  /** The palettes that a model can be matched to. */
  palettes: { id: string; name: string }[];
  /** The port to start with. */
  port: Port;
  /** The name of the map that was asked for. */
  map?: string;
  /** It rises whenever a file of the level changes. */
  levelRevision: number;
}

/** Which model to load, and how. */
export type ModelQuery = {
  id: string;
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
  indices: Uint8Array;
}

/** A model, ready to be meshed and drawn. */
export interface Preview<Mip = PreviewMip> {
  /** At least one. Each has at least one mip, largest first. */
  frames: { mips: Mip[]; sprite?: PreviewSprite }[];
  palette: Palette & { shades: Uint8Array };
  /** The format of the file, such as "KVX" or "3DS". */
  format: string;
  isMesh: boolean;
  fileBytes: number;
  /** Tells this content of the file from any other. */
  checksum: number;
  animations: { name: string; count: number; rate?: number }[];
  notes: string[];
}

/** A new pivot for a file. */
export interface PivotRequest {
  id: string;
  pivot: Vec3;
  /** The {@link Preview.checksum} at which the edit began. Without it the file is changed whatever it now holds. */
  checksum?: number;
}

/** Whatever was thrown, as plain data. */
export function problemOf(error: unknown): Problem {
  if (error instanceof VoxtoolError) {
    return { message: error.message, hint: error.hint, file: error.file, line: error.line };
  }
  return { message: `internal error: ${error}`, hint: 'This is a bug in voxtool. Please report it.' };
}

/** How `work` ends, as plain data. */
export async function replyOf<T>(work: () => T | Promise<T>): Promise<Reply<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    return { problem: problemOf(error) };
  }
}

/** The value of a reply. Its problem is thrown. */
export function valueOfReply<T>(reply: Reply<T>): T {
  if ('problem' in reply) throw new VoxtoolError('io', reply.problem.message, reply.problem);
  return reply.value;
}
