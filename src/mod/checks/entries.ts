// Whether a port comes to a pack's scripts at all.

import { type Finding, fault, foundAt } from '../../core/finding.js';
import { baseName, extensionOf } from '../../core/paths.js';
import { PORT_FACTS, type Target } from '../../ports/index.js';
import { readPackDef } from '../packs/def-route.js';
import { isEntryName, VOXELDEF } from '../packs/entries.js';
import { locate, type Pack } from '../packs/pack.js';
import { isDefName, isScriptName, moduleDefs } from '../packs/sources.js';
import { mentionsIn } from './mentions.js';

/** The files in which a pack tells a player or a launcher what to load. */
const NOTES = ['json', 'txt', 'md', 'bat', 'cmd', 'grpinfo'];

const FORGOTTEN = fault(
  'warning',
  'unused-def',
  'nothing includes this DEF, so its models are not shown',
  'Include it, or delete it.',
);

/** The finding for a pack whose scripts are all for other ports. */
export function nothingLoaded({ root }: Pack, files: string[], target: Target): Finding[] {
  const found = fault('warning', 'no-entry', `${target} loads nothing from this pack`, hintFor(target));
  return files.some(isScriptName) ? [foundAt({ file: root }, found)] : [];
}

/** The findings for a pack whose DEFs have names that no port looks for. */
export function unaskedDefs(entries: string[], target: Target): Finding[] {
  const message = `${target} loads this DEF only when its command line says so`;
  const files = entries.filter((path) => isDefName(path) && !isEntryName(path));
  return files.map((file) => foundAt({ file }, fault('oddity', 'no-entry', message, hintFor(target))));
}

/** The findings for the VOXELDEFs that lie in some folder of a pack, and so are not among GZDoom's `entries`. */
export function buriedVoxelDefs(entries: string[], files: string[]): Finding[] {
  const found = fault(
    'warning',
    'no-entry',
    'GZDoom reads no VOXELDEF in this folder',
    'Move it to the top of the pack.',
  );
  const buried = files.filter((path) => VOXELDEF.test(baseName(path)) && !entries.includes(path));
  return buried.map((file) => foundAt({ file }, found));
}

/**
 * The DEFs that lie beside the one that the port loads. One that the pack's notes name is an option for players, and
 * `models` has its models. One that is only named in a comment is switched off. One that nothing names was forgotten.
 */
export function extraDefs(
  entries: string[],
  pack: Pack,
  files: string[],
): { models: Set<string | undefined>; findings: Finding[] } {
  const extras = { models: new Set<string | undefined>(), findings: [] as Finding[] };
  if (!entries.filter(isDefName).some(isEntryName)) return extras;
  const modules = moduleDefs(pack);
  const isOffered = mentionsIn(
    modules.length > 0 ? files.filter((path) => NOTES.includes(extensionOf(path))) : [],
    pack,
  );
  const isSwitchedOff = mentionsIn(modules.length > 0 ? files.filter(isDefName) : [], pack);
  for (const file of modules.filter((path) => isOffered(path) || !isSwitchedOff(path))) {
    const { voxels } = readPackDef(file, pack);
    for (const { name } of voxels) extras.models.add(locate(pack, name));
    if (voxels.length > 0 && !isOffered(file)) extras.findings.push(foundAt({ file }, FORGOTTEN));
  }
  return extras;
}

function hintFor(target: Target): string {
  return `It starts at ${PORT_FACTS[target].entryFiles} at the top of the pack.`;
}
