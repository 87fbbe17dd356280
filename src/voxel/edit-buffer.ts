import { type BitGrid, clearBit, countCells, forEachSetCell, getBit, setBit } from '../core/bit-grid.js';
import { type LinearRgb, rgbToLinear } from '../core/colour.js';
import type { Palette } from '../core/palette.js';
import { surfaceOf } from '../core/surface.js';
import { cellNumber, gridOfCells, type VoxelModel, voxelAt } from '../core/voxel-model.js';
import { matchVoxels } from './match.js';

/** What a voxel is painted with. Without an index, it gets the nearest entry of the model's palette. */
export interface Paint {
  colour: LinearRgb;
  index?: number;
}

/** The paint of a palette entry. */
export function paintOfIndex({ colours }: Palette, index: number): Paint {
  return { colour: rgbToLinear(colours[3 * index], colours[3 * index + 1], colours[3 * index + 2]), index };
}

/** Paints are kept in pages of this many cell numbers, each made when it is first needed. */
const PAGE_CELLS = 4096;

/** Of two voxels that are equally near, the one in the earlier direction gives its colour. */
const DIRECTIONS = [
  [0, 0, -1],
  [0, 1, 0],
  [0, -1, 0],
  [-1, 0, 0],
  [1, 0, 0],
  [0, 0, 1],
];

/** Edits of single cells, laid over a model that stays as it is. Every cell given must lie in the model's box. */
export class EditBuffer {
  private readonly base: VoxelModel;
  private readonly baseVoxels: BitGrid;
  private readonly solid: BitGrid;
  /** The solid cells that have a colour, from the base or from a paint. */
  private readonly voxels: BitGrid;
  private readonly pages = new Map<number, (Paint | undefined)[]>();

  constructor(base: VoxelModel) {
    this.base = base;
    this.baseVoxels = gridOfCells(base.size, base.cells);
    this.solid = copyOf(base.solid);
    this.voxels = copyOf(this.baseVoxels);
  }

  /** Whether a cell is solid. Beyond the box none is. */
  has(x: number, y: number, z: number): boolean {
    return getBit(this.solid, x, y, z);
  }

  /** Puts a voxel into a cell, whatever was there. */
  set(x: number, y: number, z: number, paint: Paint): void {
    setBit(this.solid, x, y, z);
    setBit(this.voxels, x, y, z);
    const cell = cellNumber(this.base.size, x, y, z);
    const number = Math.floor(cell / PAGE_CELLS);
    const page = this.pages.get(number) ?? new Array(PAGE_CELLS);
    page[cell % PAGE_CELLS] = paint;
    this.pages.set(number, page);
  }

  /** Colours a cell if it is solid. */
  paint(x: number, y: number, z: number, paint: Paint): void {
    if (this.has(x, y, z)) this.set(x, y, z, paint);
  }

  /** Makes a cell air. */
  remove(x: number, y: number, z: number): void {
    clearBit(this.solid, x, y, z);
    clearBit(this.voxels, x, y, z);
  }

  /** The model as edited so far. Interior that has come to touch air takes the colour of the base's nearest voxel. */
  toModel(): VoxelModel {
    const { base } = this;
    const solid = copyOf(this.solid);
    const voxels = gridOfCells(base.size, surfaceOf(solid).cells);
    for (let at = 0; at < voxels.bits.length; at++) voxels.bits[at] |= this.voxels.bits[at];

    const cells = new Uint32Array(countCells(voxels));
    const colours = new Float32Array(3 * cells.length);
    const indices = new Uint8Array(cells.length);
    const unmatched: number[] = [];
    forEachSetCell(voxels, (x, y, z, voxel) => {
      const cell = cellNumber(base.size, x, y, z);
      const paint = this.pages.get(Math.floor(cell / PAGE_CELLS))?.[cell % PAGE_CELLS] ?? this.basePaint(x, y, z);
      cells[voxel] = cell;
      colours.set(paint.colour, 3 * voxel);
      if (paint.index === undefined) unmatched.push(voxel);
      else indices[voxel] = paint.index;
    });
    const indexed = base.indexed && { palette: base.indexed.palette, indices };
    return matchVoxels(
      { size: base.size, pivot: base.pivot, solid, cells, colours, ...(indexed && { indexed }) },
      unmatched,
    );
  }

  /** The paint of the nearest voxel along an axis from a solid cell of the base. Its column starts with one. */
  private basePaint(x: number, y: number, z: number): Paint {
    const { colours, indexed } = this.base;
    for (let distance = 0; distance <= z; distance++) {
      for (const [right, front, down] of DIRECTIONS) {
        const [atX, atY, atZ] = [x + distance * right, y + distance * front, z + distance * down];
        if (!getBit(this.baseVoxels, atX, atY, atZ)) continue;
        const voxel = voxelAt(this.base, atX, atY, atZ);
        return {
          colour: [colours[3 * voxel], colours[3 * voxel + 1], colours[3 * voxel + 2]],
          index: indexed?.indices[voxel],
        };
      }
    }
    throw new Error(`No voxel lies above the solid cell ${x}, ${y}, ${z}`);
  }
}

const copyOf = (grid: BitGrid): BitGrid => ({ ...grid, bits: grid.bits.slice() });
