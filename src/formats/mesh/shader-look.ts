// A voxel has one fixed colour, so of a shader's stages only those that make up its painted skin are kept.
import { srgbToLinear } from '../../core/colour.js';
import { clamp, type Vec3, vec3 } from '../../core/vec.js';
import type { Directives, Shader } from './shader-script.js';
import { findSkin } from './skin-search.js';
import {
  type MeshContext,
  NEUTRAL_GREY,
  type SkinImage,
  type SkinLayer,
  type SourceMaterial,
  WHITE,
} from './source.js';

/** What becomes of a surface. */
export interface Look {
  material: SourceMaterial;
  /** It only adds light to what lies behind it: a flare, a beam or glass. */
  glows?: boolean;
  /** How the game places the image, if not by the surface's texture coordinates. */
  mapping?: 'reflection' | 'sprite';
}

interface Stage {
  image: string;
  blend: 'opaque' | 'over' | 'add' | 'multiply';
  /** Texels with less alpha than this are not drawn. */
  cutoff?: number;
  /** In sRGB. */
  tint?: Vec3;
  clamps: boolean;
  reflects: boolean;
  /** It scrolls, spins or follows the light. */
  moves: boolean;
  /** It is as bright as the light that falls on the model. */
  isLit: boolean;
}

const ALPHA_CUTOFFS = new Map(Object.entries({ gt0: 0.5 / 255, ge128: 0.5, ge192: 0.75 }));

/** The look of a surface that `shader` draws. It has none if the shader draws nothing. */
export function lookOfShader(name: string, shader: Shader, context: MeshContext): Look | undefined {
  const stages = shader.stages.flatMap((directives) => readStage(directives) ?? []);
  const says = (directive: string): boolean => shader.directives.some((words) => words.join(' ') === directive);
  if (says('surfaceparm nodraw') || stages.length === 0) return undefined;
  const base = stages.reduce((best, stage) => (rank(stage) < rank(best) ? stage : best));
  const glows = stages.every(({ blend }) => blend === 'add');
  const tint = base.tint && vec3((channel) => srgbToLinear(base.tint?.[channel] ?? 1));
  const isPlain = /^[$*]white/.test(base.image);
  const material: SourceMaterial = {
    name,
    colour: tint ?? (isPlain ? WHITE : NEUTRAL_GREY),
    skin: isPlain ? undefined : findSkin(base.image, context, { anyExtension: true }),
    tint,
    layers: stages.slice(stages.indexOf(base) + 1).flatMap((stage) => layerOf(stage, base, context) ?? []),
    wrap: wrapOf(base),
    holes: holesOf(base, stages, glows),
    ...(context.surface?.emission && emissionOf(base, stages, context)),
  };
  if (base.reflects) return { material, glows, mapping: 'reflection' };
  return { material, glows, mapping: says('deformvertexes autosprite') ? 'sprite' : undefined };
}

/** Lower is more likely the skin: paint before light, mapped before reflected, and still before moving. */
function rank({ image, blend, reflects, moves }: Stage): number {
  return (blend === 'add' ? 8 : 0) + (/^[$*]/.test(image) ? 4 : 0) + (reflects ? 2 : 0) + (moves ? 1 : 0);
}

/** Alpha means a hole only if no stage covers the whole surface. */
function holesOf(base: Stage, stages: Stage[], glows: boolean): SourceMaterial['holes'] {
  if (base.reflects || stages.some(({ blend, cutoff }) => blend === 'opaque' && cutoff === undefined)) return 'none';
  if (glows) return 'dark';
  return base.cutoff ?? (base.blend === 'over' ? 0.5 : 'none');
}

/** A later stage is painted onto the skin if it stays in place on it. Being decoration, it may be missing. */
function layerOf(stage: Stage, base: Stage, context: MeshContext): SkinLayer | undefined {
  if (stage.reflects !== base.reflects || (stage.moves && !stage.reflects) || stage.image === base.image)
    return undefined;
  if (stage.blend === 'opaque' && stage.cutoff === undefined) return undefined;
  const image = findSkin(stage.image, context, { anyExtension: true });
  if (image.status === 'missing') return undefined;
  return { image, blend: stage.blend === 'opaque' ? 'over' : stage.blend, tint: stage.tint };
}

/**
 * What a stage adds shines in the dark, unless it is a reflection or a highlight. One that moves over a still skin would
 * light all of it, so it counts only where a later stage leaves windows for it.
 */
function emissionOf(base: Stage, stages: Stage[], context: MeshContext): Pick<SourceMaterial, 'maps' | 'selfLit'> {
  const emits = ({ blend, reflects, isLit }: Stage): boolean => blend === 'add' && !reflects && !isLit;
  const covers = ({ blend, cutoff, reflects, moves }: Stage): boolean =>
    (blend === 'over' || (blend === 'opaque' && cutoff !== undefined)) && !reflects && !moves;
  if (emits(base)) return { selfLit: 1 };
  if (base.reflects) return {};
  const later = stages.slice(stages.indexOf(base) + 1).filter(({ image }) => !/^[$*]/.test(image));
  const layers: SkinLayer[] = [];
  for (const [place, stage] of later.entries()) {
    const find = (): SkinImage => findSkin(stage.image, context, { anyExtension: true });
    const hasPlace = !stage.moves || base.moves || later.slice(place).some(covers);
    if (emits(stage) && hasPlace) layers.push({ image: find(), blend: 'add', tint: stage.tint });
    else if (covers(stage) && layers.length > 0) layers.push({ image: find(), blend: 'over', tint: [0, 0, 0] });
  }
  return layers.length > 0 ? { maps: { emission: { factor: WHITE, layers, wrap: wrapOf(base) } } } : {};
}

const wrapOf = ({ clamps }: Stage): SourceMaterial['wrap'] => (clamps ? ['clamp', 'clamp'] : undefined);

function readStage(directives: Directives): Stage | undefined {
  const valuesOf = (keyword: string): string[] => directives.find(([first]) => first === keyword)?.slice(1) ?? [];
  const image = valuesOf('map')[0] ?? valuesOf('clampmap')[0] ?? valuesOf('animmap')[1];
  if (image === undefined || image === '$lightmap') return undefined;
  const [colourSource, ...channels] = valuesOf('rgbgen');
  const isTinted = colourSource === 'const' || colourSource === 'constant';
  return {
    image,
    blend: readBlend(valuesOf('blendfunc')),
    cutoff: ALPHA_CUTOFFS.get(valuesOf('alphafunc')[0]),
    tint: isTinted ? vec3((channel) => clamp(Number(channels[channel]) || 0, 0, 1)) : undefined,
    clamps: valuesOf('clampmap').length > 0,
    reflects: [...valuesOf('tcgen'), ...valuesOf('texgen')].includes('environment'),
    moves: valuesOf('tcmod').length > 0 || valuesOf('alphagen')[0] === 'lightingspecular',
    isLit: colourSource === 'lightingdiffuse' || valuesOf('alphagen')[0] === 'lightingspecular',
  };
}

/** `blendFunc` takes a word, or the factors of the stage and of what lies below it. */
function readBlend([source, below]: string[]): Stage['blend'] {
  if (source === undefined || (source === 'gl_one' && below === 'gl_zero')) return 'opaque';
  if (source === 'filter' || source === 'gl_dst_color' || source === 'gl_zero') return 'multiply';
  if (source === 'blend' || below === 'gl_one_minus_src_alpha' || source === 'gl_one_minus_src_alpha') return 'over';
  return 'add';
}
