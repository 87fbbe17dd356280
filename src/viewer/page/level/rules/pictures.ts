// Build's software renderer wraps most textures at a power of two. These functions lay a tile out as it then appears.

import type { Tile } from '../../../../core/tile.js';

/** Palette indices, row by row from the top. */
export type Picture = Pick<Tile, 'width' | 'height' | 'indices'>;

/** How a tile is used, which decides where it wraps. */
export type Layout = 'wall' | 'flat';

const powerBelow = (side: number): number => 2 ** Math.floor(Math.log2(side));
const powerAbove = (side: number): number => 2 ** Math.ceil(Math.log2(side));

/** The width and height after which a tile repeats. */
export function periodOf({ width, height }: Picture, layout: Layout): [number, number] {
  return layout === 'flat' ? [powerBelow(width), powerBelow(height)] : [width, powerAbove(height)];
}

/** Whether a tile wraps at its own edges wherever it is used. */
export function wrapsWhole({ width, height }: Picture): boolean {
  return powerBelow(width) === width && powerBelow(height) === height;
}

/**
 * One period of a tile. The engine keeps tiles column by column, so a wall that reads past the end of a column shows
 * the top of the next, and a floor that takes columns for shorter than they are shears the picture.
 */
export function layOut(tile: Picture, layout: Layout): Picture {
  const [width, height] = periodOf(tile, layout);
  if (width === tile.width && height === tile.height) return tile;
  const stride = layout === 'flat' ? height : tile.height;
  const indices = new Uint8Array(width * height).map((_, at) => {
    const stored = ((at % width) * stride + Math.floor(at / width)) % tile.indices.length;
    return tile.indices[(stored % tile.height) * tile.width + Math.floor(stored / tile.height)];
  });
  return { width, height, indices };
}

/** One turn of a sky, clockwise from east. The first panel decides the size of all. */
export function skyPicture(panels: Picture[], xPanning: number): Picture {
  const strips = panels.map((panel) => layOut(panel, 'wall'));
  const [panelWidth, { height }] = [powerBelow(panels[0].width), strips[0]];
  const width = panelWidth * panels.length;
  const indices = new Uint8Array(width * height).map((_, at) => {
    const [column, row] = [at % width, Math.floor(at / width)];
    const strip = strips[Math.floor(column / panelWidth)];
    return strip.indices[(row % strip.height) * strip.width + ((column + xPanning) % strip.width)];
  });
  return { width, height, indices };
}
