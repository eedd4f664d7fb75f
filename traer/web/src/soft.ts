// Soft matter: what keeps a shape, and liquid.
import * as builtIn from './built_ins.js';
import { call } from './call.js';
import { define } from './native.js';
import type { ParticleSystem } from './system.js';
import { plain, type Vec3 } from './vector.js';

/** Keeps the volume that a closed mesh encloses. */
export class MeshPressure extends builtIn.MeshPressure {
  /** Whether a triangle has been torn, which lets the air out. */
  hasBurst(): boolean {
    return this.box.isEmptied || call('hasBurst', { pressure: this });
  }
}
define(MeshPressure, 'MeshPressure');

/** Makes particles flow as a liquid. */
export class Liquid extends builtIn.Liquid {
  /** The loops around it in the xy plane, to draw. */
  outlines(physics: ParticleSystem): Vec3[][] {
    return call<number[][][]>('outlines', { liquid: this, physics }).map((loop) => loop.map(plain));
  }
}
define(Liquid, 'Liquid');
