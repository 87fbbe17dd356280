// What views are compared by: lightness and two parts of hue, each relative to the light of the whole view.

import { Bytes, clamp, Floats, zeros } from '../numbers';
import { View } from './view';

/** The bytes that describe a pixel. */
export const FEATURES = 3;

const LIGHTNESS_GAIN: f32 = 150;
const HUE_GAIN: f32 = 400;

/** The features of each pixel of a view. `lab` is the palette in OKLab, where more light scales all three parts alike. */
export function featuresOf(view: View, lab: Floats): Bytes {
  const features = zeros<u8>(FEATURES * view.indices.length);
  const light = meanLightness(view, lab) + 0.05;
  for (let pixel = 0; pixel < view.indices.length; pixel++) {
    if (!view.shows(pixel)) continue;
    const entry = 3 * i32(view.indices[pixel]);
    features[FEATURES * pixel] = u8(aboutMiddle(LIGHTNESS_GAIN * (lab[entry] / light - 1)));
    features[FEATURES * pixel + 1] = u8(aboutMiddle((HUE_GAIN * lab[entry + 1]) / light));
    features[FEATURES * pixel + 2] = u8(aboutMiddle((HUE_GAIN * lab[entry + 2]) / light));
  }
  return features;
}

function meanLightness(view: View, lab: Floats): f32 {
  let sum: f32 = 0;
  let count = 0;
  for (let pixel = 0; pixel < view.indices.length; pixel++) {
    if (!view.shows(pixel)) continue;
    sum += lab[3 * i32(view.indices[pixel])];
    count++;
  }
  return sum / f32(max(count, 1));
}

function aboutMiddle(value: f32): i32 {
  return clamp(i32(value + 128), 0, 255);
}
