import type { Box, Vec3 } from './vec.js';
import type { VoxelModel } from './voxel-model.js';

/** Takes what a {@link World} holds. Colours are sRGB, as `0xRRGGBB`. */
export interface ColumnSink {
  /** The cells from `top` to just above `bottom` are solid. `colour` is for those of them that have no voxel. */
  run(x: number, y: number, top: number, bottom: number, colour: number): void;
  /** A solid cell has a colour of its own. It comes after its run. */
  voxel(x: number, y: number, z: number, colour: number): void;
}

/** A place to look from, in a world's axes. */
export interface WorldCamera {
  eye: Vec3;
  forward: Vec3;
}

/** Voxels in KVX's axes that are read a box at a time, so that nothing need hold a grid of them all. */
export interface World {
  size: Vec3;
  /** Whether it is ground, which has no underside. */
  isGround: boolean;
  /** Where its file starts the viewer. */
  camera?: WorldCamera;
  /** Gives `sink` all that lies in `box`, and perhaps more above and below it. The box may reach beyond the world. */
  read(box: Box, sink: ColumnSink): void;
}

/** A model, and where its copies stand. */
export interface Copies {
  model: VoxelModel;
  /** For each copy, where its grid starts, and its rank: where two overlap, the higher shows. */
  places: { corner: Vec3; rank: number }[];
}
