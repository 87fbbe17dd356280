// How GZDoom names lumps and the frames of sprites.

import { stemOf } from '../../core/paths.js';

/** The 29 frames of a sprite. */
export const FRAME_LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]';

/** A sprite, perhaps a frame, and then perhaps the spin in steps of 2° a second. */
const VOXEL_NAME = /^(.{4})(?:([A-\] ])(-?)(\d*))?$/;

/** A sprite, a frame and an angle, and perhaps a second frame and angle that show the picture mirrored. */
const PICTURE_NAME = /^(.{4})([A-\]])[0-8](?:([A-\]])[0-8])?$/;

/** The name by which GZDoom knows a file under voxels/ or sprites/. There `^` stands for the frame `\`. */
export const shortName = (path: string): string => stemOf(path).slice(0, 8).toUpperCase().replaceAll('^', '\\');

/** A lump's name as a file can have it. */
export const fileNameOfLump = (name: string): string => name.replaceAll('\\', '^');

/** The sprite or frame that a model under voxels/ takes by its name, and its spin in degrees a second. */
export function spriteOfVoxel(path: string): { sprite: string; spinSpeed: number } | undefined {
  const [, sprite, frame = '', minus, steps] = VOXEL_NAME.exec(shortName(path)) ?? [];
  return sprite ? { sprite: sprite + frame.trim(), spinSpeed: 2 * Number(minus + steps) || 0 } : undefined;
}

/** The frames, such as `TROOA`, that a picture shows by its name. */
export function framesOfPicture(path: string): string[] {
  const [, sprite, ...frames] = PICTURE_NAME.exec(shortName(path)) ?? [];
  return frames.filter(Boolean).map((frame) => sprite + frame);
}
