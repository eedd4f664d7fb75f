// Water made of springs.
import { call } from './call.js';
import type { Group, GroupLike } from './group.js';
import { define, Force, Native, Rule } from './native.js';
import type { Vector, VectorLike } from './vector.js';

/** The law −strength·(y − rest). As a force, it acts on particles' y. */
export class RestSpring extends Force {
  /** The force per unit of distance from rest. */
  declare strength: number;
  /** The y at which there is no force. */
  declare rest: number;
  /** Whom it acts on. */
  declare group: Group;

  constructor(strength: number, rest = 0, group?: GroupLike) {
    super('RestSpring', { strength, rest, group });
  }
}
define(RestSpring, 'RestSpring');

/** The law −damping·v. As a force, it acts on particles' y. */
export class Damper extends Force {
  /** The force per unit of speed. */
  declare damping: number;
  /** Whom it acts on. */
  declare group: Group;

  constructor(damping = 0, group?: GroupLike) {
    super('Damper', { damping, group });
  }
}
define(Damper, 'Damper');

/** One body under both laws. A tick is v += F/m, then y += v. */
export class Oscillator extends Native {
  /** The force per unit of distance from rest. */
  declare strength: number;
  /** Where there is no such force. */
  declare rest: number;
  /** The force per unit of speed. */
  declare damping: number;
  /** Its mass. */
  declare mass: number;
  /** Where it is. */
  declare position: number;
  /** How far it goes in a tick. */
  declare velocity: number;

  constructor(spring: RestSpring, damper = new Damper(), mass = 1) {
    super('Oscillator', { spring, damper, mass });
  }

  /** Lets it go from this far from rest. */
  release(distance: number): void {
    call('release', { oscillator: this, distance });
  }

  /** Advances by a tick, and returns its position. */
  tick(): number {
    return call('tick/Oscillator', { oscillator: this });
  }

  /** How many ticks a swing takes. */
  period(): number {
    return call('period', { oscillator: this });
  }

  /** Whether its swings stay bounded. */
  isStable(): boolean {
    return call('isStable', { oscillator: this });
  }
}
define(Oscillator, 'Oscillator');

/** A row of columns, each `offset` ticks behind the one to its left. The wave travels right. */
export class OffsetRow extends Native {
  constructor(oscillator: Oscillator, columns: number, offset = 1) {
    super('OffsetRow', { oscillator, columns, offset });
  }

  /** Advances by a tick. */
  tick(): void {
    call('tick/OffsetRow', { row: this });
  }

  /** The height of a column. */
  height(column: number): number {
    return call('height/OffsetRow', { row: this, column });
  }

  /** The distance between crests, for columns of this width. */
  wavelength(width: number): number {
    return call('wavelength', { row: this, width });
  }

  /** How far a crest goes in a tick, likewise. */
  crestSpeed(width: number): number {
    return call('crestSpeed', { row: this, width });
  }
}
define(OffsetRow, 'OffsetRow');

/** A sheet struck at one patch. Each other patch is as many ticks behind as it is patches away. */
export class Ripple extends Native {
  constructor(oscillator: Oscillator, columns: number, rows: number, column: number, row: number) {
    super('Ripple', { oscillator, columns, rows, column, row });
  }

  /** Advances by a tick. */
  tick(): void {
    call('tick/Ripple', { ripple: this });
  }

  /** The height of a patch. */
  height(column: number, row: number): number {
    return call('height/Ripple', { ripple: this, column, row });
  }
}
define(Ripple, 'Ripple');

/** A row of columns between two banks, with +y down. Added to a system, it floats particles and is stirred by them. */
export class WaterRow extends Rule {
  /** How fast waves travel. */
  declare waveSpeed: number;
  /** The y of the surface at rest. */
  declare level: number;
  /** The pull of each column to the level, per unit of its mass and of distance. */
  declare strength: number;
  /** The rate at which each column loses speed. */
  declare damping: number;
  /** The mass of a unit of area. A disc floats if it weighs less than the water that it covers. */
  declare density: number;
  /** The rate at which a particle under water loses speed, if it is as dense as the water. */
  declare drag: number;
  /** Whom it floats. */
  declare group: Group;

  constructor(left: number, right: number, level: number, columns: number, waveSpeed: number, group?: GroupLike) {
    super('WaterRow', { left, right, level, columns, waveSpeed, group });
  }

  /** The y of the surface. */
  heightAt(x: number): number {
    return call('heightAt/WaterRow', { water: this, x });
  }

  /** Its slope. */
  slopeAt(x: number): number {
    return call('slopeAt', { water: this, x });
  }

  /** The y of each column. */
  heights(): number[] {
    return call('heights', { water: this });
  }

  /** Pushes the surface down at a speed, within a radius of x. */
  splash(x: number, speed: number, radius: number): void {
    call('splash', { water: this, x, speed, radius });
  }

  /** Advances water that is in no system. */
  advance(dt: number): void {
    call('advance/WaterRow', { water: this, dt });
  }
}
define(WaterRow, 'WaterRow');

/** Any number of drips, whose rings interfere. Added to a system, it advances with that. */
export class Pond extends Rule {
  /** How fast rings spread. */
  declare waveSpeed: number;
  /** How fast a place swings, in radians per unit of time. */
  declare omega: number;
  /** How fast that dies away. */
  declare fade: number;
  /** A drip is dropped once it can add no more than this share of its strength anywhere. */
  declare spentBelow: number;
  /** The velocity at which every centre drifts. */
  declare current: Vector;
  /** Drips at random in a rectangle, at a rate per unit of time. */
  declare rain: { rate: number; low: Vector; high: Vector; strength: number; seed: number };
  /** Drips at a rate from a place that moves, which leave a wake. */
  declare boat: { rate: number; position: Vector; velocity: Vector; strength: number };

  constructor(waveSpeed: number, omega: number, fade: number) {
    super('Pond', { waveSpeed, omega, fade });
  }

  /** Starts a ring. */
  drip(position: VectorLike, strength = 1): void {
    call('drip', { pond: this, position, strength });
  }

  /** Advances a pond that is in no system. */
  advance(dt: number): void {
    call('advance/Pond', { pond: this, dt });
  }

  /** The height of the surface. */
  heightAt(place: VectorLike): number {
    return call('heightAt/Pond', { pond: this, place });
  }

  /** The heights over a grid of cells, row by row. */
  copyHeights(columns: number, rows: number, cellSize = 1): Float32Array {
    return call('copyHeights', { pond: this, columns, rows, cellSize });
  }
}
define(Pond, 'Pond');
