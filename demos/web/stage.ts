// The two canvases: the engine's shapes, and over them the labels.
import { download, make, part } from './page.js';

/** Draws frames at the screen's density. */
export class Stage {
  private readonly shapes = part<HTMLCanvasElement>('shapes');
  private readonly labels = part<HTMLCanvasElement>('labels');
  private readonly pen = this.labels.getContext('2d') as CanvasRenderingContext2D;

  constructor(private readonly engine: Engine) {}

  draw(): void {
    const [width, height] = [this.shapes.clientWidth, this.shapes.clientHeight].map((side) =>
      Math.max(1, Math.round(side * devicePixelRatio)),
    );
    if (this.shapes.width !== width || this.shapes.height !== height) {
      for (const canvas of [this.shapes, this.labels]) Object.assign(canvas, { width, height });
    }
    const labels = this.engine.draw(width, height);
    this.labels.hidden = labels.length === 0;
    if (this.labels.hidden) return;
    this.pen.clearRect(0, 0, width, height);
    for (const { text, x, y, height: size, color } of labels) {
      this.pen.font = `${size}px system-ui, sans-serif`;
      this.pen.fillStyle = `rgb(${color.slice(0, 3).join(' ')} / ${color[3] / 255})`;
      this.pen.fillText(text, x, y + size);
    }
  }

  /** Downloads the frame as NAME.png. */
  savePicture(name: string): void {
    this.draw(); // WebGL keeps a frame only until it is shown.
    const picture = make('canvas', { width: this.shapes.width, height: this.shapes.height });
    for (const layer of [this.shapes, this.labels]) {
      if (!layer.hidden) picture.getContext('2d')?.drawImage(layer, 0, 0);
    }
    picture.toBlob((png) => png && download(`${name}.png`, png));
  }

  /** Downloads it as NAME.obj and NAME.svg. */
  exportFrame(name: string): void {
    this.engine.exportFrame(name);
    for (const file of [`${name}.obj`, `${name}.svg`]) {
      download(file, new Blob([this.engine.FS.readFile(file)]));
      this.engine.FS.unlink(file);
    }
  }
}
