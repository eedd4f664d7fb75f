// Rigid bodies, and hinges between them.
import * as builtIn from './built_ins.js';
import { type Arguments, call } from './call.js';
import { notByNew } from './errors.js';
import { protectMethods } from './members.js';
import { define, Native } from './native.js';
import { type Surface, surfaceOf } from './settings.js';
import { cornersOf, type FlatPoints, type Indices, type Points, Shape } from './shapes.js';
import type { ParticleSystem } from './system.js';
import { type Quaternion, type Vector, type VectorLike, vectorOf } from './vector.js';

/** A solid shape, at the place where a body is to be made. */
export class Form extends Native {
  private constructor(kind: string, given: Arguments) {
    if (given === undefined) throw notByNew('Form', 'Form.box, Form.disc or Form.outlines');
    super(`Form/${kind}`, given);
  }

  /** An upright box. With no depth it is flat, for 2D. */
  static box(centre: VectorLike, size: VectorLike): Form {
    return new Form('box', { centre, size });
  }
  /** A flat one that rolls. */
  static disc(centre: VectorLike, radius: number): Form {
    return new Form('disc', { centre, radius });
  }
  /** The same in 3D. */
  static ball(centre: VectorLike, radius: number): Form {
    return new Form('ball', { centre, radius });
  }
  /** What some loops in the xy plane enclose. It may be concave, and have holes. */
  static outlines(loops: readonly FlatPoints[]): Form {
    return new Form('outlines', { loops });
  }
  /** A model, which up to 32 convex parts stand in for. */
  static model(vertices: Points, indices?: Indices): Form {
    return new Form('model', { vertices, indices: cornersOf('Form', vertices, indices) });
  }

  /** Both as one. They may overlap, or lie apart. */
  plus(other: Form): Form {
    return new Form('plus', { form: this, other });
  }
}

/** A particle at each corner, and a last one in the middle. Forces, springs and the hand act on it through them. */
export class RigidBody extends Shape {
  /** Where its centre of mass is. */
  position(): Vector {
    return vectorOf(call('position/RigidBody', { body: this }));
  }
  /** How far it has turned about z since it was made, from −π to π. */
  angle(): number {
    return call('angle/RigidBody', { body: this });
  }
  /** How it has turned since it was made. */
  orientation(): Quaternion {
    const [x, y, z, w] = call<number[]>('orientation', { body: this });
    return { x, y, z, w };
  }
  /** That of its centre of mass. */
  velocity(): Vector {
    return vectorOf(call('velocity/RigidBody', { body: this }));
  }
  /** Its axis, times how fast it turns about that in radians. A flat one has only z. */
  spin(): Vector {
    return vectorOf(call('spin', { body: this }));
  }
  /** At first it is 1 for each square or cube of side 10. */
  mass(): number {
    return call('mass/RigidBody', { body: this });
  }
  /** Its mass over its area, or in 3D over its volume. */
  density(): number {
    return call('density', { body: this });
  }
  /** Where a point of it is now, given where that was when it was made. */
  placeOf(point: VectorLike): Vector {
    return vectorOf(call('placeOf', { body: this, point }));
  }
  /** Where it is and how it moves, for `JSON.stringify`. */
  override toJSON(): Record<string, unknown> {
    const names = ['position', 'angle', 'orientation', 'velocity', 'spin', 'mass'] as const;
    return this.particles.at(-1)?.isRemoved() === false
      ? Object.fromEntries(names.map((name) => [name, this[name]()]))
      : {};
  }

  /** Moves it there. */
  setPosition(position: VectorLike): void {
    call('setPosition/RigidBody', { body: this, position });
  }
  /** Turns it to that angle about z. */
  setAngle(angle: number): void {
    call('setAngle', { body: this, angle });
  }
  /** Turns it that way. */
  setOrientation(turn: Readonly<Quaternion>): void {
    call('setOrientation', { body: this, x: turn?.x, y: turn?.y, z: turn?.z, w: turn?.w });
  }
  /** Sets that of its centre of mass. */
  setVelocity(velocity: VectorLike): void {
    call('setVelocity/RigidBody', { body: this, velocity });
  }
  /** Sets how it turns. */
  setSpin(spin: VectorLike): void {
    call('setSpin', { body: this, spin });
  }
  /** Makes all its particles heavier or lighter alike. */
  setMass(mass: number): void {
    call('setMass/RigidBody', { body: this, mass });
  }
  /** Sets its mass by its area, or in 3D by its volume. It floats in a liquid that is denser. */
  setDensity(density: number): void {
    call('setDensity', { body: this, density });
  }
  /** Fixes or frees all its particles. One that is fixed travels to where you put it. */
  setFixed(isFixed: boolean): void {
    call('setFixed', { body: this, isFixed });
  }
}

protectMethods(RigidBody, ['position', 'angle', 'orientation', 'velocity', 'spin', 'mass', 'density']);

/** Makes a rigid body, which meets walls and other solids with no rule to add. Its friction is 0.5 by default. */
export function makeRigid(physics: ParticleSystem, form: Form, surface?: Surface): RigidBody {
  return new RigidBody(physics, 'makeRigid', { form, ...surfaceOf('makeRigid', surface) });
}

/** Lets a rigid body turn about an axis that is fixed in another, or in the world. */
export class Hinge extends builtIn.Hinge {
  /** Hinges `b` to `a`, at a place and about an axis as they are now. The axis is z by default. */
  constructor(a: RigidBody, b: RigidBody, pivot: VectorLike, axis?: VectorLike);
  /** Hinges a body to the world. */
  constructor(body: RigidBody, pivot: VectorLike, axis?: VectorLike);
  constructor(a: RigidBody, b: RigidBody | VectorLike, third?: VectorLike, fourth?: VectorLike) {
    const z = [0, 0, 1];
    const joinsTwo = b instanceof Shape;
    super(
      joinsTwo ? 'Hinge' : 'Hinge/world',
      joinsTwo ? { a, b, pivot: third, axis: fourth ?? z } : { body: a, pivot: b, axis: third ?? z },
    );
  }

  /** How far the second body has turned against the first, from −π to π. */
  angle(physics: ParticleSystem): number {
    return call('angle/Hinge', { hinge: this, physics });
  }
}
define(Hinge, 'Hinge');
