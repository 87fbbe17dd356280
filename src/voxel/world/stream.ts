// Which of a world's chunks to draw, to load and to let go of. It neither loads nor draws.

import { gridBox, overlap } from '../../core/box.js';
import { type Box, clamp, magnitude, type Vec3, vec3 } from '../../core/vec.js';
import { boxOfChunk, type Chunk, childrenOf, keyOfChunk, rootChunk } from './chunks.js';

/** From where a world is seen. */
export interface Sight {
  /** In voxels. */
  eye: Vec3;
  /** The pixels that one voxel covers at a distance of one. */
  focalLength: number;
  isInView(box: Box): boolean;
}

/** What a stream needs to know of a chunk that has arrived. */
export interface LoadedChunk {
  /** The memory that it takes. */
  bytes: number;
  /** Its eighths that have something to show. */
  octants: number;
}

/** What to do now. */
export interface Plan<Item> {
  /** Loaded chunks that do not overlap, and together show all of the world. Near ones come first. */
  shown: Item[];
  /** The keys of the chunks to load, the most needed first. */
  wanted: string[];
  /** What the stream has let go of. */
  dropped: Item[];
  /** Whether the budget leaves some of the picture coarser than it should be. */
  isAtBudget: boolean;
}

/** Out of view, cells may be this many times as large. They are there for when the viewer turns. */
const OUT_OF_VIEW = 8;

/** A chunk that is not needed stays, if there is room, until it is this many times further off than where it would be. */
const SPARE_REACH = 2;

interface Node<Item> {
  chunk: Chunk;
  key: string;
  /** Its part within the world. */
  box: Box;
  item?: Item;
  /** Measured, or until it has first been loaded a guess. It outlasts the item, so what does not fit is not asked for again. */
  bytes: number;
  children: Node<Item>[];
  /** The number of the last plan that needed it. */
  neededIn: number;
}

/** The chunks of one world that are in memory. They never take more than the budget once a plan is made, the root aside. */
export class ChunkStream<Item extends LoadedChunk> {
  /** The memory of all loaded chunks. */
  bytes = 0;
  private readonly root: Node<Item>;
  private readonly nodes = new Map<string, Node<Item>>();
  private readonly bounds: Box;
  private readonly budget: number;
  private readonly mostPixels: number;
  private plans = 0;

  /** A chunk is replaced by finer ones when its nearest cell is more than `mostPixels` wide. */
  constructor(size: Vec3, budget: number, mostPixels: number) {
    this.bounds = gridBox(size);
    this.budget = budget;
    this.mostPixels = mostPixels;
    this.root = this.newNode(rootChunk(size), 0);
  }

  /** All that is loaded. */
  get items(): Item[] {
    return [...this.nodes.values()].flatMap(({ item }) => item ?? []);
  }

  /** Takes in a chunk that was wanted, and says whether it still has a place. */
  add(key: string, item: Item): boolean {
    const node = this.nodes.get(key);
    if (!node || node.item) return false;
    const children = childrenOf(node.chunk, item.octants).map((child) => this.newNode(child, item.bytes));
    Object.assign(node, { item, bytes: item.bytes, children });
    this.bytes += item.bytes;
    return true;
  }

  /** Refines the chunk whose cells look largest, again and again, until all are small enough or the budget is spent. */
  plan(sight: Sight): Plan<Item> {
    const { root } = this;
    if (!root.item) return { shown: [], wanted: [root.key], dropped: [], isAtBudget: false };
    root.neededIn = ++this.plans;
    const [shown, wanted]: [Node<Item>[], string[]] = [[], []];
    const waiting = [{ node: root, pixels: Infinity }];
    let [spent, isAtBudget] = [root.bytes, false];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const { children } = next.node;
      const isCoarse = children.length > 0 && next.pixels > this.mostPixels;
      if (isCoarse) spent += children.reduce((sum, { bytes }) => sum + bytes, 0);
      isAtBudget = spent > this.budget;
      const needed = isCoarse && !isAtBudget ? children : [];
      for (const child of needed) child.neededIn = this.plans;
      const missing = needed.filter(({ item }) => !item);
      wanted.push(...missing.map(({ key }) => key));
      if (needed.length === 0 || missing.length > 0) shown.push(next.node);
      else {
        for (const node of children) {
          const pixels = pixelsOf(node, sight) / (sight.isInView(node.box) ? 1 : OUT_OF_VIEW);
          waiting.splice(waiting.findLastIndex((other) => other.pixels < pixels) + 1, 0, { node, pixels });
        }
      }
    }
    shown.sort((a, b) => distanceTo(a, sight) - distanceTo(b, sight));
    return { shown: shown.flatMap(({ item }) => item ?? []), wanted, dropped: this.dropSpare(sight), isAtBudget };
  }

  /** Lets go of what is far too fine, and then, while there is no room, of what was needed longest ago. */
  private dropSpare(sight: Sight): Item[] {
    const spare = [...this.nodes.values()].filter(({ item, neededIn }) => item && neededIn < this.plans);
    // A chunk's parent has cells of twice the size, and may be a little nearer.
    const isFar = (node: Node<Item>): boolean => 2 * SPARE_REACH * pixelsOf(node, sight) < this.mostPixels;
    const dropped = spare.filter(isFar).flatMap((node) => this.unload(node));
    for (const node of spare.sort((a, b) => a.neededIn - b.neededIn || a.chunk.level - b.chunk.level)) {
      if (this.bytes > this.budget) dropped.push(...this.unload(node));
    }
    return dropped;
  }

  private unload(node: Node<Item>): Item[] {
    const { item, children } = node;
    if (!item) return [];
    Object.assign(node, { item: undefined, children: [] });
    this.bytes -= item.bytes;
    for (const { key } of children) this.nodes.delete(key);
    return [item, ...children.flatMap((child) => this.unload(child))];
  }

  private newNode(chunk: Chunk, bytes: number): Node<Item> {
    const box = overlap(boxOfChunk(chunk), this.bounds);
    const node = { chunk, key: keyOfChunk(chunk), box, bytes, children: [], neededIn: this.plans };
    this.nodes.set(node.key, node);
    return node;
  }
}

function distanceTo({ box: { min, max } }: Node<unknown>, { eye }: Sight): number {
  return magnitude(vec3((axis) => eye[axis] - clamp(eye[axis], min[axis], max[axis])));
}

/** The width in pixels of a chunk's nearest cell. */
function pixelsOf(node: Node<unknown>, sight: Sight): number {
  return (2 ** node.chunk.level * sight.focalLength) / Math.max(distanceTo(node, sight), 1);
}
