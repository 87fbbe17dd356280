import type { FileLookup } from '../../../core/lookup.js';
import type { Mesh } from '../../../core/mesh.js';
import { choosePoses, findSequence, loadMesh, loadSequence } from '../../../formats/mesh/index.js';
import type { ModelOptions } from '../../../mod/project/project.js';
import { framesOf } from '../../../operations/convert/options.js';
import { fitFigure, fitGrid, type GridFit } from '../../../voxel/fit.js';
import type { SourceMesh } from '../../shared/protocol.js';

/** The mesh at `path` in its true proportions, in the poses that `options` convert, and `height` voxels tall. */
export async function sourceMesh(
  path: string,
  lookup: FileLookup,
  options: ModelOptions,
  height: number,
): Promise<SourceMesh> {
  const { up, front, sequence } = options;
  const asset = await (sequence
    ? loadSequence(findSequence(path, lookup), lookup, options)
    : loadMesh(path, lookup, options));
  const { poses, rest } = choosePoses(asset, { ...options, frames: framesOf(options) });
  const asConverted = { ...options, aspect: 'cube' } as const;
  // A model of one layer may come from a mesh that has no height at all.
  const fit = rest
    ? fitFigure(rest, poses, asConverted)
    : fitGrid(poses, height > 1 ? { up, front, height } : asConverted);
  const [{ uvs, colours, materials, triangles }] = poses;
  // The page has one list of faces, so the first frame of a sequence stands in for one that has others.
  const hasSameFaces = (pose: Mesh): boolean =>
    pose.triangles.length === triangles.length && pose.triangles.every((vertex, at) => vertex === triangles[at]);
  return {
    size: fit.size,
    poses: poses.map((pose) => standing(hasSameFaces(pose) ? pose : poses[0], fit)),
    uvs,
    colours,
    materials,
    ...byMaterial(poses[0]),
  };
}

function standing({ positions }: Mesh, { rows, origin, size }: GridFit): Float32Array {
  const along = (axis: number, at: number): number =>
    rows[axis][0] * positions[at] +
    rows[axis][1] * positions[at + 1] +
    rows[axis][2] * positions[at + 2] +
    origin[axis];
  const placed = new Float32Array(positions.length);
  for (let at = 0; at < positions.length; at += 3) {
    placed[at] = along(0, at) - size[0] / 2;
    placed[at + 1] = size[2] - along(2, at);
    placed[at + 2] = along(1, at) - size[1] / 2;
  }
  return placed;
}

function byMaterial({ triangles, triangleMaterials, materials }: Mesh): Pick<SourceMesh, 'triangles' | 'runs'> {
  const runs = new Uint32Array(materials.length);
  for (const material of triangleMaterials) runs[material]++;
  const next = new Uint32Array(materials.length);
  for (let material = 1; material < next.length; material++) next[material] = next[material - 1] + runs[material - 1];
  const sorted = new Uint32Array(triangles.length);
  for (let triangle = 0; triangle < triangleMaterials.length; triangle++) {
    const to = 3 * next[triangleMaterials[triangle]]++;
    for (let corner = 0; corner < 3; corner++) sorted[to + corner] = triangles[3 * triangle + corner];
  }
  return { triangles: sorted, runs };
}
