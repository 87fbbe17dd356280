// Light and tone: how light each voxel should be, so that a model shows its form when it is drawn unlit.

import { inKernel } from '../core/kernel.js';
import type { OptionsOf } from '../core/options.js';
import { visibleSurface } from '../core/surface.js';
import { between, oneOf, tuple } from '../core/values.js';
import { clamp, vec3 } from '../core/vec.js';
import type { VoxelModel } from '../core/voxel-model.js';
import { DEFAULT_SIZE, type FitOptions, widthFactor } from './fit.js';
import { keyLights, type LightAngles, skyLights } from './light-directions.js';
import { steadyStillVoxels } from './light-frames.js';

/** Above the viewer's left shoulder, where painters put it. */
export const DEFAULT_LIGHT_FROM: LightAngles = [-35, 40];

/** The light that is baked into a model's colours, and the curve that they then go through. */
export const LIGHT_OPTIONS = {
  light: {
    describe:
      'Bake light into the colours: soft is sky light with occlusion, hard adds a key light with shadows (none)',
    type: oneOf(['none', 'soft', 'hard']),
    example: 'soft',
  },
  lightFrom: {
    describe: `Where the key light is, in degrees: yaw 0 is the front and 90 is +x, pitch 90 is overhead (${DEFAULT_LIGHT_FROM})`,
    type: tuple<LightAngles>('YAW,PITCH', ',', [between(-360, 360), between(-90, 90)]),
    example: DEFAULT_LIGHT_FROM,
  },
  exposure: {
    describe: 'Make the colours lighter or darker, such as -1.5',
    type: { ...between(-8, 8), placeholder: 'STOPS' },
    example: -1.5,
  },
  contrast: { describe: 'Spread light and dark apart; 1 leaves them alone', type: between(0, 4), example: 1.2 },
} as const;

type LightOptions = OptionsOf<typeof LIGHT_OPTIONS>;

/** Light is fitted to a model's box. A clip's goes by that of its `figure`, pivot on pivot, so a fall is lit as a walk is. */
type Lighting = LightOptions & FitOptions & { figure?: Pick<VoxelModel, 'size' | 'pivot'> };

const NONE = new Float32Array(0);

/** The OKLab lightness of each voxel of `frames`, which are one model or the frames of one animation. */
export function litLightness(frames: readonly VoxelModel[], options: Lighting): Float32Array[] {
  const { light = 'none', exposure = 0, contrast = 1 } = options;
  const gains = light === 'none' ? undefined : steadyStillVoxels(frames, (frame) => gainsOf(frame, options));
  // Lightness is the cube root of light. The power is rounded, as its last digits differ from one Node to another.
  const factor = Math.round(1e5 * 2 ** (exposure / 3)) / 1e5;
  return frames.map(({ colours }, i) =>
    inKernel((kernel) => {
      const toned = kernel.call.tone(kernel.put(colours), kernel.put(gains?.[i] ?? NONE), factor, contrast);
      return kernel.take(toned, Float32Array);
    }),
  );
}

/** `lightness` with a `grain` from 0 to 1, for a model that has no ramps to vary along. */
export function withGrain({ size, cells, pivot }: VoxelModel, lightness: Float32Array, grain = 0): Float32Array {
  if (grain === 0) return lightness;
  return inKernel((kernel) => {
    const values = kernel.put(lightness);
    const box = kernel.call.newGrid(...size, kernel.put(new Int32Array()));
    kernel.call.addGrain(values, box, kernel.put(cells), grain, kernel.put(Int32Array.from(pivot, Math.floor)));
    return kernel.take(values, Float32Array);
  });
}

/** What light multiplies each voxel's lightness by. An open, upright wall gets about 1. */
function gainsOf(model: VoxelModel, options: Lighting): Float32Array {
  const { light, exposure = 0, lightFrom = DEFAULT_LIGHT_FROM } = options;
  const { model: outside, faces } = visibleSurface(model);
  const { solid, cells, colours } = outside;
  // A lower exposure flattens what is painted on a skin, and this gives it back.
  const sharpening = clamp(-0.3 * exposure, 0, 1);
  const cellWidth = 1 / widthFactor(options);
  const { size, pivot } = options.figure ?? model;
  const [width, depth, height] = size;
  // The depth maps reach from the middle to the furthest voxel, so it follows a pose that has left the figure behind.
  const middle = vec3((axis) =>
    clamp(
      Math.round(model.pivot[axis] - pivot[axis]) + (size[axis] - 1) / 2,
      -size[axis],
      model.size[axis] + size[axis],
    ),
  );
  const longest = Math.max(width * cellWidth, depth * cellWidth, height);
  const gains = inKernel((kernel) => {
    const shaded = kernel.call.shade(
      kernel.putGrid(solid),
      kernel.put(cells),
      kernel.put(faces),
      kernel.put(model.surface?.normals ?? NONE),
      kernel.put(model.surface?.occlusion ?? NONE),
      kernel.put(skyLights()),
      kernel.put(light === 'hard' ? keyLights(lightFrom) : NONE),
      cellWidth,
      Math.sqrt(longest / DEFAULT_SIZE),
      kernel.put(sharpening > 0 ? colours : NONE),
      sharpening,
      kernel.put(Float32Array.of(...middle, ...size)),
    );
    return kernel.take(shaded, Float32Array);
  });
  if (gains.length === model.cells.length) return gains;
  // A voxel file may have coloured cells inside, which no light reaches and none sees.
  let visible = 0;
  return Float32Array.from(model.cells, (cell) => (cell === cells[visible] ? gains[visible++] : 1));
}
