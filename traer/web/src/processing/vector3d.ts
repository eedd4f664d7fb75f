// The vector of the Processing dialect. It rounds to float after each operation, as Java does.
import { checkedNumber, wrongType } from '../errors.js';
import type { Vec3 } from '../vector.js';
import { javaText } from './java_text.js';

type Triple = [x: number, y: number, z: number];
type Operand = [other: Vector3D] | Triple;

const float = Math.fround;

function floatsOf(call: string, [first, y, z]: Operand): Triple {
  if (first instanceof Vector3D) return [first.x(), first.y(), first.z()];
  if (typeof first !== 'number') throw wrongType(call, 'the argument', 'a Vector3D or three numbers', first);
  return [float(first), float(checkedNumber(call, 'y', y as number)), float(checkedNumber(call, 'z', z as number))];
}

/** Three floats. A particle's are live: changing them changes the particle. */
export class Vector3D {
  /** @internal */
  private numbers: Vec3 = { x: 0, y: 0, z: 0 };

  /** Zeros, three numbers, or a copy of another vector. */
  constructor(...given: [] | Operand) {
    if (given.length !== 0) this.set(...given);
  }

  /** @internal */
  static viewing(numbers: Vec3): Vector3D {
    const vector = new Vector3D();
    vector.numbers = numbers;
    return vector;
  }

  /** The first number. */
  x(): number {
    return this.numbers.x;
  }
  /** The second number. */
  y(): number {
    return this.numbers.y;
  }
  /** The third number. */
  z(): number {
    return this.numbers.z;
  }
  /** Sets the first number. */
  setX(x: number): void {
    this.numbers.x = float(checkedNumber('setX', 'x', x));
  }
  /** Sets the second number. */
  setY(y: number): void {
    this.numbers.y = float(checkedNumber('setY', 'y', y));
  }
  /** Sets the third number. */
  setZ(z: number): void {
    this.numbers.z = float(checkedNumber('setZ', 'z', z));
  }
  /** Sets all three. */
  set(...given: Operand): void {
    [this.numbers.x, this.numbers.y, this.numbers.z] = floatsOf('set', given);
  }
  /** Sets all three to zero. */
  clear(): void {
    this.set(0, 0, 0);
  }
  /** A new vector with the same numbers. */
  copy(): Vector3D {
    return new Vector3D(this);
  }

  /** Adds, in place. */
  add(...given: Operand): void {
    const [x, y, z] = floatsOf('add', given);
    this.set(this.x() + x, this.y() + y, this.z() + z);
  }
  /** Subtracts, in place. */
  subtract(...given: Operand): void {
    const [x, y, z] = floatsOf('subtract', given);
    this.set(this.x() - x, this.y() - y, this.z() - z);
  }
  /** Scales in place, and returns this same vector. */
  multiplyBy(factor: number): this {
    const by = float(checkedNumber('multiplyBy', 'factor', factor));
    this.set(this.x() * by, this.y() * by, this.z() * by);
    return this;
  }

  /** The dot product. */
  dot(other: Vector3D): number {
    const [x, y, z] = floatsOf('dot', [other]);
    return float(float(float(this.x() * x) + float(this.y() * y)) + float(this.z() * z));
  }
  /** The cross product, as a new vector. The original has the wrong sign in y; this does not. */
  cross(other: Vector3D): Vector3D {
    const [x, y, z] = floatsOf('cross', [other]);
    return new Vector3D(
      float(this.y() * z) - float(this.z() * y),
      float(this.z() * x) - float(this.x() * z),
      float(this.x() * y) - float(this.y() * x),
    );
  }
  /** The length. */
  length(): number {
    return float(Math.sqrt(this.lengthSquared()));
  }
  /** The square of the length. */
  lengthSquared(): number {
    return this.dot(this);
  }
  /** The distance to a point. */
  distanceTo(...given: Operand): number {
    return this.minus(...given).length();
  }
  /** The square of the distance to a point. */
  distanceSquaredTo(other: Vector3D): number {
    return this.minus(other).lengthSquared();
  }
  /** Whether all three numbers are zero. */
  isZero(): boolean {
    return this.x() === 0 && this.y() === 0 && this.z() === 0;
  }
  /** Such as "(1.0, 2.5, 0.0)". */
  toString(): string {
    return `(${[this.x(), this.y(), this.z()].map(javaText).join(', ')})`;
  }

  /** The sum, as a new vector. From 2.x. */
  plus(...given: Operand): Vector3D {
    const sum = this.copy();
    sum.add(...given);
    return sum;
  }
  /** The difference, as a new vector. From 2.x. */
  minus(...given: Operand): Vector3D {
    const difference = this.copy();
    difference.subtract(...given);
    return difference;
  }
  /** The product, as a new vector. From 2.x. */
  times(factor: number): Vector3D {
    return this.copy().multiplyBy(factor);
  }
  /** The quotient, as a new vector. From 2.x. */
  over(divisor: number): Vector3D {
    const by = float(checkedNumber('over', 'divisor', divisor));
    return new Vector3D(this.x() / by, this.y() / by, this.z() / by);
  }
  /** A new vector of length 1 in this direction, or of zeros if there is none. From 2.x. */
  unit(): Vector3D {
    return this.length() === 0 ? new Vector3D() : this.over(this.length());
  }
}
