// Limits, tearing, hands and emitters.
import { call } from './call.js';
import { runningSystem } from './custom.js';
import type { Group, GroupLike } from './group.js';
import { adopt, define, Rule } from './native.js';
import { Particle, Spring } from './records.js';
import { Script } from './scripts.js';
import type { ParticleSystem } from './system.js';
import type { Vector, VectorLike } from './vector.js';

/** Keeps particles from going faster than a speed. */
export class SpeedLimit extends Rule {
  /** The highest speed. */
  declare speed: number;
  /** Whom it acts on. */
  declare group: Group;

  constructor(speed: number, group?: GroupLike) {
    super('SpeedLimit', { speed, group });
  }
}
define(SpeedLimit, 'SpeedLimit');

/** Holds a particle still through any tick that it starts and ends slower than a speed. */
export class RestThreshold extends Rule {
  /** The speed under which a particle rests. */
  declare speed: number;
  /** Whom it acts on. */
  declare group: Group;

  constructor(speed: number, group?: GroupLike) {
    super('RestThreshold', { speed, group });
  }
}
define(RestThreshold, 'RestThreshold');

/** Removes each spring that a tick leaves stretched too far. */
export class Tear extends Rule {
  /** The stretch at which a spring breaks, as a share of its rest length: 0.5 is half as long again. */
  declare strain: number;
  /** @internal */
  readonly script: Script | undefined;

  /** `onTear` is given each spring that breaks. */
  constructor(strain: number, onTear?: (spring: Spring) => void) {
    const script =
      onTear && new Script('Tear', onTear, (at: number) => onTear(runningSystem().handles.find(Spring, at)));
    super(script ? 'Tear/script' : 'Tear', { strain, onTear: script?.id });
    this.script = script;
  }
}
define(Tear, 'Tear');

/** The line of sight through a pointer. */
export interface PointerRay {
  /** The eye. */
  origin: VectorLike;
  /** Away from it. */
  direction: VectorLike;
}

function point(hand: Rule, x: number | PointerRay, y: number | boolean, down?: boolean): void {
  if (typeof x === 'object') call('update/ray', { hand, origin: x?.origin, direction: x?.direction, down: Boolean(y) });
  else call('update', { hand, x, y, down: Boolean(down) });
}

/** A hand that picks up the nearest particle, drags it, and throws it when it lets go. */
export class Grab extends Rule {
  /** How near the pointer must be to a particle's edge to pick it. */
  declare reach: number;
  /** The most force that it pulls with. With none, the particle follows whatever holds it back. */
  declare maximumForce: number | undefined;
  /** Whether it also picks up fixed particles, which then stay where they are put. */
  declare takesFixed: boolean;
  /** With a `maximumForce`, the time in which it aims to close most of its gap. */
  declare lag: number | undefined;
  /** Whom it can pick up. */
  declare group: Group;

  constructor(reach: number, group?: GroupLike) {
    super('Grab', { reach, group });
  }

  /** Tells it where the pointer is and whether it is down. Call it once a frame. */
  update(x: number, y: number, down: boolean): void;
  /** The same in 3D, where a pointer is a ray, such as a `THREE.Raycaster`'s. */
  update(ray: PointerRay, down: boolean): void;
  update(x: number | PointerRay, y: number | boolean, down?: boolean): void {
    point(this, x, y, down);
  }

  /** The particle in the hand, if there is one. */
  held(physics: ParticleSystem): Particle | undefined {
    const address = call<number>('held', { hand: this, physics });
    return address === 0 ? undefined : physics.handles.find(Particle, address);
  }
}
define(Grab, 'Grab');

/** Follows a pointer, and removes each spring, rod and rope that it crosses. */
export class Blade extends Rule {
  constructor() {
    super('Blade');
  }

  /** Tells it where the pointer is and whether it is down. Call it once a frame. */
  update(x: number, y: number, down: boolean): void;
  /** The same in 3D, where a pointer is a ray, such as a `THREE.Raycaster`'s. */
  update(ray: PointerRay, down: boolean): void;
  update(x: number | PointerRay, y: number | boolean, down?: boolean): void {
    point(this, x, y, down);
  }
}
define(Blade, 'Blade');

/** Makes particles at a steady rate, and removes each when its life is over. */
export class Emitter extends Rule {
  /** Where particles start. */
  declare position: Vector;
  /** Particles per unit of time. At 0 it only lets the old ones die. */
  declare rate: number;
  /** How long each lives. It may be `Emitter.forever`. */
  declare lifetime: number;
  /** Their mean velocity. */
  declare velocity: Vector;
  /** How far a velocity may differ from the mean along each axis. */
  declare velocitySpread: Vector;
  /** How far a starting place may differ from `position`, likewise. */
  declare positionSpread: Vector;
  /** The mass of each. */
  declare mass: number;
  /** The radius of each. */
  declare radius: number;
  /** Emitters with the same seed scatter alike. It then runs on past the whole numbers that JavaScript has. */
  declare seed: number;

  constructor(
    position: VectorLike,
    rate: number,
    lifetime: number,
    velocity: VectorLike = [0, 0],
    velocitySpread: VectorLike = [0, 0],
  ) {
    super('Emitter', { position, rate, lifetime, velocity, velocitySpread });
  }

  /** The lifetime of particles that never die. */
  static readonly forever = Number.MAX_VALUE;

  /** Has the next tick make this many more. */
  burst(count: number): void {
    call('burst', { emitter: this, count });
  }

  /** Its living particles, as a group that keeps up with them. */
  particles(): Group {
    return adopt(call('particles/Emitter', { emitter: this }));
  }

  /** Calls `visit` with each living particle and its age, from 0 at birth to 1 at death. */
  forEach(physics: ParticleSystem, visit: (particle: Particle, age: number) => void): void {
    const [addresses, ages] = call<number[][]>('forEach/Emitter', { emitter: this, physics });
    for (const [i, particle] of physics.handles.findAll(Particle, addresses).entries()) visit(particle, ages[i]);
  }
}
define(Emitter, 'Emitter');
