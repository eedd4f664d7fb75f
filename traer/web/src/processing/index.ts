// What `import { … } from 'traer/processing'` gives: the API of the original library.
export { Attraction, Force, Particle, Spring } from './objects.js';
export { ParticleSystem } from './system.js';
export { Vector3D } from './vector3d.js';
