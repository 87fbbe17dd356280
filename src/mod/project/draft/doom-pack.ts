// A new project from a GZDoom pack: its VOXELDEFs, the models that go by their names, and each filter.

import { unlessBadInput } from '../../../core/errors.js';
import { hasLostLetters } from '../../../core/find-files.js';
import { extensionsOf } from '../../../core/format.js';
import { compareText, groupBy } from '../../../core/lists.js';
import { dashed } from '../../../core/options.js';
import { baseName, extensionOf, pathFrom } from '../../../core/paths.js';
import { decodeText } from '../../../core/text.js';
import { spriteOfVoxel } from '../../../formats/game/doom-names.js';
import type { VoxelDef, VoxelDefEntry } from '../../../formats/game/voxeldef.js';
import { MESH_FORMATS } from '../../../formats/mesh/index.js';
import { VOXEL_FORMATS } from '../../../formats/voxel/index.js';
import { GAME_FACTS, type Game, SPIN_SPEED } from '../../../ports/games.js';
import { targetWith } from '../../../ports/index.js';
import { scriptsAt, voxelFinder, voxelLumps } from '../../packs/doom-lumps.js';
import { knownSprites } from '../../packs/doom-sprites.js';
import { VOXELDEF } from '../../packs/entries.js';
import { filterFolders, splitFilter, viewsOf } from '../../packs/filters.js';
import { bindingsOf, followRoutes } from '../../packs/index.js';
import { isDoomArchiveName, type Pack } from '../../packs/pack.js';
import { plainName } from '../plain-names.js';
import { framesOfSprite } from '../slots.js';
import { VOXELDEF_KEYS } from '../voxeldef-keys.js';
import { commentsIn } from './pack-comments.js';
import { inFolders } from './pack-files.js';
import type { Losses } from './pack-losses.js';
import type { DraftModel, Keys, PackDraft } from './text.js';

/** An entry or a file's name, and the model that it leads to in one game. */
interface Use extends Pick<VoxelDefEntry, 'file' | 'name' | 'sprites' | 'options'> {
  line?: number;
  path?: string;
}

/** What a script's comments say of an entry. */
interface Words {
  heading?: string;
  note?: string;
  comments: string[];
}

const TARGET = targetWith('voxeldef');

/**
 * Whether a pack without scripts is GZDoom's, with models that go by their names. Any short name could be a sprite's,
 * so in a folder most must be ones that Doom has, and no mesh may be waiting for a sprite.
 */
export function goesByNames(pack: Required<Pack>, game?: Game): boolean {
  if (game && GAME_FACTS[game].binds !== 'sprite') return false;
  const lumps = new Set(viewsOf(pack, TARGET).flatMap(voxelLumps));
  const sprites = [...lumps].flatMap((path) => spriteOfVoxel(path)?.sprite.slice(0, 4) ?? []);
  if (isDoomArchiveName(pack.root)) return sprites.length > 0;
  const [known, extensions] = [knownSprites([], pack.lookup), extensionsOf([...MESH_FORMATS, ...VOXEL_FORMATS])];
  const count = sprites.filter((sprite) => known.has(sprite)).length;
  const hasOthers = pack.files.some((path) => !lumps.has(path) && extensions.includes(extensionOf(path)));
  return !hasOthers && count > Math.max(lumps.size / 2, game ? 0 : 1);
}

