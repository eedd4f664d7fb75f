// The ways to advance a system.
import { define, Native } from './native.js';

/** What `setStepper` takes. */
export abstract class Stepper extends Native {
  declare private readonly isStepper: true;
}

/** The default, with the Go port's results to the bit. */
export class VelocityVerlet extends Stepper {
  constructor() {
    super('VelocityVerlet');
  }
}

/** The Go port's other stepper, with its results to the bit. */
export class Verlet extends Stepper {
  constructor() {
    super('Verlet');
  }
}

/** The cheapest: it changes the velocity, and then moves by it. */
export class SemiImplicitEuler extends Stepper {
  constructor() {
    super('SemiImplicitEuler');
  }
}

/** Keeps energy over long runs, as orbits need. */
export class Leapfrog extends Stepper {
  constructor() {
    super('Leapfrog');
  }
}

/** Fourth-order Runge–Kutta, as the original has. */
export class RungeKutta4 extends Stepper {
  constructor() {
    super('RungeKutta4');
  }
}

/** Adaptive Runge–Kutta 4(5): it splits each tick into steps that keep each error in tolerance. */
export class DormandPrince extends Stepper {
  /** The most error that a step may add to each coordinate of a position. */
  declare positionTolerance: number;
  /** Likewise for a velocity. */
  declare velocityTolerance: number;
  /** The most steps that it tries in one tick. */
  declare tryLimit: number;

  constructor(positionTolerance = 1e-6, velocityTolerance = positionTolerance) {
    super('DormandPrince', { positionTolerance, velocityTolerance });
  }
}
define(DormandPrince, 'DormandPrince');

/** Extended position-based dynamics: stable at any strength and any step. */
export class PositionBased extends Stepper {
  /** How many parts each step is split into. */
  declare substeps: number;
  /** A scene of up to this many links gets an extra sweep in each substep, which removes any bias. */
  declare balanceUpTo: number;

  constructor(substeps = 10) {
    super('PositionBased', { substeps });
  }
}
define(PositionBased, 'PositionBased');
