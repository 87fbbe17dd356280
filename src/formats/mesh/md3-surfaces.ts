import { option } from '../../core/option-names.js';
import { baseName, stemOf } from '../../core/paths.js';
import type { Md3File, Md3Surface } from './md3-file.js';
import type { Part } from './parts.js';
import { type Look, lookOfShader } from './shader-look.js';
import { findShader } from './shader-script.js';
import { chooseSkinFile } from './skin-file.js';
import { findQuakeSkin, findSkin } from './skin-search.js';
import { type MeshContext, NEUTRAL_GREY } from './source.js';

/** The surfaces of an MD3 that become voxels, each with its material. */
export interface SkinnedMd3 {
  /** In the first frame. */
  parts: Part[];
  /** The positions of each part in any frame. */
  positions(frame: number): Float32Array[];
  normals(frame: number): Float32Array[];
  skinSets: string[];
  tookSkinOption: boolean;
  skinProblems: string[];
  notes: string[];
}

/**
 * Gives each surface the material that its `.skin` entry or its own shader name leads to. Surfaces that the game
 * does not draw are left out. So are flares and glass, which would hide the model, unless there is nothing else.
 */
export function skinMd3(file: Md3File, context: MeshContext): SkinnedMd3 {
  const skin = chooseSkinFile(context);
  const looks = new Map<string, Look | undefined>();
  const lookOf = (name: string): Look | undefined => {
    if (!looks.has(name)) looks.set(name, findLook(name, context));
    return looks.get(name);
  };
  const notes = new Set<string>();
  const drawn = file.surfaces.flatMap((surface) => {
    const fromSet = skin.shaderOf(surface.name);
    const keepsOwn =
      fromSet === undefined || (skin.guessed && lookOf(surface.shader)?.material.skin?.status === 'found');
    if (skin.guessed && !keepsOwn) notes.add(`took ${skin.guessed}, as there is no default skin set`);
    const look = lookOf(keepsOwn ? surface.shader : fromSet);
    return look ? { surface, ...look } : [];
  });
  const keepsGlow = context.alpha === 'ignore' || drawn.every(({ glows }) => glows);
  const kept = drawn.filter(({ glows }) => keepsGlow || !glows);
  if (kept.length < drawn.length) {
    const names = drawn.filter(({ glows }) => glows).map(({ surface }) => surface.name);
    notes.add(`left out what only glows or gleams (${option('alpha', 'ignore')} keeps it): ${names.join(', ')}`);
  }
  return {
    parts: kept.map(({ surface, material, mapping }) => ({
      positions: surface.positions(0),
      uvs: mapping ? { reflection: reflectionUvs, sprite: spriteUvs }[mapping](surface) : surface.uvs,
      triangles: surface.triangles,
      material,
      names: [surface.name],
    })),
    positions: (frame) => kept.map(({ surface }) => surface.positions(frame)),
    normals: (frame) => kept.map(({ surface }) => surface.normals(frame)),
    skinSets: skin.sets,
    tookSkinOption: skin.chosen,
    skinProblems: skin.empty ? [`ignored ${baseName(skin.empty)}, as it names no skins`] : [],
    notes: [...notes],
  };
}

function findLook(name: string, context: MeshContext): Look | undefined {
  if (/^(nodraw|\*off)$/i.test(stemOf(name))) return undefined;
  const shader = findShader(name, context);
  if (!shader) {
    const skin = findQuakeSkin(name, context, { anyExtension: true });
    return { material: { name: name || 'skin', colour: NEUTRAL_GREY, skin, holes: 'disputed' } };
  }
  const look = lookOfShader(name, shader, context);
  const wanted = look?.material.skin;
  if (!look || wanted?.status !== 'missing') return look;
  // A shader whose image is lost often has a plain stand-in under its own name.
  const standIn = findSkin(name, context);
  if (standIn.status !== 'found' && standIn.status !== 'guessed') return look;
  const skin = { name: wanted.name, status: 'guessed', path: standIn.path } as const;
  return { material: { ...look.material, skin }, glows: look.glows };
}

/** Fixes a reflection as it looks from far in front: the y and z of the mirrored line of sight pick the texel. */
function reflectionUvs(surface: Md3Surface): Float32Array {
  const normals = surface.normals(0);
  const uvs = new Float32Array(surface.uvs.length);
  for (let vertex = 0; vertex < uvs.length / 2; vertex++) {
    const facing = normals[vertex * 3];
    uvs[vertex * 2] = 0.5 + facing * normals[vertex * 3 + 1];
    uvs[vertex * 2 + 1] = 0.5 - facing * normals[vertex * 3 + 2];
  }
  return uvs;
}

/** A sprite shows its whole image on each pair of triangles, which share the square's diagonal. */
function spriteUvs({ triangles, uvs: stored }: Md3Surface): Float32Array {
  const uvs = stored.slice();
  for (let at = 0; at + 6 <= triangles.length; at += 6) {
    const [one, other] = [[...triangles.subarray(at, at + 3)], [...triangles.subarray(at + 3, at + 6)]];
    const diagonal = one.filter((vertex) => other.includes(vertex));
    if (diagonal.length !== 2 || new Set([...one, ...other]).size !== 4) continue;
    const [first, last] = [...one, ...other].filter((vertex) => !diagonal.includes(vertex));
    for (const [corner, vertex] of [first, ...diagonal, last].entries()) uvs.set([corner & 1, corner >> 1], vertex * 2);
  }
  return uvs;
}
