// Builders of animated glTF files.
import { boxShape, glbOf, gltfParts } from './mesh-files.js';

/** A turn about the z axis. */
export const aboutZ = (degrees) => [0, 0, Math.sin((degrees * Math.PI) / 360), Math.cos((degrees * Math.PI) / 360)];

/** A channel. `keys` lists `[time, value]`, or for CUBICSPLINE `[time, slope in, value, slope out]`. */
export const channel = (node, path, keys, interpolation) => ({ node, path, keys, interpolation });

/** Like `gltfParts`, with `clips`, which maps a name to its channels. Their accessors follow those of `more`. */
export function animatedParts(shape, clips, json = {}, more = []) {
  const data = [...more];
  const accessorOf = (type, values) => 2 + data.push([type, values]);
  const samplerOf = ({ path, keys, interpolation }) => {
    const values = keys.flatMap((key) => key.slice(1));
    const input = accessorOf(
      'SCALAR',
      keys.map(([time]) => time),
    );
    const output =
      path === 'weights' ? accessorOf('SCALAR', values.flat()) : accessorOf(`VEC${values[0].length}`, values);
    return { input, output, interpolation };
  };
  const animations = Object.entries(clips).map(([name, channels]) => ({
    name,
    samplers: channels.map(samplerOf),
    channels: channels.map(({ node, path }, sampler) => ({ sampler, target: { node, path } })),
  }));
  return gltfParts(shape, { animations, ...json }, data);
}

/** A GLB of what {@link animatedParts} takes. */
export const animatedGlb = (...description) => glbOf(animatedParts(...description));

/** Keys that are a second apart, from 0 on. */
export const eachSecond = (...values) => values.map((value, time) => [time, value]);

const POST = boxShape([-1, 0, -1], [1, 8, 1]);

/** The clips of {@link postGlb}: it hops on the spot, strides 6 units forward, or falls to lie along −x. */
export const POST_CLIPS = {
  Hop: [channel(0, 'translation', eachSecond([0, 0, 0], [0, 2, 0], [0, 0, 0]))],
  Stride: [channel(0, 'translation', eachSecond([0, 0, 0], [0, 1, 3], [0, 0, 6]))],
  Fall: [channel(0, 'rotation', eachSecond(aboutZ(0), aboutZ(90)))],
};

/** A post that is 2 units wide and 8 tall, on the origin. */
export const postGlb = (clips = POST_CLIPS, json = {}) => animatedGlb(POST, clips, json);

/** A box with normals, two joints and a morph target, and a clip with each kind of channel and of interpolation. */
export function skinnedParts() {
  const each = (value) => POST.points.map(value);
  const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  const attributes = { POSITION: 0, NORMAL: 3, JOINTS_0: 4, WEIGHTS_0: 5 };
  const flat = [0, 0, 0, 0];
  const bend = [
    [0, flat, aboutZ(0), flat],
    [1, flat, aboutZ(60), flat],
  ];
  return animatedParts(
    POST,
    {
      Bend: [
        channel(2, 'rotation', bend, 'CUBICSPLINE'),
        channel(1, 'translation', eachSecond([0, 0, 0], [0, 1, 2])),
        channel(1, 'scale', eachSecond([1, 1, 1], [1, 2, 1]), 'STEP'),
        channel(0, 'weights', eachSecond([0], [1])),
      ],
    },
    {
      meshes: [{ primitives: [{ attributes, indices: 2, targets: [{ POSITION: 3, NORMAL: 3 }] }] }],
      nodes: [{ mesh: 0, skin: 0 }, { children: [2] }, {}],
      scenes: [{ nodes: [0, 1] }],
      skins: [{ joints: [1, 2], inverseBindMatrices: 6 }],
    },
    [
      ['VEC3', each(([x, y, z]) => [x, y / 4 - 1, z])],
      ['VEC4', each(() => [0, 1, 0, 0]), 5121],
      ['VEC4', each(([, y]) => [1 - y / 8, y / 8, 0, 0])],
      ['MAT4', [identity, identity]],
    ],
  );
}
