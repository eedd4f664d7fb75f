// The switch that says what a drag does.
import { make, part } from './page.js';

/** Offers a scene's tools, and says how to use the one that is chosen. */
export class Tools {
  /** The mouse button that a plain drag stands for. */
  button: Button = 'left';

  /** Starts on the scene's first tool. */
  build({ tools, help }: SceneEntry): void {
    const hasTouch = matchMedia('(any-pointer: coarse)').matches;
    const offered = tools.filter((tool) => hasTouch || tool.button !== 'none');
    part('tools').replaceChildren(...offered.map((tool, i) => this.option(tool, i === 0)));
    part('tools').hidden = offered.length < 2;
    part('help').textContent = help;
    this.choose(offered[0] ?? { button: 'left', help });
  }

  private option(tool: Tool, checked: boolean): HTMLElement {
    const input = make('input', { type: 'radio', name: 'tool', checked, oninput: () => this.choose(tool) });
    // There is no click while another finger is down, and that is how one tips a cup in mid air.
    const onpointerup = (event: PointerEvent) => event.isPrimary || input.click();
    return make('label', { onpointerup }, input, make('span', {}, tool.name));
  }

  private choose({ button, help }: Omit<Tool, 'name'>): void {
    this.button = button;
    part('touch-help').textContent = help;
  }
}
