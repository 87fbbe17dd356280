// GZDoom's way to a model for one actor. A MODELDEF is mostly for meshes, but it takes a KVX too.

import { filesNamed } from '../../core/find-files.js';
import { fault, foundAt } from '../../core/finding.js';
import { extensionOf, withoutExtension } from '../../core/paths.js';
import { shortName } from '../../formats/game/doom-names.js';
import { type ModelDef, type ModelFile, readModelDef } from '../../formats/game/modeldef.js';
import { MODEL_EXTENSIONS } from '../../formats/voxel/index.js';
import { locateByPath, scriptsAt } from './doom-lumps.js';
import type { Pack } from './pack.js';
import { emptyResult, type Reference, type RouteResult } from './types.js';

/** What GZDoom tries in place of a skin's own extension. */
const SKIN_EXTENSIONS = ['png', 'jpg', 'tga', 'pcx'];

const CYCLE = fault(
  'error',
  'include-cycle',
  'this include leads back to a file that is being read',
  'Take it out: GZDoom would read the files until it crashed.',
);

/** The files that a MODELDEF and its includes name, and the frames on which they show a voxel model. */
export function followModelDef(entry: string, pack: Pack): RouteResult {
  const result = emptyResult();
  const read = new Set<string>();
  function follow(file: string, chain: string[]): void {
    read.add(file);
    for (const bytes of scriptsAt(file, pack.lookup)) {
      const def = readModelDef(bytes, file);
      addFiles(result, def, pack);
      for (const include of def.includes) {
        const path = locateInclude(pack, include.name);
        result.references.push({ kind: 'include', ...include, path });
        if (path === undefined) continue;
        if (chain.includes(path)) result.findings.push(foundAt(include, CYCLE));
        else if (!read.has(path)) follow(path, [...chain, path]);
      }
    }
  }
  follow(entry, [entry]);
  return result;
}

function addFiles(result: RouteResult, def: ModelDef, pack: Pack): void {
  for (const found of def.findings) result.findings.push(found);
  for (const comment of def.comments) result.comments.push(comment);
  for (const model of def.models) result.references.push(referenceTo(model, pack));
  for (const skin of def.skins) result.references.push(...referenceToSkin(skin, pack));
  for (const { file, line, actor, sprite, model } of def.frames) {
    const { kind, name, path } = referenceTo(model, pack);
    const place = { file, line, sprite, condition: `actor ${actor}` };
    if (kind === 'model') result.bindings.push({ route: 'modeldef', ...place, name, path, scale: 1, spin: false });
  }
}

function referenceTo({ file, line, folder, name }: ModelFile, pack: Pack): Reference {
  const kind = MODEL_EXTENSIONS.includes(extensionOf(name)) ? 'model' : 'mesh';
  return { kind, file, line, name: folder + name, path: locateByPath(pack, folder + name) };
}

/** A plain word that is no file may be one of the game's textures, and is left alone. */
function referenceToSkin({ file, line, folder, name }: ModelFile, pack: Pack): Reference[] {
  const whole = folder + name;
  const names = [whole, ...SKIN_EXTENSIONS.map((extension) => `${withoutExtension(whole)}.${extension}`), name];
  const found = names.find((each) => locateByPath(pack, each) !== undefined);
  if (found === undefined && !/[./]/.test(name)) return [];
  return [{ kind: 'skin', file, line, name: found ?? whole, path: found && locateByPath(pack, found) }];
}

/** An include may also give the short name of a file at the top. */
function locateInclude(pack: Pack, name: string): string | undefined {
  const isCalledSo = (path: string): boolean => shortName(path) === name.toUpperCase();
  return locateByPath(pack, name) ?? filesNamed(pack.own, /./, pack.lookup).findLast(isCalledSo);
}
