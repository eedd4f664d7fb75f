// Walls, obstacles and collisions.
import { call } from './call.js';
import type { Group, GroupLike } from './group.js';
import { define, Rule } from './native.js';
import { type Surface, surfaceOf } from './settings.js';
import { type FlatPoints, type Points, Shape } from './shapes.js';
import type { Vector, VectorLike } from './vector.js';

/** Walls that particles bounce off. A box with no depth leaves z free, for 2D. */
export class Bounds extends Rule {
  /** The corner with the least coordinates. */
  declare low: Vector;
  /** The opposite corner. */
  declare high: Vector;
  /** How it feels. */
  declare surface: Required<Surface>;
  /** Whom it acts on. */
  declare group: Group;

  constructor(low: VectorLike, high: VectorLike, surface?: Surface, group?: GroupLike) {
    super('Bounds', { low, high, ...surfaceOf('Bounds', surface), group });
  }
}
define(Bounds, 'Bounds');

/** A box that particles leave on one side and enter on the other. */
export class Wrap extends Rule {
  /** The corner with the least coordinates. */
  declare low: Vector;
  /** The opposite corner. */
  declare high: Vector;
  /** Whom it acts on. */
  declare group: Group;

  constructor(low: VectorLike, high: VectorLike, group?: GroupLike) {
    super('Wrap', { low, high, group });
  }
}
define(Wrap, 'Wrap');

/** Everything behind a plane: a floor, a wall or a slope. */
export class Plane extends Rule {
  /** A point on it. */
  declare position: Vector;
  /** Points to the free side, as a unit vector. */
  declare normal: Vector;
  /** How fast its surface moves, as a belt does. */
  declare velocity: Vector;
  /** How it feels. */
  declare surface: Required<Surface>;
  /** Whom it acts on. */
  declare group: Group;

  constructor(position: VectorLike, normal: VectorLike, surface?: Surface, group?: GroupLike) {
    super('Plane', { position, normal, ...surfaceOf('Plane', surface), group });
  }
}
define(Plane, 'Plane');

/** A ball, or in 2D a disc. */
export class Sphere extends Rule {
  /** Its centre. */
  declare position: Vector;
  /** Its radius. */
  declare radius: number;
  /** How fast its surface moves, as a belt does. */
  declare velocity: Vector;
  /** How it feels. */
  declare surface: Required<Surface>;
  /** Whom it acts on. */
  declare group: Group;

  constructor(position: VectorLike, radius: number, surface?: Surface, group?: GroupLike) {
    super('Sphere', { position, radius, ...surfaceOf('Sphere', surface), group });
  }
}
define(Sphere, 'Sphere');

/** A solid, upright box. One with no depth reaches for ever along z, for 2D. */
export class Box extends Rule {
  /** The corner with the least coordinates. */
  declare low: Vector;
  /** The opposite corner. */
  declare high: Vector;
  /** How fast its surface moves, as a belt does. */
  declare velocity: Vector;
  /** How it feels. */
  declare surface: Required<Surface>;
  /** Whom it acts on. */
  declare group: Group;

  constructor(low: VectorLike, high: VectorLike, surface?: Surface, group?: GroupLike) {
    super('Box', { low, high, ...surfaceOf('Box', surface), group });
  }
}
define(Box, 'Box');

/** A bar with round ends. */
export class Capsule extends Rule {
  /** The centre of one end. */
  declare a: Vector;
  /** The centre of the other. */
  declare b: Vector;
  /** Half its thickness. */
  declare radius: number;
  /** How fast its surface moves, as a belt does. */
  declare velocity: Vector;
  /** How it feels. */
  declare surface: Required<Surface>;
  /** Whom it acts on. */
  declare group: Group;

  constructor(a: VectorLike, b: VectorLike, radius: number, surface?: Surface, group?: GroupLike) {
    super('Capsule', { a, b, radius, ...surfaceOf('Capsule', surface), group });
  }
}
define(Capsule, 'Capsule');

/** A line through points in the xy plane: a cup, a funnel or a hill. */
export class PolylineObstacle extends Rule {
  /** Where the origin of its points is. */
  declare position: Vector;
  /** How far it is turned about that, in radians. */
  declare angle: number;
  /** How thick it is. */
  declare thickness: number;
  /** How it feels. */
  declare surface: Required<Surface>;
  /** Whom it acts on. */
  declare group: Group;

  constructor(points: FlatPoints, surface?: Surface, group?: GroupLike) {
    super('PolylineObstacle', { points, ...surfaceOf('PolylineObstacle', surface), group });
  }

  /** Has its last move be a jump, which sweeps nothing along. */
  jump(): void {
    call('jump', { obstacle: this });
  }
}
define(PolylineObstacle, 'PolylineObstacle');

/** A surface of triangles. It need not be closed, and its triangles may face either way. */
export class MeshObstacle extends Rule {
  /** Where the origin of its vertices is. */
  declare position: Vector;
  /** How far it is turned about that, in radians. */
  declare angle: number;
  /** What `angle` turns it about. */
  declare axis: Vector;
  /** How thick it is. */
  declare thickness: number;
  /** How it feels. */
  declare surface: Required<Surface>;
  /** Whom it acts on. */
  declare group: Group;

  constructor(vertices: Points, indices: ArrayLike<number>, surface?: Surface, group?: GroupLike) {
    super('MeshObstacle', {
      vertices,
      indices: Array.from(indices ?? []),
      ...surfaceOf('MeshObstacle', surface),
      group,
    });
  }

  /** Has its last move be a jump, which sweeps nothing along. */
  jump(): void {
    call('jump', { obstacle: this });
  }
}
define(MeshObstacle, 'MeshObstacle');

/** Keeps particles at least their radii apart. */
export class Collisions extends Rule {
  /** How they feel to each other. */
  declare surface: Required<Surface>;
  /** Whom it acts on. */
  declare group: Group;

  constructor(surface?: Surface, group?: GroupLike) {
    super('Collisions', { ...surfaceOf('Collisions', surface), group });
  }
}
define(Collisions, 'Collisions');

/** Keeps shapes from passing through themselves and each other, and particles from passing through them. */
export class ShapeCollisions extends Rule {
  /** How they feel. */
  declare surface: Required<Surface>;
  /** The loose particles that meet the shapes. */
  declare group: Group;

  /** A shape that comes first is made solid. */
  constructor(...given: [surface?: Surface, group?: GroupLike] | [shape: Shape, surface?: Surface, group?: GroupLike]) {
    const [surface, group] = (given[0] instanceof Shape ? given.slice(1) : given) as [Surface?, GroupLike?];
    super('ShapeCollisions', { ...surfaceOf('ShapeCollisions', surface), group });
    if (given[0] instanceof Shape) this.add(given[0]);
  }

  /** Makes a shape solid. */
  add(shape: Shape): this {
    call('add/ShapeCollisions', { collisions: this, shape });
    return this;
  }
}
define(ShapeCollisions, 'ShapeCollisions');
