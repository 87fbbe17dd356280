import { type DataTexture, LinearMipmapLinearFilter } from 'three';
import { linearToSrgb } from '../../../../core/colour.js';
import type { Material, Mesh } from '../../../../core/mesh.js';
import type { CompiledLevel } from '../../../../level/level.js';
import type { Lightmap } from '../../../../level/light.js';
import { cornersOf } from '../../../../level/winding.js';
import { skinTexture } from '../../draw/skin-texture.js';
import { fan } from './batches.js';
import { type FaceMaterials, lightUvsOf } from './faces.js';
import { type SharedUniforms, skinMaterial } from './materials.js';

const WHITE = { width: 1, height: 1, rgba: new Uint8Array(4).fill(255) };

/** The faces of a mesh in its skins. */
export function meshMaterials(
  { mesh, level, lightmap }: { mesh: Mesh; level: CompiledLevel; lightmap?: Lightmap },
  shared: SharedUniforms,
): FaceMaterials {
  const skins = mesh.materials.map(skinOf);
  const materials = mesh.materials.map(({ alphaCutoff = 0 }, place) => skinMaterial(skins[place], alphaCutoff, shared));
  const faces = level.faces.map(({ points, plane, source }, number) => {
    if (source.kind !== 'triangle') return undefined;
    const place = mesh.triangleMaterials[source.triangle];
    const corners = cornersOf(points).map((point, corner) => {
      const vertex = mesh.triangles[3 * source.triangle + corner];
      return [
        ...point,
        ...(mesh.uvs?.subarray(2 * vertex, 2 * vertex + 2) ?? [0, 0]),
        ...mesh.materials[place].colour.map((part, i) => linearToSrgb(part * (mesh.colours?.[3 * vertex + i] ?? 1))),
        plainLight(level, plane),
        ...lightUvsOf(lightmap, number, corner),
      ];
    });
    return { material: materials[place], vertices: fan(corners) };
  });
  const dispose = (): void => {
    for (const made of [...skins, ...materials]) made.dispose();
  };
  return { faces, dispose };
}

/** Without a lightmap each direction has its own brightness, or a room in one colour would have no corners. */
function plainLight({ planes }: CompiledLevel, plane: number): number {
  return 0.6 + 0.3 * Math.abs(planes[4 * plane + 1]) + 0.15 * Math.abs(planes[4 * plane]);
}

function skinOf({ skin = WHITE, wrap }: Material): DataTexture {
  return Object.assign(skinTexture(skin, wrap), { minFilter: LinearMipmapLinearFilter, generateMipmaps: true });
}
