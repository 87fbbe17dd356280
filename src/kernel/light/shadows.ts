import { Floats, PIECE, zeros } from '../numbers';
import { mark, release } from '../stack';
import { DepthMap } from './depth-map';
import { Form } from './form';
import { Fours, newFours, setInFours } from './fours';
import { Sides } from './sides';
import { vectorAt } from './vectors';

/** A light is three unit vectors, and its strength from either end of the first. */
const FLOATS_OF_LIGHT = 9 + 2;

/**
 * For each voxel, the light that reaches it and the light that would if nothing stood in the way, and then the same for
 * the back of a sheet. `lights` shine along an axis each, and are tested against depth maps whose texels are `texel` wide.
 */
export function gatherLight(form: Form, lights: Floats, texel: f32): Floats {
  const sums = zeros<f32>(4 * form.count);
  const top = mark();
  // Light is taken this far out along the normal, so that a surface's own steps cast no shadow on it.
  const lift: f32 = 0.4 + 0.8 * texel;
  const map = new DepthMap(form.radius + lift, texel);
  const casters = castersOf(form);
  const sides = new Sides(form, lift);
  for (let at = 0; at < lights.length; at += FLOATS_OF_LIGHT) {
    map.aim(lights, at);
    for (let from = 0; from < form.count; from += PIECE) map.drawPiece(casters, from, min(from + PIECE, form.count));
    for (let from = 0; from < sides.count; from += PIECE) map.gatherPiece(sides, from, min(from + PIECE, sides.count));
  }
  for (let side = 0; side < sides.count; side++) {
    sums[sides.places[side]] = sides.reached[side];
    sums[sides.places[side] + 1] = sides.unhindered[side];
  }
  release(top);
  return sums;
}

/** The voxels' points. Each lane has a quarter of the model, as neighbours would wait for each other at one texel. */
function castersOf(form: Form): Fours {
  const quarter = (form.count + 3) >> 2;
  const casters = newFours(form.count);
  for (let at = 0; at < 4 * quarter; at++) {
    setInFours(casters, at, vectorAt(form.points, min((at & 3) * quarter + (at >> 2), form.count - 1)));
  }
  return casters;
}
