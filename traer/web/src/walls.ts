// The methods of obstacles and collisions.
import * as builtIn from './built_ins.js';
import { call } from './call.js';
import type { GroupLike } from './group.js';
import { define } from './native.js';
import { Particle } from './records.js';
import type { Surface } from './settings.js';
import { type FlatPoints, type Points, Shape } from './shapes.js';

const listOf = (given: Particle | readonly Particle[]) => (given instanceof Particle ? [given] : given);

/** A line through points in the xy plane: a cup, a funnel or a hill. */
export class PolylineObstacle extends builtIn.PolylineObstacle {
  /** Gives each vertex a new place, in the order that it was made with. A wrong count or a NaN throws, and changes nothing. */
  setVertices(vertices: FlatPoints): void {
    call('setVertices', { obstacle: this, vertices });
  }
  /** Has particles keep the places that they have now beside it. With no `slack` that fixes them, and otherwise they may stray so far. */
  pin(particles: Particle | readonly Particle[], slack = 0): void {
    call('pin', { obstacle: this, particles: listOf(particles), slack });
  }
  /** Frees those that are pinned to it. */
  unpin(particles: Particle | readonly Particle[]): void {
    call('unpin', { obstacle: this, particles: listOf(particles) });
  }
  /** Has the next tick find it in its new place and shape, without having travelled there. */
  jump(): void {
    call('jump', { obstacle: this });
  }
}
define(PolylineObstacle, 'PolylineObstacle');

/** A surface of triangles. It need not be closed, and its triangles may face either way. */
export class MeshObstacle extends builtIn.MeshObstacle {
  /** Gives each vertex a new place, in the order that it was made with. A wrong count or a NaN throws, and changes nothing. */
  setVertices(vertices: Points): void {
    call('setVertices', { obstacle: this, vertices });
  }
  /** Has particles keep the places that they have now beside it. With no `slack` that fixes them, and otherwise they may stray so far. */
  pin(particles: Particle | readonly Particle[], slack = 0): void {
    call('pin', { obstacle: this, particles: listOf(particles), slack });
  }
  /** Frees those that are pinned to it. */
  unpin(particles: Particle | readonly Particle[]): void {
    call('unpin', { obstacle: this, particles: listOf(particles) });
  }
  /** Has the next tick find it in its new place and shape, without having travelled there. */
  jump(): void {
    call('jump', { obstacle: this });
  }
}
define(MeshObstacle, 'MeshObstacle');

/** Keeps shapes from passing through themselves and each other, and particles from passing through them. */
export class ShapeCollisions extends builtIn.ShapeCollisions {
  /** A shape that comes first is made solid. */
  constructor(...given: [surface?: Surface, group?: GroupLike] | [shape: Shape, surface?: Surface, group?: GroupLike]) {
    const [surface, group] = (given[0] instanceof Shape ? given.slice(1) : given) as [Surface?, GroupLike?];
    super(surface, group);
    if (given[0] instanceof Shape) this.add(given[0]);
  }

  /** Makes a shape solid. */
  add(shape: Shape): this {
    call('add/ShapeCollisions', { collisions: this, shape });
    return this;
  }
}
define(ShapeCollisions, 'ShapeCollisions');
