// What gallery.cpp offers. Its comments are those of `Player` and `Scene`.

type Button = 'none' | 'left' | 'right';

interface Tool {
  button: Button;
  name: string;
  help: string;
}

interface SceneEntry {
  name: string;
  about: string;
  help: string;
  tools: Tool[];
  group: string;
}

interface PlayerState {
  sliders: { name: string; value: number; low: number; high: number; choice: string }[];
  toggles: { name: string; value: boolean }[];
  steppers: string[];
  stepper: number;
  paused: boolean;
  time: number;
  earliest: number;
  latest: number;
}

/** x and y are shares of the canvas, and the radius is a share of its width. */
interface Hand {
  x: number;
  y: number;
  radius: number;
  present: boolean;
  /** Whether it came here without crossing the stage. */
  landed: boolean;
  down: boolean;
  pressed: boolean;
  cutting: boolean;
}

/** In pixels, and bytes of red, green, blue and opacity. */
interface Label {
  text: string;
  x: number;
  y: number;
  width: number;
  height: number;
  color: number[];
  /** Whether it is larger than the scene meant it to be. */
  enlarged: boolean;
}

interface Engine {
  sceneTable(): SceneEntry[];
  keyTable(): { key: string; action: string }[];
  /** Returns whether there is WebGL 2. The rest need a scene to be open. */
  open(scene: number): boolean;
  state(): PlayerState;
  play(seconds: number, hand: Hand): void;
  /** Draws all but the labels, which it returns. None of those is less than `leastText` pixels high. */
  draw(width: number, height: number, leastText: number): Label[];
  press(key: string): void;
  setSlider(index: number, value: number): void;
  setToggle(index: number, value: boolean): void;
  useStepper(index: number): void;
  seek(seconds: number): void;
  /** Writes STEM.obj and STEM.svg in `FS`. */
  exportFrame(stem: string): void;
  FS: { readFile(path: string): Uint8Array<ArrayBuffer>; unlink(path: string): void };
  ENV: Record<string, string>;
}

/** From traer_gallery.js. */
declare function startEngine(settings: { preRun: ((engine: Engine) => void)[] }): Promise<Engine>;
