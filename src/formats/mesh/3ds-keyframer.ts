import type { ByteReader } from '../../core/byte-reader.js';
import { damaged } from '../../core/errors.js';
import { scale } from '../../core/vec.js';
import { type Chunk, firstChunk, readChunks } from './3ds-chunks.js';
import { type Affine, compose, IDENTITY, rotation, scaling, translation } from './affine.js';
import { readVec3 } from './records.js';

const ID = {
  firstNode: 0xb001,
  objectNode: 0xb002,
  lastNode: 0xb007,
  header: 0xb010,
  pivot: 0xb013,
  position: 0xb020,
  rotation: 0xb021,
  scale: 0xb022,
  number: 0xb030,
} as const;

const HIDDEN_FLAG = 0x0800;
const NO_PARENT = 0xffff;

interface Node {
  /** The object that it shows. Cameras and lights show none, but can be parents. */
  object?: string;
  number: number;
  parent: number;
  hidden: boolean;
  local: Affine;
  pivot: Affine;
}

/**
 * Where the keyframer puts further copies of each object, from the object's own coordinates to the world's. An
 * object's first node is left out: its stored vertices are already in place, and are more often right.
 */
export function readCopies(keyframer: Chunk[]): Map<string, Affine[]> {
  const nodes = keyframer.filter(({ id }) => id >= ID.firstNode && id <= ID.lastNode).map(readNode);
  const byNumber = new Map(nodes.map((node) => [node.number, node]));
  const placed = new Map<Node, Affine>();
  const copies = new Map<string, Affine[]>();
  for (const node of nodes) {
    if (node.object === undefined) continue;
    const known = copies.get(node.object);
    if (!known) copies.set(node.object, []);
    else if (!node.hidden) known.push(compose(placeInWorld(node, byNumber, placed), node.pivot));
  }
  return copies;
}

/** Older files do not number their nodes, which are then counted in order. */
function readNode({ id, body }: Chunk, order: number): Node {
  const chunks = readChunks(body);
  const header = firstChunk(chunks, ID.header);
  const name = header?.terminatedText();
  const flags = header?.u16() ?? 0;
  const [position, turn, size] = [ID.position, ID.rotation, ID.scale].map((id) => firstKey(firstChunk(chunks, id)));
  const angle = turn?.f32() ?? 0;
  const pivot = firstChunk(chunks, ID.pivot);
  return {
    object: id === ID.objectNode ? name : undefined,
    number: firstChunk(chunks, ID.number)?.u16() ?? order,
    parent: header?.skip(2).u16() ?? NO_PARENT,
    hidden: (flags & HIDDEN_FLAG) !== 0,
    local: compose(
      position ? translation(readVec3(position)) : IDENTITY,
      turn ? rotation(readVec3(turn), -angle) : IDENTITY,
      size ? scaling(readVec3(size)) : IDENTITY,
    ),
    pivot: pivot ? translation(scale(readVec3(pivot), -1)) : IDENTITY,
  };
}

/**
 * Moves to the value of a track's first key. Track: 10 bytes, u32 key count. Key: u32 frame, u16 flags, a float for
 * each of the low five flags that is set, and the value.
 */
function firstKey(track: ByteReader | undefined): ByteReader | undefined {
  if (!track || track.skip(10).u32() === 0) return undefined;
  const flags = track.skip(4).u16();
  for (let bit = 0; bit < 5; bit++) if (flags & (1 << bit)) track.skip(4);
  return track;
}

function placeInWorld(node: Node, byNumber: Map<number, Node>, placed: Map<Node, Affine>): Affine {
  const chain: Node[] = [];
  let above: Node | undefined = node;
  for (; above && !placed.has(above); above = above.parent === NO_PARENT ? undefined : byNumber.get(above.parent)) {
    if (chain.push(above) > byNumber.size + 1) throw damaged('3DS', 'an object is its own parent');
  }
  let world = (above && placed.get(above)) ?? IDENTITY;
  for (const link of chain.reverse()) {
    world = compose(world, link.local);
    placed.set(link, world);
  }
  return world;
}
