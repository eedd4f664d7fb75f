// The gallery: a page of thumbnails, and at #NAME a scene that runs.
import { Hands } from './hand.js';
import { make, notify, part } from './page.js';
import { Panel } from './panel.js';
import { Stage } from './stage.js';

class Gallery {
  private readonly scenes: SceneEntry[];
  private readonly panel: Panel;
  private readonly stage: Stage;
  private readonly hands = new Hands(part('stage'), () => part<HTMLInputElement>('blade').checked);
  /** The scene that is running. */
  private entry: SceneEntry | undefined;
  private lastFrame: number | undefined;
  private request = 0;
  /** How far down the thumbnails were. */
  private scrolled = 0;

  constructor(private readonly engine: Engine) {
    this.scenes = engine.sceneTable();
    this.panel = new Panel(engine);
    this.stage = new Stage(engine);
    for (const group of new Set(this.scenes.map((scene) => scene.group))) {
      const members = this.scenes.filter((scene) => scene.group === group);
      part('thumbnails').append(make('h2', {}, group), make('ul', {}, ...members.map(thumbnail)));
    }
    window.addEventListener('hashchange', () => this.route());
    window.addEventListener('keydown', (event) => this.type(event));
    // Time stands still in a hidden tab.
    document.addEventListener('visibilitychange', () => {
      this.lastFrame = undefined;
      this.hands.letGo();
    });
    for (const button of document.querySelectorAll<HTMLElement>('[data-key]')) {
      button.onclick = () => this.press(button.dataset.key ?? '');
    }
    part('read').onclick = () => this.entry && showSource(this.entry.name);
    part('shapes').addEventListener('webglcontextlost', (event) => {
      event.preventDefault(); // Asks for it back.
      this.stop('The browser has taken the graphics card away from this page. Reload it to go on.');
    });
    part('shapes').addEventListener('webglcontextrestored', () => location.reload());
    this.route();
  }

  private route(): void {
    const name = location.hash.slice(1);
    const index = this.scenes.findIndex((scene) => scene.name === name);
    this.stop(
      index < 0 && !['', 'all'].includes(name) ? `There is no scene called “${name}”. These are all of them.` : '',
    );
    part<HTMLDialogElement>('source').close();
    if (!part('overview').hidden) this.scrolled = scrollY;
    part('overview').hidden = index >= 0;
    part('player').hidden = index < 0;
    document.title = 'traer';
    scrollTo(0, this.scrolled);
    if (index < 0) return;
    if (this.engine.open(index)) {
      this.frame(performance.now());
      return;
    }
    part('overview').hidden = false;
    part('player').hidden = true;
    notify(
      'The scenes are drawn with WebGL 2, which this browser lacks or has turned off. Here is the source instead.',
    );
    showSource(name);
  }

  private stop(why: string): void {
    cancelAnimationFrame(this.request);
    this.entry = this.lastFrame = undefined;
    this.hands.letGo();
    notify(why);
  }

  private frame(now: number): void {
    this.engine.play(Math.max(0, now - (this.lastFrame ?? now)) / 1000, this.hands.next());
    this.lastFrame = now;
    this.stage.draw();
    this.showState();
    this.request = requestAnimationFrame((next) => this.frame(next));
  }

  private showState(): void {
    const state = this.engine.state();
    if (this.scenes[state.scene] !== this.entry) {
      this.entry = this.scenes[state.scene];
      this.panel.build(this.entry, state);
      document.title = `traer: ${this.entry.name}`;
      history.replaceState(null, '', `#${this.entry.name}`);
    }
    this.panel.show(state);
  }

  private type(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || part<HTMLDialogElement>('source').open) return;
    // Space works a control that has the focus, and letters choose from a list.
    const taken = event.key === ' ' ? 'button, summary, select, [type=checkbox], [type=radio]' : 'select';
    if (this.entry === undefined || (event.target as Element).matches(taken)) return;
    if (event.key === 'Escape') location.hash = 'all';
    if (!/^[ -~]$/.test(event.key)) return;
    if (event.key === ' ') event.preventDefault();
    this.press(event.key.toLowerCase());
  }

  private press(key: string): void {
    if (this.entry === undefined) return;
    if (key === 'p') this.stage.savePicture(this.entry.name);
    if (key === 'e') this.stage.exportFrame(this.entry.name);
    if (key === 'h') part('panel').hidden = !part('panel').hidden;
    this.engine.press(key);
    this.showState();
  }
}

function thumbnail({ name, about }: SceneEntry): HTMLElement {
  const picture = make('img', { src: `pictures/${name}.jpg`, alt: '', loading: 'lazy' });
  return make('li', {}, make('a', { href: `#${name}` }, picture, make('strong', {}, name), make('span', {}, about)));
}

async function showSource(name: string): Promise<void> {
  const file = `${name.replaceAll('-', '_')}.cpp`;
  const response = await fetch(`source/${file}.txt`);
  if (!response.ok) throw new Error(`${file} could not be fetched: ${response.status}`);
  const pieces = (await response.text()).split(/(\/\/.*)/);
  if (location.hash !== `#${name}`) return;
  part('file').textContent = `demos/scenes/${file}`;
  part('code').replaceChildren(...pieces.map((piece, i) => (i % 2 === 0 ? piece : make('i', {}, piece))));
  part<HTMLDialogElement>('source').showModal();
}

window.addEventListener('error', (event) => notify(`It has stopped. ${event.message}`));
window.addEventListener('unhandledrejection', (event) => notify(`Something failed. ${event.reason}`));

/** A link's query stands in for the environment, as in ?TRAER_GPU_COLUMNS=480. */
const setEnvironment = (engine: Engine) =>
  Object.assign(engine.ENV, Object.fromEntries(new URLSearchParams(location.search)));

startEngine({ preRun: [setEnvironment] }).then(
  (engine) => new Gallery(engine),
  (error) =>
    notify(`The engine could not start. It needs a web server, and WebAssembly with SIMD and exceptions. ${error}`),
);
