import type { Material, ShaderMaterial, Texture } from 'three';
import type { BuildMap } from '../../../../core/build-map.js';
import { toFileSpace } from '../../../../level/frame.js';
import type { CompiledLevel } from '../../../../level/level.js';
import type { Lightmap } from '../../../../level/light.js';
import { cornersOf } from '../../../../level/winding.js';
import { nextFrameAt } from '../rules/clock.js';
import { type FaceLook, lookOf } from '../rules/faces.js';
import { wrapsWhole } from '../rules/pictures.js';
import type { Art } from './art.js';
import { centredFan } from './batches.js';
import { type FaceMaterials, lightUvsOf } from './faces.js';
import { type SharedUniforms, tileMaterial } from './materials.js';

/** The material that all faces of one look share. */
interface SharedMaterial {
  material: ShaderMaterial;
  tile: number;
  textureOf(frame: number): Texture;
}

/** The faces of a Build map in its art. */
export function mapMaterials(
  { map, level, lightmap }: { map: BuildMap; level: CompiledLevel; lightmap?: Lightmap },
  art: Art,
  shared: SharedUniforms,
): FaceMaterials {
  const materials = new Map<string, SharedMaterial>();
  const faces = level.faces.map(({ points, source }, number) => {
    const look = lookOf(map, source, art.tile);
    if (!look) return undefined;
    const key = keyOf(look, art);
    const entry = materials.get(key) ?? sharedMaterialOf(look, art, shared);
    materials.set(key, entry);
    const tone = art.shades.attributeOf(look);
    const corners = cornersOf(points).map((point, corner) => [
      ...point,
      ...look.texelAt(toFileSpace(level.frame, point)),
      ...tone,
      ...lightUvsOf(lightmap, number, corner),
    ]);
    return { material: entry.material, vertices: centredFan(corners) };
  });

  const animate = (ticks: number, shown: ReadonlySet<Material>): number => {
    let next = Infinity;
    for (const { material, tile, textureOf } of materials.values()) {
      if (!shown.has(material)) continue;
      material.uniforms.indices.value = textureOf(art.frameOf(tile, ticks));
      next = Math.min(next, nextFrameAt(art.tile(tile).animation, ticks));
    }
    return next;
  };
  const dispose = (): void => {
    for (const { material } of materials.values()) material.dispose();
  };
  return { faces, animate, dispose };
}

const panningOf = (sky: FaceLook): number => sky.texelAt([0, 0, 0])[0];

/** Most tiles wrap alike on walls and floors, and then share a draw call. */
function keyOf(look: FaceLook, art: Art): string {
  const { tile, layout, hasHoles, opacity } = look;
  if (layout === 'sky') return `${tile} sky ${panningOf(look)}`;
  return `${tile} ${wrapsWhole(art.tile(tile)) || layout} ${hasHoles} ${opacity < 1}`;
}

function sharedMaterialOf(look: FaceLook, art: Art, shared: SharedUniforms): SharedMaterial {
  const { tile, layout, hasHoles, opacity } = look;
  const textureOf = (frame: number): Texture =>
    layout === 'sky' ? art.skyTexture(tile, frame, panningOf(look)) : art.texture(frame, layout);
  const material = tileMaterial(
    { kind: layout === 'sky' ? 'sky' : 'surface', hasHoles, isTranslucent: opacity < 1 },
    { ...shared, indices: { value: textureOf(tile) }, ...art.shades.uniforms },
  );
  return { material, tile, textureOf };
}
