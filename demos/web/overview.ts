// The page of thumbnails.
import { make, part } from './page.js';

/** Lists the scenes, and keeps the visitor's place among them. */
export class Overview {
  private readonly links = new Map<SceneEntry, HTMLElement>();
  private scrolled = 0;

  constructor(scenes: SceneEntry[]) {
    history.scrollRestoration = 'manual';
    for (const group of new Set(scenes.map((scene) => scene.group))) {
      const items = scenes.filter((scene) => scene.group === group).map((scene) => this.thumbnail(scene));
      part('thumbnails').append(make('h2', {}, group), make('ul', {}, ...items));
    }
  }

  /** Comes back as it was left, with the focus on the scene that was last open. */
  show(last: SceneEntry | undefined): void {
    if (!part('overview').hidden) return;
    showPlayer(false);
    scrollTo(0, this.scrolled);
    if (last) this.links.get(last)?.focus();
  }

  /** Makes way for the player. */
  hide(): void {
    if (part('overview').hidden) return;
    this.scrolled = scrollY;
    showPlayer(true);
    part('player').focus();
  }

  private thumbnail(scene: SceneEntry): HTMLElement {
    const { name, about } = scene;
    const picture = make('img', { src: `pictures/${name}.jpg`, alt: '', loading: 'lazy' });
    const link = make('a', { href: `#${name}` }, picture, make('strong', {}, name), make('span', {}, about));
    this.links.set(scene, link);
    return make('li', {}, link);
  }
}

function showPlayer(isShown: boolean): void {
  part('overview').hidden = isShown;
  part('player').hidden = !isShown;
  document.body.classList.toggle('playing', isShown);
}
