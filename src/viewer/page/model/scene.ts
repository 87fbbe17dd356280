import { BoxGeometry, EdgesGeometry, LineBasicMaterial, LineSegments, type Object3D, Scene, Vector3 } from 'three';
import { add, scale, subtract } from '../../../core/vec.js';
import { fallbackTile, tileAnchor } from '../../../ports/placement.js';
import type { PreviewSprite } from '../../shared/protocol.js';
import { inScene } from '../draw/axes.js';
import type { OrbitCamera } from '../draw/orbit-camera.js';
import type { LoadedModel } from '../models.js';
import { SourceFigure, SpriteFigure, VoxelFigure } from './figures.js';
import type { FigureName, Layout } from './layout.js';
import { Room } from './room.js';
import { standingOf } from './standing.js';
import { editedModel, frameOf, type ModelState, mipOf, type Subject } from './state.js';

/** Everything that one picture depends on. */
export interface Shot {
  subject: Subject;
  state: ModelState;
  layout: Layout;
  camera: Pick<OrbitCamera, 'right' | 'distance' | 'isOverhead'>;
}

/** The model view's three.js scene. It keeps no state: each {@link arrange} sets all of it. */
export class ModelScene {
  readonly scene = new Scene();
  readonly figures = {
    model: new VoxelFigure(),
    matched: new VoxelFigure(),
    neighbour: new VoxelFigure(),
    sprite: new SpriteFigure(),
    picture: new SpriteFigure(),
    source: new SourceFigure(),
  };
  /** Where the pivot of the first voxel figure is. */
  readonly pivot = new Vector3();
  private readonly room = new Room(this.scene);
  private readonly outline = new LineSegments(
    new EdgesGeometry(new BoxGeometry()),
    new LineBasicMaterial({ depthTest: false, transparent: true, fog: false }),
  );
  private subject: Subject | undefined;

  constructor() {
    this.scene.add(...Object.values(this.figures).map(({ mesh }) => mesh));
  }

  /** Sets the scene up for a picture. Without a shot it is empty. */
  arrange(shot: Shot | undefined): void {
    for (const { mesh, uploads } of Object.values(this.figures)) {
      mesh.visible = false;
      if (shot?.subject !== this.subject) uploads.clear();
    }
    this.subject = shot?.subject;
    this.outline.removeFromParent();
    if (!shot) {
      this.room.arrange(undefined);
      return;
    }

    const { subject, state, layout, camera } = shot;
    if (subject.matched && layout.row.has('matched')) this.placeVoxels('matched', subject.matched, shot);
    if (layout.row.has('model')) this.placeVoxels('model', subject.model, shot);
    if (subject.neighbour) this.placeNeighbour(subject.neighbour.model, shot);
    if (state.sprite !== 'off') this.placeSprite(shot);
    if (subject.model.picture && layout.row.has('picture')) this.placePicture(subject.model.picture, shot);
    if (subject.source) {
      const { source } = this.figures;
      source.show(subject.source, state);
      source.mesh.position.copy(camera.right).multiplyScalar(layout.row.get('source') ?? 0);
      source.mesh.visible = true;
    }
    if (state.pointed) {
      this.outline.position.copy(inScene(add(state.pointed.position, [0.5, 0.5, 0.5])));
      this.figures[state.pointed.figure].mesh.add(this.outline);
    }

    const { across, low, high } = layout.extent;
    const reach = Math.max(0.95 * across, 0.8 * (high - low), 12);
    const { width, foot } = layout;
    this.room.arrange({
      origin: new Vector3(...foot),
      reach,
      gap: layout.row.size === 1 ? -foot[1] : 0,
      width,
      isStudio: state.isStudio,
      distance: camera.distance,
    });
  }

