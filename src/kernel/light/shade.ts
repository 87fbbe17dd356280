// The light of each voxel, as a gain: what its lightness is multiplied by.

import { BitGrid } from '../bit-grid';
import { Bytes, clamp, Floats, Ints, PIECE } from '../numbers';
import { blank } from '../stack';
import { Form } from './form';
import { gatherLight } from './shadows';
import { sharpen } from './sharpen';
import { setVector } from './vectors';

/** The gain of an open, upright wall. */
const WALL: f32 = 0.93;
/** The shares of that by which a voxel is lighter or darker, at most. */
const FACING_UP: f32 = 0.22;
const FACING_DOWN: f32 = 0.35;
const HIDDEN_FROM_SKY: f32 = 0.65;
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
/** What the free edge of a sheet counts as. */
const RIM_CURVATURE: f32 = 0.45;
/** The size in cells of a depth map's texel. A smaller one would fall between voxels. */
const TEXEL: f32 = 1.4;

/** A voxel's cues, which are blurred together: its curvature, its shares of two lights, and how far it faces up. */
const CURVATURE = 0;
const SKY = 1;
const KEY = 2;
const UP = 3;

/**
 * The gain of each of `cells`, which are the surface of `solid` and have the open `faces`. `normals`, `occlusion` and
 * `key` may be empty. `scale` is how wide edges and shadows are drawn, which is 1 for a model of the usual size.
 * `colours` are read only for `sharpening`.
 * `figure` has the middle, as a cell's place, and then the size of the box that the light is fitted to.
 */
export function shade(
  solid: BitGrid,
  cells: Ints,
  faces: Bytes,
  normals: Floats,
  occlusion: Floats,
  sky: Floats,
  key: Floats,
  cellWidth: f32,
  scale: f32,
  colours: Floats,
  sharpening: f32,
  figure: Floats,
): Floats {
  const form = new Form(solid, cells, faces, cellWidth, normals, f32x4(figure[0], figure[1], figure[2], 0));
  const cues = blank<f32>(4 * form.count);
  for (let first = 0; first < form.count; first += PIECE) setCurvaturesOfPiece(cues, form, first);
  if (form.isFromGrid) form.smoothSteps(5 * scale);
  const fromSky = gatherLight(form, sky, TEXEL * max<f32>(1, sqrt(scale)));
  for (let voxel = 0; voxel < form.count; voxel++) setSky(cues, form, voxel, fromSky);
  const fromKey = key.length > 0 ? gatherLight(form, key, TEXEL) : key;
  for (let at = 0; at < fromKey.length; at += 4) setKey(cues, form, at >> 2, fromKey);
  form.neighbours.blur(cues, min<f32>(0.3 + 0.45 * scale * scale, 3));

  const gains = blank<f32>(form.count);
  const longest = max(figure[5], cellWidth * max(figure[3], figure[4]));
  for (let voxel = 0, at = 0; voxel < form.count; voxel++, at += 4) {
    const open = occlusion.length > 0 ? cues[at + SKY] * occlusion[voxel] : cues[at + SKY];
    // Only a sheet's slope is blurred, since any other may hold the detail of a normal map.
    const up = mix(-form.normals[at + 2], cues[at + UP], form.sheets[voxel]);
    const height = clamp<f32>(-form.points[at + 2] / longest, -0.5, 0.5);
    gains[voxel] = skyGain(up, open) * edgeGain(cues[at + CURVATURE] * scale) * (1 + OVER_HEIGHT * height);
    if (key.length > 0) gains[voxel] *= BESIDE_KEY + FROM_KEY * cues[at + KEY] * fromKey[at + 1];
  }
  if (sharpening > 0) sharpen(gains, form.neighbours, colours, sharpening);
  return gains;
}

function setCurvature(cues: Floats, form: Form, voxel: i32): void {
  const curvature = form.curvatureAt(voxel);
  const fromGrid: f32 = form.isFromGrid ? 1 : form.sheets[voxel];
  const trust: f32 = fromGrid > 0 ? mix(1, clamp<f32>(abs(curvature) / STEP_CURVATURE - 1, 0, 1), fromGrid) : 1;
  setVector(cues, voxel, f32x4(curvature * trust, 0, 0, 0));
}

/** A sheet has one colour for both sides, and the lighter counts for more. So a hollow shell is lit from outside. */
function setSky(cues: Floats, form: Form, voxel: i32, fromSky: Floats): void {
  const at = 4 * voxel;
  const up = -form.normals[at + 2];
  const open = shareAt(fromSky, at);
  cues[at + SKY] = open;
  cues[at + UP] = up;
  if (form.sheets[voxel] === 0) return;
  const openBehind = shareAt(fromSky, at + 2);
  const ratio = skyGain(-up, openBehind) / skyGain(up, open);
  const odds = form.sheets[voxel] * ratio * ratio * ratio * ratio * ratio;
  const behind = odds / (odds + 1);
  cues[at + CURVATURE] = cues[at + CURVATURE] * (1 - 2 * behind) + RIM_CURVATURE * form.rimAt(voxel);
  cues[at + SKY] = mix(open, openBehind, behind);
  cues[at + UP] = mix(up, -up, behind);
}

/** It leaves the side that faces the key light as the front in `fromKey`. */
function setKey(cues: Floats, form: Form, voxel: i32, fromKey: Floats): void {
  const at = 4 * voxel;
  const behind = form.sheets[voxel] * fromKey[at + 3];
  cues[at + KEY] = shareAt(fromKey, behind > fromKey[at + 1] ? at + 2 : at);
  fromKey[at + 1] = max(fromKey[at + 1], behind);
}

/** The last few hundredths do not count, as the steps of a smooth surface take them. */
function shareAt(sums: Floats, at: i32): f32 {
  return min<f32>(1, (sums[at] + 1e-4) / (sums[at + 1] * 0.97 + 1e-4));
}

function mix(from: f32, to: f32, share: f32): f32 {
  return from + (to - from) * share;
}

function skyGain(up: f32, open: f32): f32 {
  return WALL * (1 + up * (up > 0 ? FACING_UP : FACING_DOWN)) * (1 - HIDDEN_FROM_SKY * (1 - open));
}

/** Gentle curves get next to nothing, so that a ball is not one large edge. */
function edgeGain(curvature: f32): f32 {
  const bend = curvature / HALF_EDGE;
  return 1 + (ON_EDGE * bend * abs(bend)) / (1 + bend * bend);
}

function setCurvaturesOfPiece(cues: Floats, form: Form, first: i32): void {
  for (let voxel = first, end = min(first + PIECE, form.count); voxel < end; voxel++) setCurvature(cues, form, voxel);
}