/** The models and groups of a pack. GZDoom may load any of its other files, so they all come along. */
export function readDoomPack(
  pack: Required<Pack>,
  losses: Losses,
): PackDraft & { models: DraftModel[]; replaced: string[] } {
  // A file whose name may be no sprite's comes along under that name, and so goes on doing what it did.
  const hasScript = pack.files.some((path) => VOXELDEF.test(baseName(path)));
  const known = hasScript ? knownSprites([pack.root, ...filterFolders(pack)], pack.lookup) : undefined;
  const views = viewsOf(pack, TARGET).map((view) => ({ view, ...usesIn(view, known, losses) }));
  const replaced = [...new Set(views.flatMap(({ scripts }) => scripts))];
  const { words, rest } = commentsOf(
    views.flatMap(({ voxelDefs }) => voxelDefs),
    replaced,
    pack,
  );
  const [models, groups]: [DraftModel[], PackDraft['groups']] = [[], []];
  for (const { view, uses, frames } of views) {
    const filter = baseName(view.filters.at(-1) ?? '');
    const wider = filter
      ? views.find((other) => String(other.view.filters) === String(view.filters.slice(0, -1)))
      : undefined;
    const group = filter ? plainName(filter.replaceAll('.', '-').toLowerCase(), 'game') : undefined;
    const isNew = (frame: string, use: Use): boolean =>
      frames.get(frame) === use && lookOf(use) !== lookOf(wider?.frames.get(frame));
    const own = uses.flatMap((use) => {
      const slots = use.sprites.flatMap((sprite) => {
        const shown = framesOfSprite(sprite).filter((frame) => isNew(frame, use));
        return shown.length === framesOfSprite(sprite).length ? sprite : shown;
      });
      if (use.path === undefined || slots.length === 0) return [];
      const { heading, note, comments = [] } = words.get(placeOf(use)) ?? {};
      const keys = { ...keysOf(use.options), group, heading, note };
      const list = JSON.stringify([group, use.line && use.file, heading]);
      return { source: pathFrom(pack.root, use.path), slots, keys, comments: comments.splice(0), list };
    });
    if (group && own.length > 0) groups.push({ name: group, keys: { filter } });
    models.push(...merged(own));
  }
  const all = views.flatMap(({ uses }) => uses);
  const found = new Set(all.filter(({ path }) => path).map(placeOf));
  for (const use of all)
    if (!found.has(placeOf(use))) losses.add('missing', use.name, { file: use.file, line: use.line });

  const kept = new Set(models.flatMap(({ keys }) => [keys?.note, ...String(keys?.heading).split('\n')]));
  const idle = [...words.values()].flatMap(({ heading = '', note = '', comments }) => [
    ...heading.split('\n'),
    ...comments,
    note,
  ]);
  const comments = [...new Set([...idle, ...rest])].filter((text) => text && !kept.has(text));
  if (hasLostLetters(JSON.stringify([models, comments])))
    losses.add('garbled', baseName(pack.root), { file: pack.root });
  const extraFiles = carriedFiles(pack, { models, groups, replaced }, losses);
  return { models, groups, comments, replaced, keys: extraFiles.length > 0 ? { 'extra-files': extraFiles } : {} };
}

const placeOf = ({ file, line }: Use): string => `${file}:${line}`;

const lookOf = (use?: Use): string => JSON.stringify(use && [use.path, keysOf(use.options)]);

/** What GZDoom reads in one game, in its order, and which of those each frame shows in the end. */
function usesIn(
  view: Pack,
  known: Set<string> | undefined,
  losses: Losses,
): { uses: Use[]; frames: Map<string, Use>; voxelDefs: VoxelDef[]; scripts: string[] } {
  const { results, voxelDefs, entries } = followRoutes(view, TARGET);
  for (const { findings } of results) losses.findings.push(...findings);
  const named = bindingsOf({ results }, 'name')
    .filter(({ sprite = '' }) => known?.has(sprite.slice(0, 4)) !== false)
    .map(
      ({ sprite = '', spinSpeed = 0, ...file }): Use => ({ ...file, sprites: [sprite], options: { spin: spinSpeed } }),
    );
  // By name, the last file for a whole sprite counts, and over that the first for a frame.
  const isWhole = ({ sprites }: Use): boolean => sprites[0].length === 4;
  const findVoxel = voxelFinder(view);
  const listed = voxelDefs
    .flatMap(({ entries }) => entries)
    .map((entry) => ({ ...entry, path: findVoxel(entry.name) }));
  const inOrder = [...named.filter(isWhole), ...named.filter((use) => !isWhole(use)).reverse(), ...listed];
  // The option changes the loaded model, and so every entry that has it.
  const overridden = new Set(listed.filter(({ options }) => options.overridepalette).map(({ path }) => path));
  for (const use of inOrder) if (overridden.has(use.path)) use.options = { ...use.options, overridepalette: true };
  const frames = new Map(
    inOrder.flatMap((use) =>
      use.path ? use.sprites.flatMap(framesOfSprite).map((frame) => [frame, use] as const) : [],
    ),
  );
  return {
    uses: [...named, ...listed],
    frames,
    voxelDefs,
    scripts: entries.filter((path) => VOXELDEF.test(baseName(path))),
  };
}

