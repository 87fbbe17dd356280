// The stage that bakes light, tone, grain and glow into the colours, and gives them their palette.

import { option } from '../../core/option-names.js';
import type { IndexedModel, VoxelModel } from '../../core/voxel-model.js';
import { litLightness, withGrain } from '../../voxel/light.js';
import { keepEmissionLit, withEmission } from '../../voxel/light-emission.js';
import { glowNotes, litColours, matchAlongRamps } from '../../voxel/match-ramps.js';
import { remapModel } from '../remap.js';
import { isToned, type Settings } from './options.js';

/**
 * The models in their final colours: those of the palette that is given or that they have, or else true colours.
 * The frames of a clip follow their `figure` in their light and their ramps.
 */
export function bakeLight(
  frames: VoxelModel[],
  { look, fit, colour }: Settings,
  figure?: VoxelModel,
): { models: VoxelModel[]; notes: string[] } {
  const unlit = figure ? [figure, ...frames] : frames;
  const firstFrame = figure ? 1 : 0;
  const palette = colour.palette ?? unlit[0].indexed?.palette;
  const emitters = unlit.map((model) =>
    withEmission(palette && colour.keepIndices ? remapModel(model, palette, colour) : model, palette),
  );
  const models = emitters.map(({ model: { surface, ...model } }) => model);
  const lighting = { ...look, aspect: fit.aspect, figure };
  const surfaces = emitters.map(({ model }) => model);
  const lightness = [surfaces.slice(0, firstFrame), surfaces.slice(firstFrame)].flatMap((run) =>
    run.length > 0 ? litLightness(run, lighting) : [],
  );
  const notes = look.lightFrom && look.light !== 'hard' ? [NO_KEY_LIGHT] : [];
  const shading = emitters.map((emitter, i) => {
    const lit = palette ? lightness[i] : withGrain(models[i], lightness[i], look.grain);
    return keepEmissionLit(emitter, lit, look.glow);
  });
  if (!palette) {
    if (shading.some(({ glows }) => glows?.includes(1))) notes.push(NO_PALETTE_TO_GLOW);
    const lit = models.map((model, i) => ({ ...model, colours: litColours(model, shading[i]) }));
    return { models: lit.slice(firstFrame), notes };
  }

  const matching = { ...colour, grain: look.grain, followsFirst: figure !== undefined };
  const matched = matchAlongRamps(models, shading, palette, matching).map((lit, i) => {
    const { shares } = emitters[i];
    const plain = (): IndexedModel => remapModel(models[i], palette, { ...colour, fullbrights: false });
    // A voxel file's fullbrights keep their indices, and so does all that does not glow when nothing else is asked for.
    if (models[i].indexed && shares) return mixed(plain(), lit, (voxel) => isToned(look) && shares[voxel] === 0);
    return isToned(look) ? lit : mixed(plain(), lit, (voxel) => shading[i].glows?.[voxel] === 1);
  });
  return { models: matched.slice(firstFrame), notes: [...notes, ...glowNotes(matched, shading)] };
}

const NO_KEY_LIGHT = `${option('lightFrom')} changes nothing without ${option('light', 'hard')}`;
const NO_PALETTE_TO_GLOW = "only a game's palette has fullbrights, so what glows is only left unshaded";

/** `plain`, with the colours and indices of `lit` for the voxels that pass `isLit`. */
function mixed(plain: IndexedModel, lit: IndexedModel, isLit: (voxel: number) => boolean): IndexedModel {
  const indices = plain.indexed.indices.map((index, voxel) => (isLit(voxel) ? lit.indexed.indices[voxel] : index));
  const colours = plain.colours.map((part, at) => (isLit(Math.floor(at / 3)) ? lit.colours[at] : part));
  return { ...lit, colours, indexed: { ...lit.indexed, indices } };
}
