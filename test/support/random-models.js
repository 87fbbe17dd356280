import { modelOf } from './models.js';

/** Noise, a ball, a hollow ball or a few rods, with odd sides, a fractional pivot and any index below `indices`. */
export function randomModel(random, { indices = 255, longest = 14 } = {}) {
  const below = (limit) => Math.floor(random() * limit);
  const size = [longest, longest, 3 * longest].map((most) => 1 + below(most));
  const pivot = size.map((side) => below(256 * (side + 4)) / 256 - 2);
  const seed = size.map(below);
  const density = random();
  const radius = (at) => Math.hypot(...at.map((part, axis) => (2 * part + 1) / size[axis] - 1));
  const isSolid = [
    () => random() < density,
    (at) => radius(at) < 1,
    (at) => radius(at) < 1 && radius(at) > 0.5,
    (at) => at.filter((part, axis) => part === seed[axis]).length >= 2,
  ][below(4)];
  return modelOf(size, (...at) => (String(at) === String(seed) || isSolid(at) ? below(indices) : undefined), { pivot });
}
