// How GZDoom names lumps and the frames of sprites.

import { stemOf } from '../../core/paths.js';

/** The 29 frames of a sprite. */
export const FRAME_LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]';

/** A sprite, perhaps a frame, and then perhaps the spin in steps of 2° a second. */
const VOXEL_NAME = /^(.{4})(?:([A-\] ])(-?)(\d*))?$/;

/** A sprite, a frame and an angle, and perhaps a second frame and angle that show the picture mirrored. */
const PICTURE_NAME = /^(.{4})([A-\]])([0-8])(?:([A-\]])([0-8]))?$/;

/** The name by which GZDoom knows a file under voxels/ or sprites/. There `^` stands for the frame `\`. */
export const shortName = (path: string): string => stemOf(path).slice(0, 8).toUpperCase().replaceAll('^', '\\');

/** A lump's name as a file can have it. */
export const fileNameOfLump = (name: string): string => name.replaceAll('\\', '^');

/** The sprite or frame that a model under voxels/ takes by its name, and its spin in degrees a second. */
export function spriteOfVoxel(path: string): { sprite: string; spinSpeed: number } | undefined {
  const [, sprite, frame = '', minus, steps] = VOXEL_NAME.exec(shortName(path)) ?? [];
  return sprite ? { sprite: sprite + frame.trim(), spinSpeed: 2 * Number(minus + steps) || 0 } : undefined;
}

/** The one or two views that a picture shows by its name. Rotation 1 is the front, and 0 stands for all. */
export function viewsOfPicture(path: string): { frame: string; rotation: number; isMirrored: boolean }[] {
  const [, sprite, frame, rotation, otherFrame, otherRotation] = PICTURE_NAME.exec(shortName(path)) ?? [];
  const views = sprite ? [{ frame: sprite + frame, rotation: Number(rotation), isMirrored: false }] : [];
  if (otherFrame) views.push({ frame: sprite + otherFrame, rotation: Number(otherRotation), isMirrored: true });
  return views;
}

/** The frames, such as `TROOA`, that a picture shows by its name. */
export const framesOfPicture = (path: string): string[] => viewsOfPicture(path).map(({ frame }) => frame);
