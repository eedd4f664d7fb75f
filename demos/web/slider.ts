// Sliders that a finger can scroll past.
import { make } from './page.js';

/** A finger takes hold of a slider once it has gone so many pixels along it. */
const holdPixels = 8;
/** Half the width of a slider's knob, whose middle stops that short of each end. */
const knobRadius = 8;

/**
 * Wraps a range input, to be put in its place. A browser's own jumps to a finger as that lands, before it is known to
 * be scrolling. So on a touch screen style.css has the wrapper take the pointer, and it waits for a tap or a slide.
 */
export function track(input: HTMLInputElement): HTMLElement {
  const wrapper = make('div', { className: 'track' }, input);
  let finger: { id: number; x: number; y: number; holds: boolean } | undefined;
  const slideTo = (x: number) => {
    const { left, width } = input.getBoundingClientRect();
    const share = (x - left - knobRadius) / (width - 2 * knobRadius);
    input.valueAsNumber = Number(input.min) + share * (Number(input.max) - Number(input.min));
    input.dispatchEvent(new Event('input'));
  };
  wrapper.onpointerdown = (event) => {
    if (event.target !== wrapper) return;
    wrapper.setPointerCapture(event.pointerId);
    finger = { id: event.pointerId, x: event.clientX, y: event.clientY, holds: false };
  };
  wrapper.onpointermove = (event) => {
    if (event.pointerId !== finger?.id) return;
    finger.holds ||= Math.abs(event.clientX - finger.x) > Math.max(holdPixels, Math.abs(event.clientY - finger.y));
    if (finger.holds) slideTo(event.clientX);
  };
  wrapper.onlostpointercapture = () => {
    finger = undefined;
  };
  wrapper.onclick = (event) => {
    if (event.target === wrapper) slideTo(event.clientX);
  };
  return wrapper;
}
