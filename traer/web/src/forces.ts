// Forces that act at a distance.
import { call } from './call.js';
import { during, runningSystem } from './custom.js';
import { checkedNumber } from './errors.js';
import type { Group, GroupLike } from './group.js';
import { define, Force, Native } from './native.js';
import { Particle } from './records.js';
import { Script } from './scripts.js';
import type { Shape } from './shapes.js';
import type { ParticleSystem } from './system.js';
import { plain, type Vec3, type Vector, type VectorLike } from './vector.js';

/** Acts as an attraction from a fixed particle of mass 1 to each particle would. */
export class Attractor extends Force {
  /** Where it is. */
  declare position: Vector;
  /** The acceleration a unit away. A negative strength repels. */
  declare strength: number;
  /** Inside this distance the pull fades linearly to zero. */
  declare minimumDistance: number;
  /** Whom it acts on. */
  declare group: Group;

  constructor(position: VectorLike, strength: number, minimumDistance: number, group?: GroupLike) {
    super('Attractor', { position, strength, minimumDistance, group });
  }
}
define(Attractor, 'Attractor');

/** Acts as an attraction between every pair would. */
export class ManyBody extends Force {
  /** The force between unit masses a unit apart. A negative strength repels. */
  declare strength: number;
  /** Inside this distance the force fades linearly to zero. */
  declare minimumDistance: number;
  /** 0 sums every pair exactly. Above 0 (Barnes–Hut), distant clumps count as one body: try 0.7. */
  declare theta: number;
  /** Whom it acts on. */
  declare group: Group;

  constructor(strength: number, minimumDistance: number, theta = 0, group?: GroupLike) {
    super('ManyBody', { strength, minimumDistance, theta, group });
  }
}
define(ManyBody, 'ManyBody');

/** Pushes particles around an axis: not at all on it, most at `radius`, and as 1/distance beyond. */
export class Vortex extends Force {
  /** A point on the axis. */
  declare position: Vector;
  /** The acceleration at `radius`. With +y down, a positive one turns clockwise. */
  declare strength: number;
  /** The distance at which it is strongest. */
  declare radius: number;
  /** The direction of the axis, as a unit vector. */
  declare axis: Vector;
  /** Whom it acts on. */
  declare group: Group;

  constructor(position: VectorLike, strength: number, radius: number, group?: GroupLike) {
    super('Vortex', { position, strength, radius, group });
  }
}
define(Vortex, 'Vortex');

/** A smooth, changing field of accelerations with no sources or sinks (curl noise). */
export class NoiseFlow extends Force {
  /** The typical acceleration. */
  declare strength: number;
  /** The typical size of a swirl. */
  declare swirlSize: number;
  /** How many times the pattern renews itself in a unit of time. */
  declare change: number;
  /** Whether it stays in the xy plane. */
  declare flat: boolean;
  /** Another seed gives another pattern. */
  declare seed: number;
  /** Whom it acts on. */
  declare group: Group;

  constructor(strength: number, swirlSize: number, change = 0, group?: GroupLike) {
    super('NoiseFlow', { strength, swirlSize, change, group });
  }
}
define(NoiseFlow, 'NoiseFlow');

/** Pushes each whole triangle of a shape along its normal, or each link of a row of particles. */
export class Wind extends Force {
  /** The velocity of the air. */
  declare velocity: Vector;
  /** The force per unit of area and of speed. */
  declare strength: number;
  /** The typical speed of the gusts that the air carries along. */
  declare gusts: number;
  /** The typical size of a gust. */
  declare gustSize: number;

  constructor(on: Shape | readonly Particle[], velocity: VectorLike, strength: number) {
    super('Wind', { on, velocity, strength });
  }
}
define(Wind, 'Wind');

/** How hard each of a pair is pulled to the other. A negative number pushes. */
export type PairLaw = (distance: number) => number;
/** How hard `self` is pulled to `other`, which need not be the same the other way round. */
export type OneSidedLaw = (self: Particle, other: Particle, distance: number) => number;

/** A force between all pairs within a radius, by a law of your own. */
export class PairForce extends Force {
  /** How far it reaches. */
  declare radius: number;
  /** Whom it acts on. */
  declare group: Group;
  /** @internal */
  readonly script: Script;

  /** The two kinds of law are told apart by how many parameters they have. TypeScript needs the second's annotated. */
  constructor(radius: number, law: PairLaw, group?: GroupLike);
  constructor(radius: number, law: OneSidedLaw, group?: GroupLike);
  constructor(radius: number, law: PairLaw | OneSidedLaw, group?: GroupLike) {
    const isOneSided = law?.length > 1;
    const onOne = (self: number, other: number, distance: number) => {
      const { handles } = runningSystem();
      return (law as OneSidedLaw)(handles.find(Particle, self), handles.find(Particle, other), distance);
    };
    const pull = (isOneSided ? onOne : law) as (...values: number[]) => number;
    const script = new Script('PairForce', law, (...values) =>
      checkedNumber('PairForce', 'what the law returns', pull(...values)),
    );
    super(isOneSided ? 'PairForce/onOne' : 'PairForce', { radius, law: script.id, group });
    this.script = script;
  }
}
define(PairForce, 'PairForce');

/** Finds the pairs that are at most a radius apart. Keep one from frame to frame. */
export class Neighbours extends Native {
  /** How far apart a pair may be. */
  declare radius: number;
  /** Whom it looks among. */
  declare group: Group;

  constructor(radius: number, group?: GroupLike) {
    super('Neighbours', { radius, group });
  }

  /** Calls `visit` once for each pair, with the offset from the first to the second. */
  forEachPair(physics: ParticleSystem, visit: (a: Particle, b: Particle, offset: Vec3) => void): void {
    const find = (address: number) => physics.handles.find(Particle, address);
    const script = new Script('forEachPair', visit, (a: number, b: number, offset: number[]) =>
      visit(find(a), find(b), plain(offset)),
    );
    during(physics, () => call('forEachPair', { neighbours: this, physics, visit: script.id }));
  }
}
define(Neighbours, 'Neighbours');
