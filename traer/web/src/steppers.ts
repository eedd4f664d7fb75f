// The one stepper whose default depends on another argument.
import * as builtIn from './built_ins.js';
import { define } from './native.js';

/** Adaptive Runge–Kutta 4(5): it splits each tick into steps that keep each error in tolerance. */
export class DormandPrince extends builtIn.DormandPrince {
  constructor(positionTolerance = 1e-6, velocityTolerance = positionTolerance) {
    super(positionTolerance, velocityTolerance);
  }
}
define(DormandPrince, 'DormandPrince');
