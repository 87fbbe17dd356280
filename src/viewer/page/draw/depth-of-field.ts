// Depth of field. The picture is drawn as it always is and then blurred, so what is in focus keeps its exact colours.

import {
  type Camera,
  DepthTexture,
  FramebufferTexture,
  LinearFilter,
  Matrix4,
  type Scene,
  ShaderMaterial,
  Vector2,
  Vector3,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';
import type { Vec3 } from '../../../core/vec.js';

/** What is sharp, and how much the rest is not. */
export interface Lens {
  /** A point of the scene. */
  focus: Vec3;
  /** The radius of the blur infinitely far behind it, as a share of the picture's height. */
  aperture: number;
}

/** As a share of the picture's height. A wider blur would show its samples. */
const WIDEST_BLUR = 0.02;

const VERTEX = 'void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }';

/** Each pixel gathers, in linear light, from those whose circles of confusion reach it. The samples lie on a spiral. */
const BLUR = `
  uniform sampler2D picture;
  uniform sampler2D depths;
  uniform mat4 unproject;
  uniform float focus;
  uniform float aperture;
  uniform float widest;
  const int SAMPLES = 80;
  const float GOLDEN_ANGLE = 2.399963;

  // In pixels, and negative in front of the focus.
  float blurAt(vec2 place) {
    vec4 point = unproject * vec4(0.0, 0.0, 2.0 * textureLod(depths, place, 0.0).r - 1.0, 1.0);
    return clamp(aperture * (1.0 - focus / max(-point.z / point.w, 1e-3)), -widest, widest);
  }
  vec3 lightAt(vec2 place) {
    vec3 colour = textureLod(picture, place, 0.0).rgb;
    return colour * colour;
  }
  void main() {
    vec2 pixel = 1.0 / vec2(textureSize(picture, 0));
    vec2 here = gl_FragCoord.xy * pixel;
    float own = blurAt(here);
    vec4 sum = vec4(lightAt(here), 1.0) * 0.25 / max(own * own, 0.25);
    float spacing = widest / float(SAMPLES);
    for (int i = 0; i < SAMPLES; i++) {
      float away = 0.5 + spacing * float(i);
      vec2 there = here + pixel * away * vec2(cos(GOLDEN_ANGLE * float(i)), sin(GOLDEN_ANGLE * float(i)));
      float blur = blurAt(there);
      // What lies behind this pixel does not spread over it.
      float radius = max(blur > own ? min(abs(blur), abs(own)) : abs(blur), 0.5);
      sum += vec4(lightAt(there), 1.0) * clamp(radius - away, 0.0, 1.0) * 2.0 * away * spacing / (radius * radius);
    }
    gl_FragColor = vec4(sqrt(sum.rgb / sum.a), 1.0);
  }`;

/** One depth, as the four bytes of its float. */
const PROBE = `
  uniform sampler2D depths;
  uniform vec2 place;
  void main() {
    uint bits = floatBitsToUint(textureLod(depths, place, 0.0).r);
    gl_FragColor = vec4((uvec4(bits) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
  }`;

/** Draws scenes through a lens. It takes memory only once it is used. */
export class DepthOfField {
  private readonly renderer: WebGLRenderer;
  private readonly depths = new WebGLRenderTarget(1, 1, { depthTexture: new DepthTexture(1, 1) });
  private readonly probed = new WebGLRenderTarget(1, 1, { depthBuffer: false });
  private readonly uniforms = {
    picture: { value: pictureTexture(1, 1) },
    depths: { value: this.depths.depthTexture },
    unproject: { value: new Matrix4() },
    focus: { value: 1 },
    aperture: { value: 0 },
    widest: { value: 0 },
    place: { value: new Vector2() },
  };
  private readonly blur = this.pass(BLUR);
  private readonly probe = this.pass(PROBE);

  constructor(renderer: WebGLRenderer) {
    this.renderer = renderer;
  }

  /** Draws a picture. Without a lens all of it is sharp. */
  render(scene: Scene, camera: Camera, lens?: Lens): void {
    const { renderer, uniforms } = this;
    if (lens?.aperture) this.renderDepths(scene, camera);
    renderer.render(scene, camera);
    if (!lens?.aperture) return;
    renderer.copyFramebufferToTexture(uniforms.picture.value);
    uniforms.unproject.value.copy(camera.projectionMatrixInverse);
    uniforms.focus.value = Math.max(-new Vector3(...lens.focus).applyMatrix4(camera.matrixWorldInverse).z, 1);
    uniforms.aperture.value = lens.aperture * this.depths.height;
    uniforms.widest.value = WIDEST_BLUR * this.depths.height;
    this.blur.render(renderer);
  }

  /** The point of the scene that is drawn at `x` and `y`, which run from -1 to 1. The backdrop has none. */
  pointAt(scene: Scene, camera: Camera, x: number, y: number): Vec3 | undefined {
    const { renderer, probed } = this;
    this.renderDepths(scene, camera);
    this.uniforms.place.value.set((1 + x) / 2, (1 + y) / 2);
    renderer.setRenderTarget(probed);
    this.probe.render(renderer);
    renderer.setRenderTarget(null);
    const depth = new Float32Array(1);
    renderer.readRenderTargetPixels(probed, 0, 0, 1, 1, new Uint8Array(depth.buffer));
    return depth[0] < 1 ? new Vector3(x, y, 2 * depth[0] - 1).unproject(camera).toArray() : undefined;
  }

  private renderDepths(scene: Scene, camera: Camera): void {
    const { renderer, depths } = this;
    const { x: width, y: height } = renderer.getDrawingBufferSize(new Vector2());
    if (width !== depths.width || height !== depths.height) {
      depths.setSize(width, height);
      this.uniforms.picture.value.dispose();
      this.uniforms.picture.value = pictureTexture(width, height);
    }
    renderer.setRenderTarget(depths);
    renderer.render(scene, camera);
    renderer.setRenderTarget(null);
  }

  private pass(fragmentShader: string): FullScreenQuad {
    const { uniforms } = this;
    return new FullScreenQuad(new ShaderMaterial({ uniforms, vertexShader: VERTEX, fragmentShader, depthTest: false }));
  }
}

/** The canvas has no alpha, and can be copied only into a texture that has none. */
function pictureTexture(width: number, height: number): FramebufferTexture {
  const settings = { internalFormat: 'RGB8', minFilter: LinearFilter, magFilter: LinearFilter } as const;
  return Object.assign(new FramebufferTexture(width, height), settings);
}
