// Where a particle or a link is in the engine's memory.
import { call } from './call.js';
import { heap } from './engine.js';
import { checkedNumber, wrongType } from './errors.js';
import type { ParticleSystem } from './system.js';

/** In the order of `layoutOfRecords`, in bindings/system.hpp. */
const fieldNames = [
  'references',
  'slot',
  'position',
  'velocity',
  'force',
  'mass',
  'radius',
  'fixed',
  'layers',
  'collidesWith',
  'a',
  'b',
  'settings',
  'on',
] as const;
type Field = (typeof fieldNames)[number];
type Layout = Record<Field, number>;

function layoutOf(precision: string): Layout {
  const offsets = call<Uint32Array>(`layout/${precision}`);
  return Object.fromEntries(fieldNames.map((name, i) => [name, offsets[i]])) as Layout;
}

/** Where each field is in a record, in bytes, by precision. */
const layouts = [layoutOf('double'), layoutOf('float')] as const;
const removedSlot = 0xffffffff;

/** It holds a reference to its record, which `Handles` gives up. */
export class Cell {
  /** Its kind, and 4 more in float. */
  readonly code: number;
  readonly layout: Layout;
  private readonly precision: 0 | 1;

  constructor(
    readonly system: ParticleSystem,
    readonly address: number,
    kind: number,
  ) {
    this.precision = system.precision;
    this.code = kind + 4 * this.precision;
    this.layout = layouts[this.precision];
    heap.words[(address + this.layout.references) >>> 2]++;
  }

  isRemoved(): boolean {
    return this.word('slot') === removedSlot;
  }
  word(field: Field): number {
    return heap.words[(this.address + this.layout[field]) >>> 2];
  }
  byte(field: Field): number {
    return heap.bytes[this.address + this.layout[field]];
  }
  setByte(field: Field, value: number): void {
    if (value !== (value & 0xff)) throw wrongType('set', field, 'a whole number from 0 to 255', value);
    heap.bytes[this.address + this.layout[field]] = value;
  }
  /** The number at an offset, or some places after it. */
  real(offset: number, place = 0): number {
    return heap.reals[this.precision][((this.address + offset) >>> (3 - this.precision)) + place];
  }
  setReal(name: string, value: number, offset: number, place = 0): void {
    heap.reals[this.precision][((this.address + offset) >>> (3 - this.precision)) + place] = checkedNumber(
      'set',
      name,
      value,
    );
  }
}
