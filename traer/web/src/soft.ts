// Soft matter: what keeps a shape, and liquid.
import { call } from './call.js';
import type { Group, GroupLike } from './group.js';
import { define, Rule } from './native.js';
import type { Particle } from './records.js';
import { type Tuning, tuningOf } from './settings.js';
import type { Shape } from './shapes.js';
import type { ParticleSystem } from './system.js';
import { plain, type Vec3, type Vector } from './vector.js';

/** Keeps a row of particles as curved as it is now. */
export class Bending extends Rule {
  /** The force per unit of distance out of line. */
  declare strength: number;

  constructor(row: readonly Particle[], strength: number, closed = false) {
    super('Bending', { row, strength, closed });
  }
}
define(Bending, 'Bending');

/** Keeps the area that a loop of particles encloses in the xy plane. */
export class Pressure extends Rule {
  /** The force per unit of outline, for each whole share of the area that is missing. */
  declare strength: number;
  /** The area to keep, as a multiple of the area at the start. */
  declare inflation: number;

  constructor(loop: readonly Particle[], strength: number, inflation = 1) {
    super('Pressure', { loop, strength, inflation });
  }
}
define(Pressure, 'Pressure');

/** Keeps each particle of a shape no further from its two nearest pins than it now is along the shape. */
export class Tethers extends Rule {
  /** The stretch that they allow, as a share of their lengths. */
  declare slack: number;

  constructor(shape: Shape, slack = 0) {
    super('Tethers', { shape, slack });
  }
}
define(Tethers, 'Tethers');

/** Keeps the angle across each edge between two triangles of a shape as it is now. */
export class MeshBending extends Rule {
  /** The moment per unit of width and of curvature, however fine the mesh. */
  declare strength: number;

  constructor(shape: Shape, strength: number) {
    super('MeshBending', { shape, strength });
  }
}
define(MeshBending, 'MeshBending');

/** Keeps the volume that a closed mesh encloses. */
export class MeshPressure extends Rule {
  /** The force per unit of area, for each whole share of the volume that is missing. With none it is rigid. */
  declare strength: number | undefined;
  /** The volume to keep, as a multiple of the volume at the start. */
  declare inflation: number;

  constructor(shape: Shape, strength?: number, inflation = 1) {
    super('MeshPressure', { shape, strength, inflation });
  }

  /** Whether a triangle has been torn, which lets the air out. */
  hasBurst(): boolean {
    return this.box.isEmptied || call('hasBurst', { pressure: this });
  }
}
define(MeshPressure, 'MeshPressure');

/** Draws particles to the shape that they have now, wherever that has since moved and turned. */
export class ShapeMatching extends Rule {
  /** How it wobbles. With none it is as rigid as the substeps allow. */
  declare tuning: Readonly<Tuning> | undefined;

  constructor(body: Shape | readonly Particle[], tuning?: Tuning) {
    super('ShapeMatching', { body, ...tuningOf('ShapeMatching', tuning) });
  }
}
define(ShapeMatching, 'ShapeMatching');

/** Keeps a row of particles as curved as it is now, and to the same side: hair, grass or a stem. */
export class Strand extends Rule {
  /** How it would sway if it were straight, rooted and weightless. With none it is stiff. */
  declare tuning: Readonly<Tuning> | undefined;
  /** The way that it leaves its root, or 0 to let it swing there. */
  declare direction: Vector;

  constructor(row: Shape | readonly Particle[], tuning?: Tuning) {
    super('Strand', { row, ...tuningOf('Strand', tuning) });
  }
}
define(Strand, 'Strand');

/** Makes particles flow as a liquid. */
export class Liquid extends Rule {
  /** How far apart its particles are at rest. */
  declare spacing: number;
  /** How thick it is. */
  declare viscosity: number;
  /** How strongly it draws into drops. */
  declare surfaceTension: number;
  /** Its particles. */
  declare group: Group;

  constructor(spacing: number, group?: GroupLike) {
    super('Liquid', { spacing, group });
  }

  /** The loops around it in the xy plane, to draw. */
  outlines(physics: ParticleSystem): Vec3[][] {
    return call<number[][][]>('outlines', { liquid: this, physics }).map((loop) => loop.map(plain));
  }
}
define(Liquid, 'Liquid');
