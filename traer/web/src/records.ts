// Particles and links. Their numbers are read and written in the engine's memory, with no call.
import { call } from './call.js';
import { Cell } from './cell.js';
import { Kind } from './layout.js';
import { type Tuning, tuningOf } from './settings.js';
import type { ParticleSystem } from './system.js';
import { Vector, type VectorLike } from './vector.js';
import { cell } from './wire.js';

/** A particle or a link. It stays valid after it is removed, and there is one object for each, so `===` works. */
export abstract class Handle {
  /** @internal */
  readonly [cell]: Cell;

  /** @internal */
  constructor(system: ParticleSystem, address: number, kind: number) {
    this[cell] = new Cell(this, system, address, kind);
  }

  /** Whether it has been removed from its system. */
  isRemoved(): boolean {
    return this[cell].isRemoved();
  }
}

class ParticleVector extends Vector {
  constructor(
    private readonly owner: Cell,
    private readonly field: number,
  ) {
    super();
  }
  protected read(axis: number): number {
    return this.owner.real(this.field, axis);
  }
  protected write(axis: number, value: number): void {
    this.owner.setReal('it', value, this.field, axis);
  }
}

/** A point with a mass. `makeParticle` makes one. */
export class Particle extends Handle {
  /** @internal */
  constructor(system: ParticleSystem, address: number) {
    super(system, address, Kind.particle);
  }

  /** Where it is. */
  get position(): Vector {
    return new ParticleVector(this[cell], this[cell].layout.position);
  }
  set position(value: VectorLike) {
    this.position.set(value);
  }
  /** How far it goes in a unit of time. */
  get velocity(): Vector {
    return new ParticleVector(this[cell], this[cell].layout.velocity);
  }
  set velocity(value: VectorLike) {
    this.velocity.set(value);
  }
  /** The force on it. A custom force adds to this. */
  get force(): Vector {
    return new ParticleVector(this[cell], this[cell].layout.force);
  }
  set force(value: VectorLike) {
    this.force.set(value);
  }
  /** A free particle of mass 0 is held where it is, and reported. */
  get mass(): number {
    return this[cell].real(this[cell].layout.mass);
  }
  set mass(value: number) {
    this[cell].setReal('mass', value, this[cell].layout.mass);
  }
  /** Its size, for walls, collisions, the hand and floating. */
  get radius(): number {
    return this[cell].real(this[cell].layout.radius);
  }
  set radius(value: number) {
    this[cell].setReal('radius', value, this[cell].layout.radius);
  }
  /** A fixed particle does not move. */
  get fixed(): boolean {
    return this[cell].byte('fixed') !== 0;
  }
  set fixed(value: boolean) {
    this[cell].setByte('fixed', value ? 1 : 0);
  }
  /** A whole number of your own, such as a species, which is saved with it. */
  get tag(): number {
    return call<number>('tag/get', { particle: this });
  }
  set tag(value: number) {
    call('tag', { particle: this, value });
  }
  /** The collision layers that it is in, a bit for each of eight. */
  get layers(): number {
    return this[cell].byte('layers');
  }
  set layers(value: number) {
    this[cell].setByte('layers', value);
  }
  /** Two particles collide only if each is in a layer that the other has here. */
  get collidesWith(): number {
    return this[cell].byte('collidesWith');
  }
  set collidesWith(value: number) {
    this[cell].setByte('collidesWith', value);
  }
  /** A fixed particle that you move travels there through the next tick. This has it be there at once. */
  jump(): void {
    call('jump', { particle: this });
  }
}

/** What joins two particles. */
export abstract class Link extends Handle {
  /** The first particle that it was made with. */
  get a(): Particle {
    return this[cell].system.handles.find(Particle, this[cell].word('a'));
  }
  /** The second. */
  get b(): Particle {
    return this[cell].system.handles.find(Particle, this[cell].word('b'));
  }
  /** Whether it acts. */
  get on(): boolean {
    return this[cell].byte('on') !== 0;
  }
  set on(value: boolean) {
    this[cell].setByte('on', value ? 1 : 0);
  }
  /** Makes it act. */
  turnOn(): void {
    this.on = true;
  }
  /** Stops it from acting. */
  turnOff(): void {
    this.on = false;
  }
  /** The distance between its ends. */
  currentLength(): number {
    return call<number>('currentLength', { a: this.a, b: this.b });
  }
}

/** A damped spring. `makeSpring` makes one. */
export class Spring extends Link {
  /** @internal */
  constructor(system: ParticleSystem, address: number) {
    super(system, address, Kind.spring);
  }

  /** The force per unit of stretch. */
  get strength(): number {
    return this[cell].real(this[cell].layout.settings, 0);
  }
  set strength(value: number) {
    this[cell].setReal('strength', value, this[cell].layout.settings, 0);
  }
  /** The force per unit of speed along it. */
  get damping(): number {
    return this[cell].real(this[cell].layout.settings, 1);
  }
  set damping(value: number) {
    this[cell].setReal('damping', value, this[cell].layout.settings, 1);
  }
  /** The length at which it neither pulls nor pushes. */
  get restLength(): number {
    return this[cell].real(this[cell].layout.settings, 2);
  }
  set restLength(value: number) {
    this[cell].setReal('restLength', value, this[cell].layout.settings, 2);
  }
  /** Whether it catches on obstacles that could slip between its ends. A builder's links do. */
  get solid(): boolean {
    return this[cell].byte('solid') !== 0;
  }
  set solid(value: boolean) {
    this[cell].setByte('solid', value ? 1 : 0);
  }
  /** Sets its strength and damping for the masses that its ends have now. */
  tune(tuning: Tuning): void {
    call('tune', { spring: this, ...tuningOf('tune', tuning) });
  }
}

/** An inverse-square pull between two particles. `makeAttraction` makes one. */
export class Attraction extends Link {
  /** @internal */
  constructor(system: ParticleSystem, address: number) {
    super(system, address, Kind.attraction);
  }

  /** The force between unit masses a unit apart. A negative strength repels. */
  get strength(): number {
    return this[cell].real(this[cell].layout.settings, 0);
  }
  set strength(value: number) {
    this[cell].setReal('strength', value, this[cell].layout.settings, 0);
  }
  /** The square of the distance inside which the force fades. */
  get minimumDistanceSquared(): number {
    return this[cell].real(this[cell].layout.settings, 1);
  }
  set minimumDistanceSquared(value: number) {
    this[cell].setReal('minimumDistanceSquared', value, this[cell].layout.settings, 1);
  }
  /** Sets that distance. */
  setMinimumDistance(distance: number): void {
    call('setMinimumDistance', { attraction: this, distance });
  }
}

/** A rod or a rope. `makeRod` and `makeRope` make them. */
export class DistanceConstraint extends Link {
  /** @internal */
  constructor(system: ParticleSystem, address: number) {
    super(system, address, Kind.constraint);
  }

  /** The least distance that it allows. */
  get minimumLength(): number {
    return this[cell].real(this[cell].layout.settings, 0);
  }
  set minimumLength(value: number) {
    this[cell].setReal('minimumLength', value, this[cell].layout.settings, 0);
  }
  /** The most. */
  get maximumLength(): number {
    return this[cell].real(this[cell].layout.settings, 1);
  }
  set maximumLength(value: number) {
    this[cell].setReal('maximumLength', value, this[cell].layout.settings, 1);
  }
  /** Whether it catches on obstacles that could slip between its ends. A builder's links do. */
  get solid(): boolean {
    return this[cell].byte('solid') !== 0;
  }
  set solid(value: boolean) {
    this[cell].setByte('solid', value ? 1 : 0);
  }
}
