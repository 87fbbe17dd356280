import { Document, TextureInfo, WebIO } from '@gltf-transform/core';
import { EXPORT_MARK, type Quads } from './quads.js';
import { swatchPlace, writeSwatch } from './swatch.js';

/** A quad's two triangles. */
const CORNERS = [0, 1, 2, 0, 2, 3];

/** A GLB of one matt object, with a swatch for its texture. */
export async function writeGlb({ positions, normals, indices, colours }: Quads, name: string): Promise<Uint8Array> {
  const uvs = new Float32Array(8 * indices.length);
  for (let vertex = 0; vertex < 4 * indices.length; vertex++) uvs.set(swatchPlace(indices[vertex >> 2]), 2 * vertex);
  const document = new Document();
  document.getRoot().getAsset().extras = { comment: EXPORT_MARK };
  const buffer = document.createBuffer();
  const accessor = (type: 'SCALAR' | 'VEC2' | 'VEC3', values: Float32Array<ArrayBuffer> | Uint32Array<ArrayBuffer>) =>
    document.createAccessor().setType(type).setArray(values).setBuffer(buffer);

  const texture = document
    .createTexture(name)
    .setImage(await writeSwatch(colours))
    .setMimeType('image/png');
  const material = document.createMaterial(name).setBaseColorTexture(texture).setMetallicFactor(0);
  material
    .getBaseColorTextureInfo()
    ?.setMagFilter(TextureInfo.MagFilter.NEAREST)
    .setMinFilter(TextureInfo.MinFilter.NEAREST);
  const triangles = new Uint32Array(positions.length / 2).map((_, at) => 4 * Math.floor(at / 6) + CORNERS[at % 6]);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', positions))
    .setAttribute('NORMAL', accessor('VEC3', normals))
    .setAttribute('TEXCOORD_0', accessor('VEC2', uvs))
    .setIndices(accessor('SCALAR', triangles))
    .setMaterial(material);
  const node = document.createNode(name).setMesh(document.createMesh(name).addPrimitive(primitive));
  document.getRoot().setDefaultScene(document.createScene().addChild(node));
  return new WebIO().writeBinary(document);
}
