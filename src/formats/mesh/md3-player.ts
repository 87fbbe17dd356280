import { damaged, inFile } from '../../core/errors.js';
import { findFile } from '../../core/find-files.js';
import type { FileLookup } from '../../core/lookup.js';
import { baseName, folderOf, joinPath } from '../../core/paths.js';
import { clamp } from '../../core/vec.js';
import { type Affine, compose, forNormals, transformPoints } from './affine.js';
import { asPlayerAnimations, readAnimationRows, withinFrames } from './animation-cfg.js';
import { type Md3File, precheckMd3, readMd3File } from './md3-file.js';
import { type SkinnedMd3, skinMd3 } from './md3-surfaces.js';
import { concatenate, joinParts } from './parts.js';
import { type MeshContext, type MeshSource, QUAKE_AXES } from './source.js';

const BODY_PARTS = ['lower', 'upper', 'head'];

interface BodyPart {
  context: MeshContext;
  file: Md3File;
  skinned: SkinnedMd3;
}

/** The figure's frames, and which frames of the legs and the torso make up each. */
interface Timeline extends Pick<MeshSource, 'frames' | 'animations' | 'defaultFrame' | 'notes'> {
  split(frame: number): { legs: number; torso: number };
}

/** Whether `path` is a folder, on disk or in an archive, that holds the three parts of a Quake 3 player. */
export function isPlayerFolder(path: string, lookup: FileLookup): boolean {
  return BODY_PARTS.every((name) => findFile(joinPath(path, `${name}.md3`), lookup) !== undefined);
}

/** A player's folder as one figure: the legs carry the torso on `tag_torso`, which carries the head on `tag_head`. */
export function readPlayer(context: MeshContext): MeshSource {
  const body = BODY_PARTS.map((name) => readBodyPart(name, context));
  const [lower, upper, head] = body;
  const { split, ...timeline } = planTimeline(lower, upper);
  const assemble = (kind: 'positions' | 'normals', frame: number): Float32Array => {
    const { legs, torso } = split(frame);
    const waist = tagOf(lower, 'tag_torso', legs);
    const neck = compose(waist, tagOf(upper, 'tag_head', torso));
    const carry = (tag: Affine, values: Float32Array): Float32Array =>
      transformPoints(kind === 'normals' ? forNormals(tag) : tag, values);
    return concatenate([
      ...lower.skinned[kind](legs),
      ...upper.skinned[kind](torso).map((values) => carry(waist, values)),
      ...head.skinned[kind](0).map((values) => carry(neck, values)),
    ]);
  };
  return {
    ...joinParts(
      body.flatMap(({ skinned }, place) =>
        skinned.parts.map((part) => ({ ...part, names: [...(part.names ?? []), BODY_PARTS[place]] })),
      ),
    ),
    ...timeline,
    axes: QUAKE_AXES,
    positions: (frame) => assemble('positions', frame),
    normals: (frame) => assemble('normals', frame),
    skinSets: [...new Set(body.flatMap(({ skinned }) => skinned.skinSets))],
    tookSkinOption: body.some(({ skinned }) => skinned.tookSkinOption),
    skinProblems: body.flatMap(({ skinned }) => skinned.skinProblems),
    notes: [...timeline.notes, ...body.flatMap(({ skinned }) => skinned.notes)],
  };
}

function readBodyPart(name: string, player: MeshContext): BodyPart {
  const wanted = joinPath(player.path, `${name}.md3`);
  const context = { ...player, path: player.lookup.find(wanted) ?? wanted, skin: skinOfPart(name, player.skin) };
  const file = inFile(context.path, () =>
    readMd3File(player.lookup.read(context.path, (parts) => void precheckMd3(parts))),
  );
  return { context, file, skinned: skinMd3(file, context) };
}

/** One part's `.skin` file, such as `upper_red.skin`, stands for its whole set. */
function skinOfPart(part: string, skin: string | undefined): string | undefined {
  const ending = skin && /^(?:lower|upper|head)(_.*\.skin)$/i.exec(baseName(skin))?.[1];
  return ending ? joinPath(folderOf(skin), part + ending) : skin;
}

function tagOf({ file, context }: BodyPart, name: string, frame: number): Affine {
  const tag = file.tag(name, clamp(frame, 0, file.frames.length - 1));
  if (tag) return tag;
  const hint = 'Add the tag, or convert the parts one by one.';
  throw damaged('MD3', `it has no ${name} to carry the next part of the player`, { file: context.path, hint });
}

/** Frames keep the numbers of `animation.cfg`. While the torso acts the legs stand idle, and the other way round. */
function planTimeline(lower: BodyPart, upper: BodyPart): Timeline {
  const player = asPlayerAnimations(readAnimationRows(lower.context));
  if (!player) return inStep(lower.file.frames, upper.file.frames);
  const { both, torso, legs, legOffset } = player;
  const frameCount = lower.file.frames.length + clamp(legOffset, 0, upper.file.frames.length);
  const animations = withinFrames([...both, ...torso, ...legs], frameCount);
  const start = (wanted: string): number | undefined => animations.find(({ name }) => name === wanted)?.first;
  const [stand, idle] = [start('stand') ?? 0, start('idle') ?? frameCount - 1];
  const frames = Array.from({ length: frameCount }, (_, frame) => {
    const animation = animations.find(({ first, count }) => frame >= first && frame < first + count);
    return animation ? `${animation.name}_${frame - animation.first + 1}` : `frame${frame}`;
  });
  const split = (frame: number): { legs: number; torso: number } => {
    if (frame < torso[0].first) return { legs: frame, torso: frame };
    if (frame < legs[0].first) return { legs: Math.max(idle - legOffset, 0), torso: frame };
    return { legs: frame - legOffset, torso: stand };
  };
  return { frames, animations, defaultFrame: idle, split, notes: [] };
}

function inStep(legFrames: string[], torsoFrames: string[]): Timeline {
  const frames = legFrames.length > torsoFrames.length ? legFrames : torsoFrames;
  const notes = frames.length > 1 ? ["there is no player's animation.cfg, so legs and torso take the same frame"] : [];
  return { frames, animations: [], defaultFrame: 0, split: (frame) => ({ legs: frame, torso: frame }), notes };
}