  private placeVoxels(name: 'model' | 'matched', loaded: LoadedModel, shot: Shot): void {
    const { subject, state, layout } = shot;
    const level = mipOf(loaded, state);
    const mip = frameOf(loaded, state).mips[level];
    const top = editedModel(loaded, state);
    const pivotHeight = standingOf(subject, state).bottom + top.size[2] - top.pivot[2];
    this.pivot.copy(footOf(name, shot)).y += pivotHeight;

    // Each mip is twice as coarse as the one before, and hangs from a pivot of its own.
    const moved = subtract(top.pivot, frameOf(loaded, state).mips[0].model.pivot);
    const [x, y, z] = add(scale(mip.model.pivot, 2 ** level), moved);
    const figure = this.figures[name];
    figure.show(loaded, mip, state);
    figure.mesh.position.set(-x * layout.width, z, -y * layout.width).add(this.pivot);
    figure.mesh.scale.set(layout.width, 1, layout.width).multiplyScalar(2 ** level);
    figure.mesh.visible = true;
  }

  /** Its box stands on the floor, wherever its pivot is. */
  private placeNeighbour(loaded: LoadedModel, shot: Shot): void {
    const { subject, state, layout, camera } = shot;
    const level = mipOf(loaded, { ...state, frame: 0 });
    const { mips } = loaded.frames[0];
    const { size, pivot } = mips[0].model;
    const [x, y, z] = subtract(scale(mips[level].model.pivot, 2 ** level), pivot);
    const figure = this.figures.neighbour;
    const { mesh } = figure;
    figure.show(loaded, mips[level], state);
    mesh.scale.set(layout.width, 1, layout.width).multiplyScalar(loaded.scale / subject.model.scale);
    mesh.position.set(-x - size[0] / 2, z + size[2], -y - size[1] / 2).multiply(mesh.scale);
    mesh.position.addScaledVector(camera.right, layout.row.get('neighbour') ?? 0).y += layout.foot[1];
    mesh.scale.multiplyScalar(2 ** level);
    mesh.visible = true;
  }

  /** The picture that the model is sculpted from is as tall as the model, and faces the viewer. */
  private placePicture(picture: PreviewSprite, { subject, state, layout, camera }: Shot): void {
    const figure = this.figures.picture;
    const height = editedModel(subject.model, state).size[2];
    const width = (layout.width * picture.width * height) / picture.height;
    figure.show(subject.model, picture, { shade: state.shade, isOver: false });
    figure.mesh.position.copy(camera.right).multiplyScalar((layout.row.get('picture') ?? 0) - width / 2);
    faceCamera(figure.mesh, camera, camera.isOverhead);
    figure.mesh.translateY(camera.isOverhead ? height / 2 : height);
    figure.mesh.scale.set(width, height, 1);
    figure.mesh.visible = true;
  }

  /** Like the game's, the sprite turns to face the viewer. For a camera overhead it lies down, with its middle on its place. */
  private placeSprite(shot: Shot): void {
    const { subject, state, layout, camera } = shot;
    const { setup, sprite: spriteHeight } = standingOf(subject, state);
    const pixel = 1 / setup.scale;
    const tile = setup.tile ?? fallbackTile(editedModel(subject.model, state), setup.scale);
    const [column, row] = tileAnchor(tile, setup);

    const { sprite } = this.figures;
    const isOver = state.sprite === 'over';
    sprite.show(subject.model, frameOf(subject.model, state).sprite, { shade: state.shade, isOver });
    const foot = footOf(isOver ? (layout.row.has('model') ? 'model' : 'matched') : 'sprite', shot);
    sprite.mesh.position.copy(foot.addScaledVector(camera.right, -column * pixel * layout.width));
    const isLying = camera.isOverhead && !isOver;
    faceCamera(sprite.mesh, camera, isLying);
    sprite.mesh.translateY(isLying ? (tile.height * pixel) / 2 : spriteHeight + row * pixel);
    sprite.mesh.scale.set(tile.width * pixel * layout.width, tile.height * pixel, 1);
    sprite.mesh.visible = true;
  }
}

function faceCamera(flat: Object3D, { right }: Shot['camera'], isLying: boolean): void {
  flat.rotation.set(isLying ? -Math.PI / 2 : 0, Math.atan2(-right.z, right.x), 0, 'YXZ');
}

function footOf(name: FigureName, { layout, camera }: Shot): Vector3 {
  return new Vector3(...layout.foot).addScaledVector(camera.right, layout.row.get(name) ?? 0);
}
