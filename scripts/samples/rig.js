// A skinned GLB. It is made in the modelling kit's axes, and written in glTF's: y up, and the front towards +z.
import { Document, NodeIO } from '@gltf-transform/core';
import { Color, Euler, MathUtils, Matrix4, Object3D, SRGBColorSpace, Vector3 } from 'three';
import { triangulate } from './shapes.js';

const KEYS_A_SECOND = 24;

const inGltf = ([x, y, z]) => [x, z, -y];

/** So that the last bit of a sine cannot change the file. */
const rounded = (values) => Float32Array.from(values.flat(), (value) => Math.round(value * 4096) / 4096 + 0);

/**
 * The file of a figure.
 * - `bones`: by name, `[parent, place]`. The root comes first.
 * - `meshes`: by name, a list of `{ bone, part, paint }`. `paint` gives the sRGB of a point. The first stands on the floor.
 * - `clips`: by name, a list of `[seconds, pose]`. A pose has a bone's degrees about x, y and z, and the root's `step` back.
 */
export function writeRig({ bones, meshes, clips, unitsToMetre }) {
  const document = new Document();
  document.getRoot().getAsset().generator = 'voxtool';
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const metres = (point) => inGltf(point).map((value) => value / unitsToMetre);

  const names = Object.keys(bones);
  const joints = names.map((name) => document.createNode(name).setTranslation(metres(offsetOf(bones, name))));
  for (const [at, name] of names.entries()) joints[names.indexOf(bones[name][0])]?.addChild(joints[at]);
  const inverses = names.map((name) => new Matrix4().setPosition(...metres(bones[name][1])).invert().elements);
  const skin = document.createSkin().setInverseBindMatrices(accessor('MAT4', rounded(inverses)));
  for (const joint of joints) skin.addJoint(joint);
  const scene = document.createScene().addChild(joints[0]);
  const material = document.createMaterial('paint').setMetallicFactor(0);

  for (const [name, pieces] of Object.entries(meshes)) {
    const { vertices, indices } = welded(pieces);
    const bytes = (valuesOf) => Uint8Array.from(vertices.flatMap(valuesOf));
    const primitive = document
      .createPrimitive()
      .setMaterial(material)
      .setIndices(accessor('SCALAR', Uint16Array.from(indices)))
      .setAttribute('POSITION', accessor('VEC3', rounded(vertices.map(({ point }) => metres(point)))))
      .setAttribute('COLOR_0', accessor('VEC4', Uint16Array.from(vertices.flatMap(linearColour))).setNormalized(true))
      .setAttribute(
        'JOINTS_0',
        accessor(
          'VEC4',
          bytes(({ bone }) => [names.indexOf(bone), 0, 0, 0]),
        ),
      )
      .setAttribute(
        'WEIGHTS_0',
        accessor(
          'VEC4',
          bytes(() => [255, 0, 0, 0]),
        ).setNormalized(true),
      );
    scene.addChild(document.createNode(name).setMesh(document.createMesh(name).addPrimitive(primitive)).setSkin(skin));
  }

  const standing = welded(Object.values(meshes)[0]).vertices;
  for (const [name, poses] of Object.entries(clips)) {
    const times = Array.from({ length: Math.round(poses.at(-1)[0] * KEYS_A_SECOND) + 1 }, (_, k) => k / KEYS_A_SECOND);
    const skeletons = times.map((time) => onFloor(bones, poseAt(poses, time), standing));
    const [animation, input] = [document.createAnimation(name), accessor('SCALAR', Float32Array.from(times))];
    const animate = (joint, path, type, values) => {
      const sampler = document
        .createAnimationSampler()
        .setInput(input)
        .setOutput(accessor(type, rounded(values)));
      const channel = document.createAnimationChannel().setTargetNode(joint).setTargetPath(path).setSampler(sampler);
      animation.addSampler(sampler).addChannel(channel);
    };
    const places = skeletons.map((skeleton) => metres(skeleton[names[0]].position.toArray()));
    animate(joints[0], 'translation', 'VEC3', places);
    for (const [at, bone] of names.entries()) {
      const turns = skeletons.map((skeleton) => skeleton[bone].quaternion.toArray());
      animate(
        joints[at],
        'rotation',
        'VEC4',
        turns.map((turn) => [...inGltf(turn), turn[3]]),
      );
    }
  }
  return new NodeIO().writeBinary(document).then((bytes) => Buffer.from(bytes));
}

/** A bone's place from its parent's. */
function offsetOf(bones, name) {
  const [parent, place] = bones[name];
  return place.map((value, axis) => value - (bones[parent]?.[1][axis] ?? 0));
}

/** The pieces as one list of triangles. Corners of a piece that meet are one vertex. */
function welded(pieces) {
  const [numbers, vertices] = [new Map(), []];
  const indices = pieces.flatMap(({ bone, part, paint }, piece) => {
    const { vertices: corners, triangles } = triangulate(part);
    return triangles.flat().map((corner) => {
      const point = corners[corner].slice(0, 3);
      const key = [piece, point].join();
      if (!numbers.has(key)) numbers.set(key, vertices.push({ bone, point, colour: paint(point) }) - 1);
      return numbers.get(key);
    });
  });
  return { vertices, indices };
}

function linearColour({ colour }) {
  const parts = new Color().setRGB(...colour.map((part) => Math.min(1, Math.round(part) / 255)), SRGBColorSpace);
  return [...parts.toArray(), 1].map((part) => Math.round(65535 * part));
}

/** The pose at a time, eased between the two around it. */
function poseAt(poses, time) {
  const next = Math.max(
    1,
    poses.findIndex(([at]) => at >= time - 1e-6),
  );
  const [[start, from], [end, to]] = poses.slice(next - 1);
  const share = MathUtils.smoothstep(time, start, end);
  const between = (name) =>
    [0, 1, 2].map((axis) => MathUtils.lerp([from[name]].flat()[axis] ?? 0, [to[name]].flat()[axis] ?? 0, share));
  return Object.fromEntries(Object.keys({ ...from, ...to }).map((name) => [name, between(name)]));
}

/** The bones in a pose, with the root at the height at which the lowest of `vertices` touches the floor. */
function onFloor(bones, pose, vertices) {
  const skeleton = {};
  for (const [name, [parent]] of Object.entries(bones)) {
    const bone = new Object3D();
    bone.position.set(...offsetOf(bones, name));
    bone.setRotationFromEuler(new Euler(...(pose[name] ?? [0, 0, 0]).map(MathUtils.degToRad), 'ZYX'));
    skeleton[parent]?.add(bone);
    skeleton[name] = bone;
  }
  const [root] = Object.values(skeleton);
  root.updateMatrixWorld();
  const heightOf = ({ bone, point }) =>
    new Vector3(...point).sub(new Vector3(...bones[bone][1])).applyMatrix4(skeleton[bone].matrixWorld).z;
  root.position.z -= Math.min(...vertices.map(heightOf));
  root.position.y += pose.step?.[0] ?? 0;
  return skeleton;
}
