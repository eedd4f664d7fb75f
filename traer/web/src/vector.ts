// Vectors, as they are given and as they are seen.
import { checkedNumber, wrongType } from './errors.js';

/** Three numbers of your own, which belong to nothing in the engine. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** What is taken as a vector, such as `[1, 2]`, a `p5.Vector` or a `THREE.Vector3`. Without z, it is 0. */
export type VectorLike = { readonly x: number; readonly y: number; readonly z?: number } | ArrayLike<number>;

/** @internal */
export function plain([x, y, z = 0]: number[]): Vec3 {
  return { x, y, z };
}

/** @internal */
export function numbersOf(name: string, given: VectorLike): number[] {
  const isObject = typeof given === 'object' && given !== null;
  const all = !isObject ? [] : 'x' in given ? [given.x, given.y, given.z ?? 0] : Array.from(given);
  if (all.length === 2) all.push(0);
  if (all.length === 3 && all.every((each) => typeof each === 'number')) return all;
  throw wrongType('set', name, 'a vector: [x, y, z] or {x, y, z}, with or without z', given);
}

/** A vector inside a particle or a rule. It stays live: writing to it changes its owner. */
export abstract class Vector {
  /** The first number. */
  get x(): number {
    return this.read(0);
  }
  set x(value: number) {
    this.write(0, checkedNumber('set', 'x', value));
  }
  /** The second number. */
  get y(): number {
    return this.read(1);
  }
  set y(value: number) {
    this.write(1, checkedNumber('set', 'y', value));
  }
  /** The third number. */
  get z(): number {
    return this.read(2);
  }
  set z(value: number) {
    this.write(2, checkedNumber('set', 'z', value));
  }

  /** Sets all three, from numbers or from another vector. */
  set(x: number, y: number, z?: number): this;
  set(other: VectorLike): this;
  set(x: number | VectorLike, y?: number, z = 0): this {
    [this.x, this.y, this.z] = numbersOf('the value', typeof x === 'number' ? [x, y as number, z] : x);
    return this;
  }

  /** Adds numbers or another vector to it, as a force does to `particle.force`. */
  add(x: number, y: number, z?: number): this;
  add(other: VectorLike): this;
  add(x: number | VectorLike, y?: number, z = 0): this {
    const more = numbersOf('the value', typeof x === 'number' ? [x, y as number, z] : x);
    for (let axis = 0; axis < 3; ++axis) this.write(axis, this.read(axis) + more[axis]);
    return this;
  }

  /** Its numbers as they are now. */
  copy(): Vec3 {
    return { x: this.x, y: this.y, z: this.z };
  }

  /** The same, for `JSON.stringify`. */
  toJSON(): Vec3 {
    return this.copy();
  }

  /** Gives x, y and z, for `const [x, y] = particle.position`. */
  [Symbol.iterator](): Iterator<number> {
    return [this.x, this.y, this.z].values();
  }

  /** Such as "(1, 2.5, 0)". */
  toString(): string {
    return `(${this.x}, ${this.y}, ${this.z})`;
  }

  /** What Node's console shows. @internal */
  [Symbol.for('nodejs.util.inspect.custom')](): Vec3 {
    return this.copy();
  }

  /** @internal */
  protected abstract read(axis: number): number;
  /** @internal */
  protected abstract write(axis: number, value: number): void;
}
