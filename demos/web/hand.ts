// The mouse, a pen or a finger, as a scene's pointer.

/** Follows one pointer over an element. */
export class Hands {
  private now: Hand = { x: 0, y: 0, present: false, down: false, pressed: false, cutting: false };
  /** A frame for each press and release, so that a quick tap or flick is seen where it happened. */
  private readonly changes: Hand[] = [];

  /** A finger has no right button, so `isBlade` says whether a plain drag cuts. */
  constructor(
    private readonly stage: HTMLElement,
    private readonly isBlade: () => boolean,
  ) {
    for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel', 'pointerleave'] as const) {
      stage.addEventListener(type, (event) => this.follow(event));
    }
    stage.addEventListener('contextmenu', (event) => event.preventDefault());
    window.addEventListener('blur', () => this.letGo());
  }

  /** The pointer for this frame. */
  next(): Hand {
    return this.changes.shift() ?? this.now;
  }

  /** Drops whatever is held. */
  letGo(): void {
    this.changes.length = 0;
    this.now = { ...this.now, present: false, down: false, cutting: false };
  }

  private follow(event: PointerEvent): void {
    if (!event.isPrimary) return;
    if (event.type === 'pointerdown') this.stage.setPointerCapture(event.pointerId);
    const { left, top, width, height } = this.stage.getBoundingClientRect();
    // A drag belongs to the side that it began on.
    const buttons = this.stage.hasPointerCapture(event.pointerId) && event.type !== 'pointercancel' ? event.buttons : 0;
    const cutting = (buttons & 2) !== 0 || ((buttons & 1) !== 0 && (event.shiftKey || this.isBlade()));
    const down = (buttons & 1) !== 0 && !cutting;
    const before = this.now;
    this.now = {
      x: (event.clientX - left) / width,
      y: (event.clientY - top) / height,
      present: event.type !== 'pointerleave' && event.type !== 'pointercancel',
      down,
      cutting,
      pressed: false,
    };
    if (down === before.down && cutting === before.cutting) return;
    if (before.down || before.cutting) this.changes.push(before);
    this.changes.push({ ...this.now, pressed: down });
  }
}
