// The small objects of settings that many calls take.
import { fields } from './errors.js';

/** A spring's strength and damping, given by how it should move. */
export interface Tuning {
  /** Swings per unit of time, if there were no damping. */
  frequency: number;
  /** 0, the default, swings for ever, and 1 is the least damping that does not overshoot. */
  dampingRatio?: number;
}

/** How a wall, an obstacle or another particle feels. Both are 0 by default. */
export interface Surface {
  /** The share of its speed that a particle bounces back with, from 0 to 1. */
  restitution?: number;
  /** A particle stays put on a slope whose tangent is under this. */
  friction?: number;
}

/** @internal */
export function tuningOf(call: string, tuning?: Tuning | null): Record<string, unknown> {
  return fields(call, 'tuning', tuning, ['frequency', 'dampingRatio']);
}

/** @internal */
export function stiffnessOf(call: string, stiffness?: Tuning | number | null): Record<string, unknown> {
  return typeof stiffness === 'object'
    ? { strength: undefined, ...tuningOf(call, stiffness) }
    : { strength: stiffness, ...tuningOf(call) };
}

/** @internal */
export function surfaceOf(call: string, surface?: Surface): Record<string, unknown> {
  return fields(call, 'surface', surface, ['restitution', 'friction']);
}
