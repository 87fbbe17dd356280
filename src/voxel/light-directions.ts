// The lights of the sky and of the key light, in the form that `kernel/light/shadows.ts` takes.

import { once } from '../core/once.js';
import { add, cross, normalize, scale, type Vec3 } from '../core/vec.js';

/** Where a light comes from, in degrees. Yaw 0 is the front and 90 is +x; pitch 90 is overhead. */
export type LightAngles = readonly [yaw: number, pitch: number];

/** Two opposite lights on one axis, which share a depth map. */
interface Light {
  towards: Vec3;
  strength: number;
  oppositeStrength: number;
}

/** With their quarter turns and their opposites, these are 48 directions about evenly spread. */
const SKY: readonly LightAngles[] = [
  [22.5, 14],
  [67.5, 14],
  [0, 34],
  [45, 40],
  [0, 62],
  [45, 72],
];

/** How much brighter the sky is overhead than at the horizon, and how much darker underfoot. */
const SKY_SLOPE = 0.6;

/** The key light is a ring of this many lights and this radius in radians, which softens the edges of its shadows. */
const [KEY_LIGHTS, KEY_RADIUS] = [8, 0.07];

/** The sky, which is the same from all four sides, since a pickup spins. */
export const skyLights = once((): Float32Array => {
  const directions = SKY.flatMap(([yaw, pitch]) => [0, 90, 180, 270].map((turn) => directionOf([yaw + turn, pitch])));
  return numbersOf(
    directions.map((towards) => ({
      towards,
      strength: 1 - SKY_SLOPE * towards[2],
      oppositeStrength: 1 + SKY_SLOPE * towards[2],
    })),
  );
});

/** A key light of strength 1. */
export function keyLights(from: LightAngles): Float32Array {
  const middle = directionOf(from);
  const [across, down] = axesAcross(middle);
  return numbersOf(
    Array.from({ length: KEY_LIGHTS }, (_, i) => {
      const [sine, cosine] = sineAndCosine((360 * i) / KEY_LIGHTS);
      const aside = add(scale(across, KEY_RADIUS * cosine), scale(down, KEY_RADIUS * sine));
      return { towards: normalize(add(middle, aside)), strength: 1 / KEY_LIGHTS, oppositeStrength: 0 };
    }),
  );
}

function directionOf([yaw, pitch]: LightAngles): Vec3 {
  const [right, front] = sineAndCosine(yaw);
  const [up, level] = sineAndCosine(pitch);
  return [right * level, front * level, -up];
}

/** Rounded, as the last digits differ from one Node to another. */
function sineAndCosine(degrees: number): number[] {
  return [Math.sin, Math.cos].map((part) => Math.round(1e6 * part((degrees * Math.PI) / 180)) / 1e6);
}

function axesAcross(towards: Vec3): [Vec3, Vec3] {
  const across = normalize(cross(towards, Math.abs(towards[2]) < 0.99 ? [0, 0, 1] : [0, 1, 0]));
  return [across, cross(towards, across)];
}

function numbersOf(lights: Light[]): Float32Array {
  return Float32Array.from(
    lights.flatMap(({ towards, strength, oppositeStrength }) =>
      [towards, ...axesAcross(towards), strength, oppositeStrength].flat(),
    ),
  );
}
