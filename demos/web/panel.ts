// A scene's sliders, switches, steppers and timeline.
import { make, part } from './page.js';
import { track } from './slider.js';

/** Keeps the controls and the player in step. */
export class Panel {
  private sliders: { input: HTMLInputElement; output: HTMLOutputElement }[] = [];
  private toggles: HTMLInputElement[] = [];
  private readonly stepper = part<HTMLSelectElement>('stepper');
  private readonly timeline = part<HTMLInputElement>('timeline');

  /** `attempt` runs each change that is made to the scene. */
  constructor(
    private readonly engine: Engine,
    private readonly attempt: (change: () => void) => void,
  ) {
    this.stepper.oninput = () => attempt(() => engine.useStepper(this.stepper.selectedIndex));
    this.timeline.oninput = () => attempt(() => engine.seek(this.timeline.valueAsNumber));
    part('scrubber').prepend(track(this.timeline));
    const keys = engine.keyTable().map(({ key, action }) => ({ key, action: key === 'Esc' ? 'all scenes' : action }));
    part('keys').append(...keys.flatMap(({ key, action }) => [make('dt', {}, key), make('dd', {}, action)]));
  }

  /** Names a scene, and leaves nothing of the last one. */
  introduce({ about }: SceneEntry): void {
    part('about').textContent = about;
    part('shapes').ariaLabel = about;
    part('player').classList.remove('bare');
    part('sliders').replaceChildren();
    part('toggles').replaceChildren();
    part('panel').scrollTo(0, 0);
  }

  /** Makes the controls of a scene that has just been opened. */
  build(state: PlayerState): void {
    this.sliders = state.sliders.map(({ low, high }, i) => {
      const input = make('input', { type: 'range', id: `slider${i}`, min: `${low}`, max: `${high}`, step: 'any' });
      input.oninput = () => this.attempt(() => this.engine.setSlider(i, input.valueAsNumber));
      return { input, output: make('output', { ariaHidden: 'true' }) };
    });
    this.toggles = state.toggles.map((_, i) => {
      const input = make('input', { type: 'checkbox' });
      input.oninput = () => this.attempt(() => this.engine.setToggle(i, input.checked));
      return input;
    });
    part('sliders').replaceChildren(
      ...this.sliders.flatMap(({ input, output }, i) => [
        make('label', { htmlFor: input.id }, state.sliders[i].name),
        track(input),
        output,
      ]),
    );
    part('toggles').replaceChildren(...this.toggles.map((input, i) => make('label', {}, input, state.toggles[i].name)));
    this.stepper.replaceChildren(...state.steppers.map((name) => make('option', {}, name)));
    part('steppers').hidden = state.steppers.length === 0;
  }

  /** Shows the values, which keys and the scene itself can change too. */
  show(state: PlayerState): void {
    for (const [i, { value, high, choice }] of state.sliders.entries()) {
      this.sliders[i].input.valueAsNumber = value;
      setText(this.sliders[i].output, choice || value.toFixed(high >= 50 ? 0 : 2));
    }
    for (const [i, { value }] of state.toggles.entries()) this.toggles[i].checked = value;
    if (this.stepper.selectedIndex !== state.stepper) this.stepper.selectedIndex = state.stepper;
    Object.assign(this.timeline, { min: state.earliest, max: state.latest, valueAsNumber: state.time });
    setText(part('time'), `${state.time.toFixed(2)} s`);
    setText(part('pause'), state.paused ? 'Play' : 'Pause');
  }
}

/** Replacing the text under a pointer that is down would lose the click. */
function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
