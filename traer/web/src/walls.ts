// The methods of obstacles and collisions.
import * as builtIn from './built_ins.js';
import { call } from './call.js';
import type { GroupLike } from './group.js';
import { define } from './native.js';
import type { Surface } from './settings.js';
import { Shape } from './shapes.js';

/** A line through points in the xy plane: a cup, a funnel or a hill. */
export class PolylineObstacle extends builtIn.PolylineObstacle {
  /** Has its last move be a jump, which sweeps nothing along. */
  jump(): void {
    call('jump', { obstacle: this });
  }
}
define(PolylineObstacle, 'PolylineObstacle');

/** A surface of triangles. It need not be closed, and its triangles may face either way. */
export class MeshObstacle extends builtIn.MeshObstacle {
  /** Has its last move be a jump, which sweeps nothing along. */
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
