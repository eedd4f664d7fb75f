// The two canvases: the engine's shapes, and over them the labels.
import { download, make, part } from './page.js';

/** The smallest text that can be read on a phone, in CSS pixels. */
const leastText = 11;
/** As `Label::lineSpacing`. */
const lineSpacing = 1.2;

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
    const labels = this.engine.draw(width, height, leastText * devicePixelRatio);
    this.labels.hidden = labels.length === 0;
    if (this.labels.hidden) return;
    this.pen.clearRect(0, 0, width, height);
    for (const label of labels) this.write(label);
  }

  /** Sets a label in as many lines as it needs, narrows a word that is too long, and keeps it on the canvas. */
  private write({ text, x, y, width, height, color, enlarged }: Label): void {
    const { pen } = this;
    pen.font = `${height}px system-ui, sans-serif`;
    for (const [i, line] of this.linesOf(text, width).entries()) {
      const length = Math.min(width, pen.measureText(line).width);
      const left = Math.max(0, Math.min(x, this.labels.width - length));
      const top = y + i * lineSpacing * height;
      if (enlarged) {
        // It may have outgrown the dark ground that the scene gave it.
        pen.fillStyle = '#0e111bc8';
        pen.fillRect(left - 0.2 * height, top + 0.1 * height, length + 0.4 * height, lineSpacing * height);
      }
      pen.fillStyle = `rgb(${color.slice(0, 3).join(' ')} / ${color[3] / 255})`;
      pen.fillText(line, left, top + height, width);
    }
  }

  private linesOf(text: string, width: number): string[] {
    const lines: string[] = [];
    for (const word of text.match(/\S+/g) ?? []) {
      const longer = `${lines.at(-1)} ${word}`;
      if (lines.length > 0 && this.pen.measureText(longer).width <= width) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines;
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
