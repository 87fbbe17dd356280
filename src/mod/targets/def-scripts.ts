// Shares a mod's statements out over its DEFs: the one that the port starts at, and one for each group that it leaves out.

import type { ArchiveEntry } from '../../core/archive.js';
import { VoxtoolError } from '../../core/errors.js';
import { groupBy } from '../../core/lists.js';
import { shortList } from '../../core/text.js';
import type { TargetFacts } from '../../ports/types.js';
import type { Extras, Group, Project } from '../project/project.js';
import type { PieceLines } from './def-lines.js';
import { commentLines, inSections, scriptBytes, withNote } from './script-text.js';
import type { Note } from './target.js';

/** What the DEFs are made for. */
export interface ScriptContext {
  project: Project;
  port: TargetFacts;
  /** The name of the first DEF, and the folder of the others. */
  defName: string;
  folder: string;
  /** The statements with which the first DEF starts. */
  settings: string[];
}

/** A mod's DEFs. */
export interface DefScripts {
  files: ArchiveEntry[];
  /** The most that the port loads at once, unless the player combines groups. */
  loaded: PieceLines[];
  /** The groups that have a DEF of their own. */
  parts: Part[];
  notes: Note[];
  instructions: string[];
}

/** A group that has a DEF of its own, and the add-on by which the port loads that, if it can. */
interface Part {
  group: Group;
  name: string;
  pieces: PieceLines[];
  addOn?: string;
}

/** The DEFs that hold `pieces`. */
export function defScripts(pieces: readonly PieceLines[], context: ScriptContext): DefScripts {
  const { project, port, defName, settings } = context;
  const parts = project.groups.flatMap((group) => partOf(group, pieces, context) ?? []);
  const apart = new Set(parts.flatMap((part) => part.pieces));
  const main = pieces.filter((piece) => !apart.has(piece));
  const extras = [project, ...project.groups.filter(({ enabled }) => enabled)];
  const filtered = port.def?.addOns === 'filter' ? parts.filter(({ addOn }) => addOn) : [];
  const mentions = parts.filter((part) => !filtered.includes(part)).map(mentionOf);
  const scripts = [
    { name: defName, lines: [...settings, ...bodyOf(main, extras, mentions)] },
    ...parts.map(({ name, pieces, group }) => ({
      name,
      lines: [...commentLines(group.note), ...bodyOf(pieces, [group])],
    })),
    ...[...groupBy(filtered, ({ addOn }) => `filter/${addOn}/${defName}`)].map(([name, same]) => ({
      name,
      lines: same.map((part) => `include "${part.name}"`),
    })),
  ];
  checkNames(parts, defName);
  const [largest = []] = parts.map((part) => part.pieces).sort((a, b) => b.length - a.length);
  const optional = parts.filter(({ addOn }) => !addOn);
  return {
    files: scripts.map(({ name, lines }) => ({ name, bytes: scriptBytes(project, lines) })),
    loaded: [...main, ...largest],
    parts,
    notes: optional.flatMap(({ group }) => addOnNote(group, port) ?? []),
    instructions: optional.length > 0 ? [optionalAdvice(optional, context)] : [],
  };
}

/** Where the port has conditions, they tell an add-on, so its models that have one need no DEF of their own. */
function partOf(group: Group, all: readonly PieceLines[], { port, folder }: ScriptContext): Part | undefined {
  const { addOns, hasConditions } = port.def ?? {};
  const goesByMatch = hasConditions && isAddOn(group);
  const pieces = all.filter(({ piece: { model } }) => model.group === group.name && !(goesByMatch && model.ifMatch));
  const { enabled, includes, defLines, earlyDefLines = [] } = group;
  if (enabled || [pieces, includes, defLines, earlyDefLines].flat().length === 0) return undefined;
  return { group, pieces, name: group.def ?? `${folder}/${group.name}.def`, addOn: addOns && group[addOns] };
}

const isAddOn = ({ filter, grp }: Group): boolean => (filter ?? grp) !== undefined;

function mentionOf({ addOn, name, group }: Part): string {
  return withNote(addOn ? `includeif "${addOn}" "${name}"` : `// include "${name}"`, group.note);
}

/** The later of two models on a tile shows, so a group's come after the rest, and one with a condition after one without. */
function bodyOf(pieces: readonly PieceLines[], extras: readonly Extras[], mentions: string[] = []): string[] {
  const rankOf = ({ piece: { model } }: PieceLines): number => (model.group ? 2 : 0) + (model.ifMatch ? 1 : 0);
  const sorted = pieces.toSorted((a, b) => rankOf(a) - rankOf(b));
  const linesOf = (texts: string[] = []): string[] => texts.flatMap((text) => text.split(/\r?\n/));
  return [
    ...extras.flatMap(({ earlyDefLines }) => linesOf(earlyDefLines)),
    ...inSections(sorted.map(({ piece: { model }, lines }) => ({ model, lines }))),
    ...sorted.toReversed().flatMap(({ lateLines }) => lateLines),
    ...extras.flatMap(({ defLines, includes }) => [
      ...linesOf(defLines),
      ...includes.map((name) => `include "${name}"`),
    ]),
    ...mentions,
  ];
}

function checkNames(parts: readonly Part[], defName: string): void {
  const taken = new Set([defName.toLowerCase()]);
  for (const { name, group } of parts) {
    const details = { hint: `Give [group.${group.name}] another def.`, line: group.line };
    if (taken.has(name.toLowerCase())) throw new VoxtoolError('conflict', `two DEFs are called ${name}`, details);
    taken.add(name.toLowerCase());
  }
}

function addOnNote(group: Group, { title, def }: TargetFacts): Note | undefined {
  if (!isAddOn(group)) return undefined;
  const means = def?.addOns ? `the group's ${def.addOns}` : "each model's if-match";
  return { message: `${title} tells an add-on by ${means}; without that it is left to the player`, line: group.line };
}

function optionalAdvice(parts: readonly Part[], { port: { launch }, defName }: ScriptContext): string {
  const names = shortList(
    parts.map(({ name }) => name),
    3,
  );
  const flag = launch?.addDef ? `, or add ${launch.addDef.replace('<value>', 'NAME')}` : '';
  return `Optional: ${names}. To load one, take the // from its line in ${defName}${flag}.`;
}
