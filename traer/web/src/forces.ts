// Pairs of particles that are near each other.
import * as builtIn from './built_ins.js';
import { call } from './call.js';
import { during, runningSystem } from './custom.js';
import { checkedNumber } from './errors.js';
import type { GroupLike } from './group.js';
import { define } from './native.js';
import { Particle } from './records.js';
import { Script } from './scripts.js';
import type { ParticleSystem } from './system.js';
import { plain, type Vec3 } from './vector.js';

/** How hard each of a pair is pulled to the other. A negative number pushes. */
export type PairLaw = (distance: number) => number;
/** How hard `self` is pulled to `other`, which need not be the same the other way round. */
export type OneSidedLaw = (self: Particle, other: Particle, distance: number) => number;

/** A force between all pairs within a radius, by a law of your own. */
export class PairForce extends builtIn.PairForce {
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
export class Neighbours extends builtIn.Neighbours {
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
