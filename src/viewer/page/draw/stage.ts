import { Vector2, WebGLRenderer } from 'three';

/** The colour behind a model, as `--picture` in layout.css. */
export const BACKDROP = '#292c34';

/** The canvas that all views share. It draws only when asked, and sets `<body data-ready>` when all work is drawn. */
export class Stage {
  readonly renderer: WebGLRenderer;
  /** The picture's size in CSS pixels. */
  readonly size = new Vector2();
  /** Draws the view that is showing. */
  paint: (now: number) => void = () => {};
  private readonly element: HTMLElement;
  private isRequested = false;
  private pending = 0;

  /** A stage that fills `element`, if the browser has WebGL2. Without `antialias` every pixel is an exact colour. */
  static inside(element: HTMLElement, { antialias }: { antialias: boolean }): Stage | undefined {
    const canvas = document.createElement('canvas');
    const context = canvas.getContext('webgl2', { antialias, alpha: false, stencil: true });
    if (!context) return undefined;
    element.prepend(canvas);
    return new Stage(element, new WebGLRenderer({ canvas, context }));
  }

  private constructor(element: HTMLElement, renderer: WebGLRenderer) {
    this.element = element;
    this.renderer = renderer;
    this.fit();
    new ResizeObserver(() => this.requestDraw()).observe(element);
    renderer.domElement.addEventListener('webglcontextrestored', () => this.requestDraw());
  }

  /** Draws once, at the next frame. To animate, call it again from the view's `draw`. */
  requestDraw(): void {
    if (this.isRequested) return;
    this.isRequested = true;
    requestAnimationFrame((now) => {
      this.isRequested = false;
      this.fit();
      this.paint(now);
      this.showReadiness();
    });
  }

  /** Runs `work`, during which the page is not ready, and draws afterwards. */
  async during<T>(work: () => T | Promise<T>, { changesPicture = true } = {}): Promise<T> {
    this.pending++;
    document.body.removeAttribute('data-ready');
    try {
      return await work();
    } finally {
      this.pending--;
      if (changesPicture) this.requestDraw();
      else if (!this.isRequested) this.showReadiness();
    }
  }

  /** The picture as a PNG. */
  snapshot(): Promise<Blob | null> {
    this.paint(performance.now());
    return new Promise((resolve) => this.renderer.domElement.toBlob(resolve));
  }

  private showReadiness(): void {
    document.body.toggleAttribute('data-ready', this.pending === 0);
  }

  private fit(): void {
    const size = new Vector2(this.element.clientWidth || 1, this.element.clientHeight || 1);
    if (size.equals(this.size) && this.renderer.getPixelRatio() === devicePixelRatio) return;
    this.size.copy(size);
    this.renderer.setDrawingBufferSize(size.x, size.y, devicePixelRatio);
  }
}
