// The light of each voxel, as a gain: what its lightness is multiplied by.

import { clamp, Floats } from '../numbers';
import { blank } from '../stack';
import { Surface } from '../surface';
import { Form } from './form';
import { gatherLight } from './shadows';
import { setVector, sumOf, vectorAt } from './vectors';

/** The gain of an open, upright wall. */
const WALL: f32 = 0.93;
/** The shares of that by which a voxel is lighter or darker, at most. */
const FACING_UP: f32 = 0.22;
const FACING_DOWN: f32 = 0.35;
const HIDDEN_FROM_SKY: f32 = 0.62;
const ON_EDGE: f32 = 0.27;
/** From the foot of a model to its top, which leaves no wall in one colour. */
const OVER_HEIGHT: f32 = 0.2;
/** What is left of the sky beside a key light, and what that adds where it falls squarely. */
const BESIDE_KEY: f32 = 0.78;
const FROM_KEY: f32 = 0.5;

/** The curvature at which an edge gets half of its light, in a model of the usual size. */
const HALF_EDGE: f32 = 0.2;
/** The steps of the grid alone give a curvature of about this. */
const STEP_CURVATURE: f32 = 0.11;
/** The size in cells of a depth map's texel. A smaller one would fall between voxels. */
const TEXEL: f32 = 1.4;

/**
 * The gain of each voxel of `surface`. `normals`, `occlusion` and `key` may be empty. `scale` is how wide edges and
 * shadows are drawn, which is 1 for a model of the usual size.
 */
export function shade(
  surface: Surface,
  normals: Floats,
  occlusion: Floats,
  sky: Floats,
  key: Floats,
  cellWidth: f32,
  scale: f32,
): Floats {
  const form = new Form(surface, cellWidth, normals);
  // For each voxel: its curvature, and the shares of the sky and of the key light that reach it.
  const cues = blank<f32>(4 * form.count);
  for (let voxel = 0; voxel < form.count; voxel++) setCurvature(cues, form, voxel, normals.length === 0);
  if (normals.length === 0) form.smoothSteps(5 * scale);
  const fromSky = gatherLight(form, sky, TEXEL * max<f32>(1, sqrt(scale)));
  const fromKey = key.length > 0 ? gatherLight(form, key, TEXEL) : key;
  for (let voxel = 0; voxel < form.count; voxel++) setShares(cues, form, voxel, fromSky, fromKey);
  form.neighbours.blur(cues, min<f32>(0.3 + 0.45 * scale * scale, 3));

  const gains = blank<f32>(form.count);
  const longest = max(f32(surface.grid.height), cellWidth * f32(max(surface.grid.width, surface.grid.depth)));
  for (let voxel = 0; voxel < form.count; voxel++) {
    const open = occlusion.length > 0 ? cues[4 * voxel + 1] * occlusion[voxel] : cues[4 * voxel + 1];
    gains[voxel] = skyGain(form, voxel, open, longest) * edgeGain(cues[4 * voxel] * scale);
    if (key.length > 0) gains[voxel] *= BESIDE_KEY + FROM_KEY * cues[4 * voxel + 2] * fromKey[2 * voxel + 1];
  }
  return gains;
}

function setCurvature(cues: Floats, form: Form, voxel: i32, isFromGrid: bool): void {
  const curvature = form.curvatureAt(voxel);
  const trust: f32 = isFromGrid ? clamp<f32>(abs(curvature) / STEP_CURVATURE - 1, 0, 1) : 1;
  setVector(cues, voxel, f32x4(curvature * trust, 0, 0, 0));
}

function setShares(cues: Floats, form: Form, voxel: i32, fromSky: Floats, fromKey: Floats): void {
  // A slanting sheet hides some of its own sky, as it is not known which way it slants.
  const amends: f32 = 1 + 0.2 * sumOf(vectorAt(form.sheets, voxel));
  cues[4 * voxel + 1] = min<f32>(1, amends * shareAt(fromSky, voxel));
  if (fromKey.length > 0) cues[4 * voxel + 2] = shareAt(fromKey, voxel);
}

function shareAt(sums: Floats, voxel: i32): f32 {
  return (sums[2 * voxel] + 1e-4) / (sums[2 * voxel + 1] + 1e-4);
}

/** A level sheet counts as facing half up, since its top is seen more often than its underside. */
function skyGain(form: Form, voxel: i32, open: f32, longest: f32): f32 {
  const up = form.sheets[4 * voxel + 2] * 0.5 - form.normals[4 * voxel + 2];
  const height = -form.points[4 * voxel + 2] / longest;
  const facing: f32 = 1 + up * (up > 0 ? FACING_UP : FACING_DOWN);
  return WALL * facing * (1 - HIDDEN_FROM_SKY * (1 - open)) * (1 + OVER_HEIGHT * height);
}

/** Gentle curves get next to nothing, so that a ball is not one large edge. */
function edgeGain(curvature: f32): f32 {
  const bend = curvature / HALF_EDGE;
  return 1 + (ON_EDGE * bend * abs(bend)) / (1 + bend * bend);
}
