// The gallery: a page of thumbnails, and at #NAME a scene that runs.
import { Hands } from './hand.js';
import { listenToKeys } from './keys.js';
import { Overview } from './overview.js';
import { notify, part } from './page.js';
import { Panel } from './panel.js';
import { showSource } from './source.js';
import { Stage } from './stage.js';
import { Tools } from './tools.js';

class Gallery {
  private readonly scenes: SceneEntry[];
  private readonly overview: Overview;
  private readonly panel: Panel;
  private readonly stage: Stage;
  private readonly tools = new Tools();
  private readonly hands = new Hands(part('stage'), () => this.tools.button);
  /** The scene on show, which is running unless it has failed. */
  private entry: SceneEntry | undefined;
  private running = false;
  /** Whether the engine itself has crashed or lost its graphics, so that only a new page can go on. */
  private broken = false;
  private lastFrame: number | undefined;
  private request = 0;

  constructor(private readonly engine: Engine) {
    this.scenes = engine.sceneTable();
    this.overview = new Overview(this.scenes);
    this.panel = new Panel(engine, (change) => this.attempt(change));
    this.stage = new Stage(engine);
    window.addEventListener('hashchange', () => this.route());
    // Time stands still in a hidden tab.
    document.addEventListener('visibilitychange', () => {
      this.lastFrame = undefined;
      this.hands.letGo();
    });
    listenToKeys(
      () => this.entry !== undefined && !part<HTMLDialogElement>('source').open,
      (key) => this.press(key),
    );
    for (const button of document.querySelectorAll<HTMLElement>('[data-key]')) {
      button.onclick = () => this.press(button.dataset.key ?? '');
    }
    part('read').onclick = () => this.entry && showSource(this.entry.name);
    part('shapes').addEventListener('webglcontextlost', (event) => {
      event.preventDefault(); // Asks for it back.
      this.broken = true;
      if (this.entry) this.stop('The browser has taken the graphics card away from this page. Press Reset to go on.');
    });
    part('shapes').addEventListener('webglcontextrestored', () => this.entry && location.reload());
    this.route();
  }

  /** Shows what the address names, from its start. */
  private route(): void {
    const name = location.hash.slice(1);
    const last = this.entry;
    this.entry = this.scenes.find((scene) => scene.name === name);
    this.stop();
    part<HTMLDialogElement>('source').close();
    document.title = this.entry ? `traer: ${name}` : 'traer';
    if (this.entry === undefined) {
      if (!['', 'all'].includes(name)) notify(`There is no scene called “${name}”. These are all of them.`);
      this.overview.show(last);
    } else if (this.broken) {
      location.reload();
    } else {
      this.open(this.entry);
    }
  }

  private open(entry: SceneEntry): void {
    this.overview.hide();
    this.panel.introduce(entry);
    this.tools.build(entry);
    this.running = true;
    this.attempt(() => {
      if (this.engine.open(this.scenes.indexOf(entry))) {
        this.panel.build(this.engine.state());
        this.frame(performance.now());
        return;
      }
      this.entry = undefined;
      this.stop(
        'The scenes are drawn with WebGL 2, which this browser lacks or has turned off. Here is the source instead.',
      );
      this.overview.show(entry);
      showSource(entry.name);
    });
  }

  private stop(why?: string, cause?: unknown): void {
    cancelAnimationFrame(this.request);
    this.running = false;
    this.lastFrame = undefined;
    this.hands.letGo();
    notify(why, cause);
  }

  /** Does something to a scene that is running, and stops it if that fails. */
  private attempt(action: () => void): void {
    if (!this.running) return;
    try {
      action();
    } catch (error) {
      this.broken ||= error instanceof WebAssembly.RuntimeError;
      this.stop('This scene has run into trouble and stopped. Press Reset to start it again.', error);
    }
  }

  private frame(now: number): void {
    this.engine.play(Math.max(0, now - (this.lastFrame ?? now)) / 1000, this.hands.next());
    this.lastFrame = now;
    this.stage.draw();
    this.panel.show(this.engine.state());
    this.request = requestAnimationFrame((next) => this.attempt(() => this.frame(next)));
  }

  private press(key: string): void {
    const { entry, scenes } = this;
    if (entry === undefined) return;
    if (key === 'Escape') {
      location.hash = 'all';
    } else if (key === 'n' || key === 'b') {
      const index = (scenes.indexOf(entry) + (key === 'n' ? 1 : scenes.length - 1)) % scenes.length;
      history.replaceState(null, '', `#${scenes[index].name}`);
      this.route();
    } else if (key === 'h') {
      part('player').classList.toggle('bare');
    } else if (key === 'r' && !this.running) {
      this.route(); // With the settings that it began with, as others may be why it failed.
    } else {
      this.attempt(() => {
        if (key === 'p') this.stage.savePicture(entry.name);
        if (key === 'e') this.stage.exportFrame(entry.name);
        this.engine.press(key);
        this.panel.show(this.engine.state());
      });
    }
  }
}

part('dismiss').onclick = () => notify();

/** A link's query stands in for the environment, as in ?TRAER_GPU_COLUMNS=480. */
const setEnvironment = (engine: Engine) =>
  Object.assign(engine.ENV, Object.fromEntries(new URLSearchParams(location.search)));

async function start(): Promise<Gallery> {
  return new Gallery(await startEngine({ preRun: [setEnvironment] }));
}

start().catch((error) =>
  notify('The scenes could not be loaded. They need a recent browser, and to be opened from a web server.', error),
);
