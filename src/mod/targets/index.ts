import { PORT_FACTS } from '../../ports/index.js';
import { writeDefMod } from './def-mod.js';
import { writeKpfMod } from './kpf-mod.js';
import { writePatch } from './patch-mod.js';
import type { TargetInput, TargetOutput } from './target.js';
import { writeVoxelDefMod } from './voxeldef-mod.js';

const WRITERS = { def: writeDefMod, patch: writePatch, voxeldef: writeVoxelDefMod, kpf: writeKpfMod };

/** A target's mod, in the packaging that its record names. */
export async function writeMod(input: TargetInput): Promise<TargetOutput> {
  return WRITERS[PORT_FACTS[input.target].packaging](input);
}
