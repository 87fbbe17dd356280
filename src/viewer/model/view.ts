import { Mesh, PerspectiveCamera, Scene } from 'three';
import { indexTexture, shadeTexture } from '../draw/indexed-colour.js';
import { flatVoxelMaterial, voxelGeometry } from '../draw/voxel-material.js';
import type { Host, View } from '../host.js';
import { loadModel } from '../models.js';

/** The view of one model. */
export async function openModelView({ page, stage }: Host): Promise<View> {
  const { frames, palette } = await loadModel({ id: page.state.selected ?? '' });
  const [{ model, buffers }] = frames[0].mips;
  const material = flatVoxelMaterial({
    atlas: { value: indexTexture(buffers.atlas) },
    shades: { value: shadeTexture(palette) },
    shade: { value: 0 },
    shadePerDepth: { value: 0 },
  });
  const mesh = new Mesh(voxelGeometry(buffers), material);
  mesh.position.set(-model.pivot[0], model.pivot[2], -model.pivot[1]);
  const scene = new Scene().add(mesh);
  const camera = new PerspectiveCamera(30);
  camera.position.set(1.5, 1, 3).multiplyScalar(Math.max(...model.size));
  camera.lookAt(0, 0, 0);
  return {
    draw() {
      camera.aspect = stage.size.x / stage.size.y;
      camera.updateProjectionMatrix();
      stage.renderer.render(scene, camera);
    },
  };
}
