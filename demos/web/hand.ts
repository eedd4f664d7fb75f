// The mouse, a pen or a finger, as a scene's pointer.

/** Half the width of a fingertip, in CSS pixels. */
const fingerRadius = 22;
/** A finger rests while it stays within so many pixels for so many milliseconds. */
const [restPixels, restMilliseconds] = [8, 250];
/** How long the pointer stays where a finger left it, before the scene plays by itself again. */
const lingerMilliseconds = 6000;

/** The pointer, in the window's own pixels. */
interface Reading {
  x: number;
  y: number;
  present: boolean;
  button: Button;
  isFinger: boolean;
  /** Whether it has just come down. */
  landed: boolean;
}

/** Where and when something that is down on the stage last moved. */
interface Contact {
  x: number;
  y: number;
  time: number;
}

const away: Reading = { x: 0, y: 0, present: false, button: 'none', isFinger: false, landed: false };

/** Follows one pointer over an element. Of several fingers, it follows the one that is not resting. */
export class Hands {
  private now = away;
  /** A frame for each press and release, so that a quick tap or flick is seen where it happened. */
  private readonly changes: Reading[] = [];
  private readonly contacts = new Map<number, Contact>();
  /** The last event of the contact that is followed. */
  private leader: PointerEvent | undefined;
  private lingering = 0;

  /** A finger has no buttons, so `chosen` says which a plain drag stands for. */
  constructor(
    private readonly stage: HTMLElement,
    private readonly chosen: () => Button,
  ) {
    stage.addEventListener('pointerdown', (event) => this.land(event));
    stage.addEventListener('pointermove', (event) => this.move(event));
    stage.addEventListener('pointerup', (event) => this.lift(event));
    stage.addEventListener('pointercancel', (event) => this.lift(event));
    stage.addEventListener('pointerleave', (event) => this.leave(event));
    stage.addEventListener('contextmenu', (event) => event.preventDefault());
    window.addEventListener('blur', () => this.letGo());
  }

  /** The pointer for this frame. It is placed only now, as a stage that is hidden has no size. */
  next(): Hand {
    if (this.leader) this.follow(this.leader); // Another finger may have changed the tool.
    const { x, y, present, button, isFinger, landed } = this.changes.shift() ?? this.now;
    const stage = this.stage.getBoundingClientRect();
    const [width, height] = [Math.max(1, stage.width), Math.max(1, stage.height)];
    return {
      x: (x - stage.left) / width,
      y: (y - stage.top) / height,
      radius: isFinger ? fingerRadius / width : 0,
      present,
      landed,
      down: button === 'left',
      pressed: button === 'left' && landed,
      cutting: button === 'right',
    };
  }

  /** Drops whatever is held. */
  letGo(): void {
    this.changes.length = 0;
    this.contacts.clear();
    this.leader = undefined;
    this.now = { ...this.now, present: false, button: 'none' };
  }

  private land(event: PointerEvent): void {
    this.stage.setPointerCapture(event.pointerId);
    this.stir(event);
  }

  private move(event: PointerEvent): void {
    const contact = this.contacts.get(event.pointerId);
    if (contact && Math.hypot(event.clientX - contact.x, event.clientY - contact.y) > restPixels) this.stir(event);
    // A drag belongs to the side that it began on, so one from elsewhere only hovers.
    if (this.leader?.pointerId === event.pointerId) this.follow(event);
    else if (this.leader === undefined && contact === undefined) this.read(event, 'none');
  }

  private lift(event: PointerEvent): void {
    this.contacts.delete(event.pointerId);
    if (this.leader?.pointerId !== event.pointerId) return;
    this.leader = undefined;
    this.release();
    if (event.pointerType !== 'mouse') this.lingering = setTimeout(() => this.goAway(), lingerMilliseconds);
  }

  private leave(event: PointerEvent): void {
    if (event.pointerType !== 'touch' && this.leader === undefined) this.goAway();
  }

  private goAway(): void {
    this.now = { ...this.now, present: false };
  }

  /** Notes that a contact has moved, and lets it take over from one that rests. */
  private stir(event: PointerEvent): void {
    this.contacts.set(event.pointerId, { x: event.clientX, y: event.clientY, time: event.timeStamp });
    const leader = this.leader && this.contacts.get(this.leader.pointerId);
    if (leader === undefined || event.timeStamp - leader.time >= restMilliseconds) this.follow(event, true);
  }

  private follow(event: PointerEvent, isNew = false): void {
    this.leader = event;
    this.read(event, this.buttonOf(event), isNew);
  }

  private buttonOf(event: PointerEvent): Button {
    if ((event.buttons & 2) !== 0) return 'right';
    if ((event.buttons & 1) === 0) return 'none';
    if (event.shiftKey) return 'right';
    // A mouse hovers without being pressed.
    return event.pointerType === 'mouse' && this.chosen() === 'none' ? 'left' : this.chosen();
  }

  private read(event: PointerEvent, button: Button, isNew = false): void {
    clearTimeout(this.lingering);
    const landed = isNew || button !== this.now.button;
    if (landed) this.release();
    const isFinger = event.pointerType === 'touch';
    this.now = { x: event.clientX, y: event.clientY, present: true, button, isFinger, landed: false };
    if (landed) this.changes.push({ ...this.now, landed });
  }

  /** Ends a drag where it got to. */
  private release(): void {
    if (this.now.button === 'none') return;
    this.changes.push(this.now);
    this.now = { ...this.now, button: 'none' };
    this.changes.push(this.now);
  }
}