function keysOf({ scale = 1, spin = 0, placedspin = spin, droppedspin = spin, ...others }: Use['options']): Keys {
  const options: Keys =
    placedspin === droppedspin ? { spin: placedspin, ...others } : { placedspin, droppedspin, ...others };
  const isUsualSpin = options.spin === SPIN_SPEED;
  const keys = Object.entries(VOXELDEF_KEYS)
    .filter(([, [word]]) => options[word] && !(word === 'spin' && isUsualSpin))
    .map(([key, [word]]) => [dashed(key), options[word]]);
  return { 'draw-scale': scale === 1 ? undefined : scale, spin: isUsualSpin || undefined, ...Object.fromEntries(keys) };
}

/** Entries that differ only in their sprites become one model. */
function merged(models: DraftModel[]): DraftModel[] {
  return [...groupBy(models, ({ source, keys, list }) => JSON.stringify([source, keys, list])).values()].map(
    (same) => ({
      ...same[0],
      slots: [...new Set(same.flatMap(({ slots }) => slots))],
      comments: same.flatMap(({ comments = [] }) => comments),
    }),
  );
}

/** A comment above an entry heads it and those after it, unless it is an entry that was switched off. */
function commentsOf(
  voxelDefs: VoxelDef[],
  scripts: string[],
  { lookup }: Pack,
): { words: Map<string, Words>; rest: string[] } {
  const entries = groupBy(
    voxelDefs.flatMap((voxelDef) => voxelDef.entries),
    ({ file }) => file,
  );
  const wordsIn = (lines: string[]): string[] =>
    commentsIn(lines.join('\n')).filter((text) => /[\p{L}\p{N}]/u.test(text));
  const [words, rest]: [Map<string, Words>, string[]] = [new Map(), []];
  for (const file of scripts) {
    const texts = unlessBadInput(() => scriptsAt(file, lookup).map((bytes) => decodeText(bytes))) ?? [];
    const lines = texts.join('\n').split('\n');
    // The lines of a WAD's several VOXELDEFs cannot be told apart.
    const numbers = new Set(texts.length > 1 ? [] : entries.get(file)?.map(({ line }) => line));
    let [heading, from]: [string | undefined, number] = [undefined, 0];
    for (const line of numbers) {
      // A block comment that starts beside an entry belongs to what follows.
      const [beside, opened = ''] = lines[line - 1].split(/(?=\/\*(?!.*\*\/))/);
      const above = groupBy(wordsIn(lines.slice(from, line - 1)), (text) => /=\s*"/.test(text));
      heading = above.get(false)?.join('\n') ?? heading;
      words.set(`${file}:${line}`, {
        heading,
        note: wordsIn([beside]).join(', ') || undefined,
        comments: above.get(true) ?? [],
      });
      [lines[line - 1], from] = [opened, line - 1];
    }
    rest.push(...wordsIn(lines.slice(from)));
  }
  return { words, rest };
}

/** A WAD's other lumps depend on their order and markers, which a PK3 does not have. */
function carriedFiles(
  { root, files, lookup }: Required<Pack>,
  { models, groups, replaced }: { models: DraftModel[]; groups: PackDraft['groups']; replaced: string[] },
  losses: Losses,
): string[] {
  const filterOf = ({ keys }: DraftModel): unknown => groups.find(({ name }) => name === keys?.group)?.keys.filter;
  const inPlace = models.filter((model) => ['', filterOf(model)].includes(splitFilter(model.source).filter));
  const moved = new Set([...inPlace.map(({ source }) => source), ...replaced.map((path) => pathFrom(root, path))]);
  const all = files.map((path) => pathFrom(root, path));
  const rest = all.filter((name) => !moved.has(name)).sort(compareText);
  if (extensionOf(root) !== 'wad' || lookup.isFolder(root)) return inFolders(rest, new Set(rest), all);
  for (const name of rest) if (!/^VX_(START|END)$/i.test(name)) losses.add('unused', name, { file: root });
  return [];
}
