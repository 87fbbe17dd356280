// The figures of a comparison, each in a pane of its own and all seen by one camera.

import { AmbientLight, DirectionalLight, GridHelper, Mesh, Scene, type Texture } from 'three';
import type { ReviewFigure, ReviewFigures } from '../../shared/diff.js';
import { inScene } from '../draw/axes.js';
import { indexTexture, shadeTexture } from '../draw/indexed-colour.js';
import { OrbitCamera, type Side } from '../draw/orbit-camera.js';
import type { Stage } from '../draw/stage.js';
import { voxelBuffers } from '../draw/voxel-buffers.js';
import { flatVoxelMaterial, litVoxelMaterial, voxelGeometry } from '../draw/voxel-material.js';

/** What a pane can show. */
export type FigureName = keyof ReviewFigures;

const BACKDROPS = { before: 0x58606c, after: 0x58606c, changes: 0x1b1d23 };
const UNSHADED = new Uint8Array(256).map((_, index) => index);

/** The CSS pixels that the captions and the controls cover. */
const MARGINS = [70, 60] as const;

/** The squares along a side of the floor. */
const FLOOR_SQUARES = 8;

/** Draws figures side by side. Each stands on the sprite's position, so one that has moved is seen to move. */
export class Panes {
  private readonly stage: Stage;
  private readonly camera: OrbitCamera;
  private readonly scenes = new Map<FigureName, Scene>();
  private disposables: { dispose(): void }[] = [];
  private extent = { wide: 1, deep: 1, low: 0, high: 1 };

  constructor(stage: Stage, surface: HTMLElement) {
    this.stage = stage;
    this.camera = new OrbitCamera(stage, surface);
  }

  /** Replaces the figures. */
  load(figures: ReviewFigures): void {
    for (const old of this.disposables) old.dispose();
    this.disposables = [];
    const boxes = Object.values(figures).flatMap((figure) => figure?.box ?? []);
    const ends = (axis: number): number[] => boxes.flatMap(({ min, max }) => [min[axis], max[axis]]);
    const [wide, deep] = [0, 1].map((axis) => 2 * Math.max(1, ...ends(axis).map(Math.abs)));
    this.extent = { wide, deep, low: -Math.max(0, ...ends(2)), high: -Math.min(0, ...ends(2)) };
    for (const name of Object.keys(BACKDROPS) as FigureName[]) this.scenes.set(name, this.sceneOf(name, figures[name]));
  }

  /** Fits the figures into one of so many panes. */
  frame(panes: number, side?: Side): void {
    const across = 1.1 * panes * Math.hypot(this.extent.wide, this.extent.deep);

    this.camera.frame({ ...this.extent, across, isRow: true }, MARGINS, side);
    this.stage.requestDraw();
  }

  /** Draws one picture. The camera's is as wide as the stage, so each pane shows the middle of it. */
  draw(names: readonly FigureName[]): void {
    const { renderer, size } = this.stage;
    const width = size.x / names.length;
    renderer.setScissorTest(true);
    for (const [place, name] of names.entries()) {
      renderer.setViewport((place + 0.5) * width - size.x / 2, 0, size.x, size.y);
      renderer.setScissor(Math.floor(place * width), 0, Math.ceil(width) + 1, size.y);
      renderer.setClearColor(BACKDROPS[name]);
      renderer.render(this.scenes.get(name) ?? new Scene(), this.camera.current());
    }
  }

  private sceneOf(name: FigureName, figure: ReviewFigure | undefined): Scene {
    const floor = new GridHelper(Math.max(this.extent.wide, this.extent.deep), FLOOR_SQUARES, 0xc8cdd6, 0x747c89);
    const scene = new Scene().add(floor);
    this.disposables.push(floor);
    if (!figure) return scene;

    const textures: Texture[] = [
      indexTexture(figure.mesh.atlas),
      shadeTexture({ colours: figure.colours, shades: UNSHADED }),
    ];
    const [atlas, shades] = textures.map((value) => ({ value }));
    const uniforms = { atlas, shades, shade: { value: 0 }, shadePerDepth: { value: 0 } };
    // The game draws voxels unlit, but grey ones would show no form.
    const material = name === 'changes' ? litVoxelMaterial(uniforms) : flatVoxelMaterial(uniforms);
    const mesh = new Mesh(voxelGeometry(voxelBuffers(figure.mesh)), material);
    mesh.position.copy(inScene(figure.box.min));
    this.disposables.push(mesh.geometry, material, ...textures);
    const [key, back] = [new DirectionalLight(0xffffff, 2), new DirectionalLight(0xffffff, 1)];
    key.position.set(0.3, 1, 0.7);
    back.position.set(-0.3, -0.2, -0.7);
    return scene.add(mesh, key, back, new AmbientLight(0xffffff, 1.4));
  }
}
