// How a pack's build for Refreshed Supply differs from its DEFs: in tiles, models, spins and pivots.

import { crc32 } from '../../../core/crc32.js';
import { unlessBadInput } from '../../../core/errors.js';
import { groupBy, sameNumbers } from '../../../core/lists.js';
import type { FileLookup } from '../../../core/lookup.js';
import { once } from '../../../core/once.js';
import { extensionOf, isBelow, joinPath, pathFrom } from '../../../core/paths.js';
import { openingOf } from '../../../core/text.js';
import { EXTRA_VOXELS } from '../../../formats/game/extra-voxels.js';
import { readVoxelFile } from '../../../formats/voxel/index.js';
import { readKvx, withFirstPivot } from '../../../formats/voxel/kvx.js';
import { targetsOfGame, targetWith } from '../../../ports/index.js';
import { namedPivot } from '../../../ports/placement.js';
import { tryReading } from '../../packs/bad-input.js';
import { bindingsOf, followRoutes } from '../../packs/index.js';
import { openPack, type Pack } from '../../packs/pack.js';
import type { Binding } from '../../packs/types.js';
import type { Losses } from './pack-losses.js';
import type { Drafting, DraftModel, Keys } from './text.js';

const TARGET = targetWith('kpf');
const SCRIPTS = ['ps1', 'bat', 'cmd', 'sh', 'py'];

/**
 * Adds the target to `draft` if the pack has a KPF, the folder of one, or a script that makes one. It gives the
 * paths of the files whose place the target takes.
 */
export function takeKpf(draft: Drafting, pack: Required<Pack>, losses: Losses): string[] {
  const { files, lookup } = pack;
  if (!draft.game || !targetsOfGame(draft.game).includes(TARGET)) return [];
  const ending = `/${EXTRA_VOXELS}`.toLowerCase();
  const folders = files
    .filter((path) => path.toLowerCase().endsWith(ending))
    .map((path) => path.slice(0, -ending.length));
  const [top] = [...folders, ...files.filter((path) => extensionOf(path) === 'kpf')];
  const maker = files.find(
    (path) => SCRIPTS.includes(extensionOf(path)) && /extravoxels/i.test(openingOf(lookup.read(path))),
  );
  const listedIn = (root: string): Binding[] => bindingsOf(followRoutes(openPack(root, lookup), TARGET), 'list');
  const listed = (top !== undefined && tryReading(top, losses.findings, () => listedIn(top))) || [];
  if (listed.length === 0 && maker === undefined) return [];
  draft.targets.push(TARGET);
  if (listed.length === 0) {
    losses.add('scripted', pathFrom(pack.root, maker ?? ''), { file: pack.root });
    return [];
  }
  for (const { path, name, file, line } of listed) if (!path) losses.add('missing', name, { file, line });
  const byTile = new Map(listed.filter(({ path }) => path).map((binding) => [Number(binding.tile), binding]));
  takeDifferences(draft, byTile, pack);
  const isMade = (path: string): boolean => isBelow(path, joinPath(top, 'defs')) || extensionOf(path) === 'kvx';
  return files.filter(
    (path) => path === top || (isMade(path) && isBelow(path, top === pack.root ? joinPath(top, 'defs') : top)),
  );
}

/** Each tile of the list goes to the first model that has it, and that of the main part comes first. */
function takeDifferences(draft: Drafting, byTile: Map<number, Binding>, { root, lookup }: Pack): void {
  const bodyOf = (path: string): number | undefined => {
    const bytes = lookup.read(path);
    return unlessBadInput(() => readKvx(bytes) && crc32(withFirstPivot(bytes, [0, 0, 0])));
  };
  const sources = once(() => new Map(draft.models.map(({ source }) => [bodyOf(joinPath(root, source)), source])));
  const keysFor = ({ path = '', spin }: Binding, model?: DraftModel): Keys => {
    const body = bodyOf(path);
    const isSame = model && body === bodyOf(joinPath(root, model.source));
    const source = isSame ? undefined : (sources().get(body) ?? pathFrom(root, path));
    const ownSpin = spin === Boolean(model?.keys?.spin) ? undefined : spin;
    return { [`${TARGET}.source`]: source, [`${TARGET}.spin`]: ownSpin, ...pivotKeys(path, lookup) };
  };
  const models = draft.models.flatMap((model) => {
    const tiles = model.slots.map((tile) => {
      const binding = byTile.get(Number(tile));
      byTile.delete(Number(tile));
      return { tile, keys: binding ? keysFor(binding, model) : { [`${TARGET}.skip`]: true } };
    });
    return [...groupBy(tiles, ({ keys }) => JSON.stringify(keys)).values()].map((same, at) => {
      const { note, ...keys } = model.keys ?? {};
      const slots = same.map(({ tile }) => tile);
      return { ...model, slots, keys: { ...keys, ...same[0].keys, note }, comments: at === 0 ? model.comments : [] };
    });
  });
  const skips = draft.targets.filter((target) => target !== TARGET).map((target) => [`${target}.skip`, true]);
  const own = [...byTile].map(([tile, binding]) => {
    const { [`${TARGET}.source`]: source, ...keys } = keysFor(binding);
    return { source: String(source), slots: [tile], keys: { ...keys, ...Object.fromEntries(skips) }, list: TARGET };
  });
  for (const group of draft.groups) {
    const members = models.filter(({ keys }) => Reflect.get(keys, 'group') === group.name);
    group.keys[`${TARGET}.enabled`] = members.some(({ keys }) => !Reflect.get(keys, `${TARGET}.skip`));
  }
  draft.models = [...models, ...own];
}

function pivotKeys(path: string, lookup: FileLookup): Keys {
  const mip = unlessBadInput(() => readKvx(readVoxelFile(path, lookup)).mips[0]);
  if (!mip) return {};
  const [x, y, z] = namedPivot(mip.size, 'center');
  if (sameNumbers(mip.pivot, [x, y, z])) return {};
  return sameNumbers(mip.pivot, [x, 0, z]) ? { 'on-wall': true } : { [`${TARGET}.pivot`]: [...mip.pivot] };
}
