// GZDoom's two ways to a model: an entry in a VOXELDEF, or a file under voxels/ that is named after a sprite.

import { filesBelow } from '../../core/find-files.js';
import { baseName, extensionOf, joinPath, stemOf } from '../../core/paths.js';
import { memorySource } from '../../formats/archive/memory.js';
import { WAD_FORMAT } from '../../formats/archive/wad.js';
import type { VoxelDef } from '../../formats/game/voxeldef.js';
import { locate, type Pack } from './pack.js';
import { type Binding, emptyResult, type RouteResult } from './types.js';

/** The sprites of Doom and Doom II. */
const DOOM_SPRITES =
  `AMMO APBX APLS ARM1 ARM2 BAL1 BAL2 BAL7 BAR1 BBRN BEXP BFE1 BFE2 BFGF BFGG BFS1 BFUG BKEY BLUD BON1
  BON2 BOS2 BOSF BOSS BPAK BROK BRS1 BSKU BSPI CAND CBRA CELL CELP CEYE CHGF CHGG CLIP COL1 COL2 COL3 COL4 COL5 COL6 COLU
  CPOS CSAW CYBR ELEC FATB FATT FBXP FCAN FIRE FSKU GOR1 GOR2 GOR3 GOR4 GOR5 HDB1 HDB2 HDB3 HDB4 HDB5 HDB6 HEAD IFOG KEEN
  LAUN MANF MEDI MEGA MGUN MISF MISG MISL PAIN PINS PINV PISF PISG PLAS PLAY PLSE PLSF PLSG PLSS PMAP POB1 POB2 POL1 POL2
  POL3 POL4 POL5 POL6 POSS PSTR PUFF PUNG PVIS RKEY ROCK RSKU SARG SAWG SBOX SGN2 SHEL SHOT SHT2 SHTF SHTG SKEL SKUL SMBT
  SMGT SMIT SMRT SOUL SPID SPOS SSWV STIM SUIT TBLU TFOG TGRN TLMP TLP2 TRE1 TRE2 TRED TROO VILE YKEY YSKU`.split(
    /\s+/,
  );

/** A sprite, perhaps a frame, and then perhaps the spin in steps of 2° a second. */
const SPRITE_FILE = /^(.{4})(?:([A-\]])(\d*))?$/;

/** The files that GZDoom knows by a short name: those under voxels/, or between a WAD's two markers. */
export function voxelLumps({ root, lookup }: Pack): string[] {
  if (extensionOf(root) !== 'wad' || lookup.isFolder(root)) {
    const folder = lookup.find(joinPath(root, 'voxels'));
    return folder === undefined ? [] : filesBelow(folder, lookup).filter((path) => /^(kvx)?$/.test(extensionOf(path)));
  }
  const names = WAD_FORMAT.list(memorySource(lookup.read(root))).map(({ name }) => name);
  const [start, end] = ['VX_START', 'VX_END'].map((marker) => names.indexOf(marker));
  return start < 0 ? [] : names.slice(start + 1, end < 0 ? undefined : end).map((name) => joinPath(root, name));
}

/** The models that GZDoom binds. A VOXELDEF has the last word. */
export function followVoxelDefs(voxelDefs: VoxelDef[], pack: Pack): RouteResult {
  const lumps = voxelLumps(pack);
  const byShortName = new Map(lumps.map((path) => [shortName(path), path]));
  const result = { ...emptyResult(), findings: voxelDefs.flatMap(({ findings }) => findings) };
  result.bindings = bindingsByName(lumps, voxelDefs.length > 0 ? knownSprites(pack) : undefined);
  for (const { file, line, name, sprites, options } of voxelDefs.flatMap(({ entries }) => entries)) {
    const path = locate(pack, name) ?? byShortName.get(name.toUpperCase());
    result.references.push({ kind: 'model', file, line, name, path });
    const spinSpeed = Number(options.placedspin ?? options.spin ?? 0);
    const model = { name, path, scale: Number(options.scale ?? 1), spin: spinSpeed !== 0, spinSpeed, file, line };
    const others = Object.keys(options).filter((key) => !['scale', 'spin', 'placedspin'].includes(key));
    for (const sprite of sprites) {
      result.bindings.push({ route: 'voxeldef', sprite, ...model, ...(others.length > 0 && { options: others }) });
    }
  }
  return result;
}

/** The name by which GZDoom knows a file under voxels/. */
export function shortName(path: string): string {
  return stemOf(path).slice(0, 8).toUpperCase();
}

/** Any short word could be a sprite of some game. In a pack that has a VOXELDEF, only a `known` one is taken for it. */
function bindingsByName(lumps: string[], known?: Set<string>): Binding[] {
  return lumps.flatMap((path): Binding[] => {
    const [, sprite, frame = '', steps] = SPRITE_FILE.exec(shortName(path)) ?? [];
    if (!sprite || known?.has(sprite) === false) return [];
    const spinSpeed = 2 * Number(steps ?? 0);
    const model = { name: baseName(path), path, scale: 1, spin: spinSpeed !== 0, spinSpeed };
    return [{ route: 'name', sprite: sprite + frame, ...model, file: path }];
  });
}

function knownSprites({ root, game, lookup }: Pack): Set<string> {
  const folder = lookup.find(joinPath(root, 'sprites'));
  const pictures = folder === undefined ? [] : filesBelow(folder, lookup);
  const lumps = [root, ...game]
    .flatMap((place) => lookup.list(place))
    .filter((name) => /^.{4}(.[0-8]){1,2}$/.test(name));
  return new Set([...DOOM_SPRITES, ...[...pictures, ...lumps].map((path) => shortName(path).slice(0, 4))]);
}
