// What `import { … } from 'traer'` gives.
export { CustomForce, CustomRule, type ForceFunction, type Hooks } from './custom.js';
export { bytesInUse } from './engine.js';
export { FileError } from './errors.js';
export * from './files.js';
export * from './forces.js';
export * from './group.js';
export { Force, Rule } from './native.js';
export { Attraction, DistanceConstraint, Link, Particle, Spring } from './records.js';
export * from './rules.js';
export type { Surface, Tuning } from './settings.js';
export {
  type FlatPoints,
  type Material,
  makeBlock,
  makeBody,
  makeChain,
  makeCloth,
  makeGrid,
  makeMesh,
  makeRing,
  makeSphere,
  type Points,
  type Seams,
  Shape,
  type Sheet,
  type Weave,
} from './shapes.js';
export * from './sketch.js';
export * from './soft.js';
export * from './steppers.js';
export * from './system.js';
export { type Vec3, Vector, type VectorLike } from './vector.js';
export * from './walls.js';
export * from './water.js';
