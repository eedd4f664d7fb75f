// Particles and links. Their numbers are read and written in the engine's memory, with no call.
import { call } from './call.js';
import { heap } from './engine.js';
import { checkedNumber, wrongType } from './errors.js';
import { type Tuning, tuningOf } from './settings.js';
import type { ParticleSystem } from './system.js';
import { Vector, type VectorLike } from './vector.js';

function layoutOf(precision: string) {
  const [
    references,
    slot,
    position,
    velocity,
    force,
    mass,
    radius,
    tag,
    fixed,
    layers,
    collidesWith,
    a,
    b,
    settings,
    on,
  ] = call<Uint32Array>(`layout/${precision}`);
  return {
    references,
    slot,
    position,
    velocity,
    force,
    mass,
    radius,
    tag,
    fixed,
    layers,
    collidesWith,
    a,
    b,
    settings,
    on,
  };
}

/** Where each field is in a record, in bytes, by precision. */
const layouts = [layoutOf('double'), layoutOf('float')] as const;
const removedSlot = 0xffffffff;

/** A particle or a link. It stays valid after it is removed, and there is one object for each, so `===` works. */
export abstract class Handle {
  /** Its kind, and 4 more in float. @internal */
  readonly code: number;
  /** @internal */
  readonly layout: (typeof layouts)[0];

  /** @internal */
  constructor(
    /** @internal */ readonly system: ParticleSystem,
    /** @internal */ readonly address: number,
    kind: number,
  ) {
    this.code = kind + 4 * system.precision;
    this.layout = layouts[system.precision];
    heap.words[(address + this.layout.references) >>> 2]++;
  }

  /** Whether it has been removed from its system. */
  isRemoved(): boolean {
    return heap.words[(this.address + this.layout.slot) >>> 2] === removedSlot;
  }

  /** The number at a field, or some places after it. @internal */
  real(field: number, place = 0): number {
    const precision = this.code >>> 2;
    return heap.reals[precision === 0 ? 0 : 1][((this.address + field) >>> (3 - precision)) + place];
  }

  /** @internal */
  setReal(name: string, value: number, field: number, place = 0): void {
    const precision = this.code >>> 2;
    const index = ((this.address + field) >>> (3 - precision)) + place;
    heap.reals[precision === 0 ? 0 : 1][index] = checkedNumber('set', name, value);
  }

  /** @internal */
  setByte(name: string, value: number, field: number): void {
    if (value !== (value & 0xff)) throw wrongType('set', name, 'a whole number from 0 to 255', value);
    heap.bytes[this.address + field] = value;
  }
}

class ParticleVector extends Vector {
  constructor(
    private readonly particle: Particle,
    private readonly field: number,
  ) {
    super();
  }
  protected read(axis: number): number {
    return this.particle.real(this.field, axis);
  }
  protected write(axis: number, value: number): void {
    this.particle.setReal('it', value, this.field, axis);
  }
}

/** A point with a mass. `makeParticle` makes one. */
export class Particle extends Handle {
  /** @internal */
  constructor(system: ParticleSystem, address: number) {
    super(system, address, 0);
  }

  /** Where it is. */
  get position(): Vector {
    return new ParticleVector(this, this.layout.position);
  }
  set position(value: VectorLike) {
    this.position.set(value);
  }
  /** How far it goes in a unit of time. */
  get velocity(): Vector {
    return new ParticleVector(this, this.layout.velocity);
  }
  set velocity(value: VectorLike) {
    this.velocity.set(value);
  }
  /** The force on it. A custom force adds to this. */
  get force(): Vector {
    return new ParticleVector(this, this.layout.force);
  }
  set force(value: VectorLike) {
    this.force.set(value);
  }
  /** A free particle of mass 0 is held where it is, and reported. */
  get mass(): number {
    return this.real(this.layout.mass);
  }
  set mass(value: number) {
    this.setReal('mass', value, this.layout.mass);
  }
  /** Its size, for walls, collisions, the hand and floating. */
  get radius(): number {
    return this.real(this.layout.radius);
  }
  set radius(value: number) {
    this.setReal('radius', value, this.layout.radius);
  }
  /** A fixed particle does not move. */
  get fixed(): boolean {
    return heap.bytes[this.address + this.layout.fixed] !== 0;
  }
  set fixed(value: boolean) {
    heap.bytes[this.address + this.layout.fixed] = value ? 1 : 0;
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
    return heap.bytes[this.address + this.layout.layers];
  }
  set layers(value: number) {
    this.setByte('layers', value, this.layout.layers);
  }
  /** Two particles collide only if each is in a layer that the other has here. */
  get collidesWith(): number {
    return heap.bytes[this.address + this.layout.collidesWith];
  }
  set collidesWith(value: number) {
    this.setByte('collidesWith', value, this.layout.collidesWith);
  }
}

/** What joins two particles. */
export abstract class Link extends Handle {
  /** The first particle that it was made with. */
  get a(): Particle {
    return this.system.handles.find(Particle, heap.words[(this.address + this.layout.a) >>> 2]);
  }
  /** The second. */
  get b(): Particle {
    return this.system.handles.find(Particle, heap.words[(this.address + this.layout.b) >>> 2]);
  }
  /** Whether it acts. */
  get on(): boolean {
    return heap.bytes[this.address + this.layout.on] !== 0;
  }
  set on(value: boolean) {
    heap.bytes[this.address + this.layout.on] = value ? 1 : 0;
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
    super(system, address, 1);
  }

  /** The force per unit of stretch. */
  get strength(): number {
    return this.real(this.layout.settings, 0);
  }
  set strength(value: number) {
    this.setReal('strength', value, this.layout.settings, 0);
  }
  /** The force per unit of speed along it. */
  get damping(): number {
    return this.real(this.layout.settings, 1);
  }
  set damping(value: number) {
    this.setReal('damping', value, this.layout.settings, 1);
  }
  /** The length at which it neither pulls nor pushes. */
  get restLength(): number {
    return this.real(this.layout.settings, 2);
  }
  set restLength(value: number) {
    this.setReal('restLength', value, this.layout.settings, 2);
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
    super(system, address, 2);
  }

  /** The force between unit masses a unit apart. A negative strength repels. */
  get strength(): number {
    return this.real(this.layout.settings, 0);
  }
  set strength(value: number) {
    this.setReal('strength', value, this.layout.settings, 0);
  }
  /** The square of the distance inside which the force fades. */
  get minimumDistanceSquared(): number {
    return this.real(this.layout.settings, 1);
  }
  set minimumDistanceSquared(value: number) {
    this.setReal('minimumDistanceSquared', value, this.layout.settings, 1);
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
    super(system, address, 3);
  }

  /** The least distance that it allows. */
  get minimumLength(): number {
    return this.real(this.layout.settings, 0);
  }
  set minimumLength(value: number) {
    this.setReal('minimumLength', value, this.layout.settings, 0);
  }
  /** The most. */
  get maximumLength(): number {
    return this.real(this.layout.settings, 1);
  }
  set maximumLength(value: number) {
    this.setReal('maximumLength', value, this.layout.settings, 1);
  }
}
