// Where a particle or a link is in the engine's memory.
import { engine, heap } from './engine.js';
import { checkedNumber, wrongType } from './errors.js';
import { type Field, Kind, type Layout, layouts, remake, removedSlot, wordsIn } from './layout.js';
import type { Handle, Link } from './records.js';
import { requireDeepStack } from './stack.js';
import type { ParticleSystem } from './system.js';
import { cell } from './wire.js';

/** It holds a reference to its record, or once that has been evicted, a copy of it. */
export class Cell {
  /** Its kind, and 4 more in float. */
  readonly code: number;
  readonly layout: Layout;
  private readonly precision: 0 | 1;
  private evicted: { words: number[]; ends: Handle[] } | undefined;

  constructor(
    private readonly handle: Handle,
    readonly system: ParticleSystem,
    private at: number,
    readonly kind: number,
  ) {
    this.precision = system.precision;
    this.code = kind + 4 * this.precision;
    this.layout = layouts[this.precision];
    heap.words[(at + this.layout.references) >>> 2]++;
  }

  /** It puts an evicted record back, which may replace `heap`. So read this first. */
  get address(): number {
    if (this.evicted !== undefined) this.putBack(this.evicted.words, this.evicted.ends);
    return this.at;
  }

  /** Trades a record that nothing else refers to for a copy, which the collector can see. */
  evict(): void {
    const words = new Array<number>(wordsIn(this.layout, this.kind));
    for (let i = 0; i < words.length; ++i) words[i] = heap.words[this.at / 4 + i];
    const link = this.handle as Link;
    this.evicted = { words, ends: this.kind === Kind.particle ? [] : [link.a, link.b] };
    engine.dropRecord(this.at);
  }

  isRemoved(): boolean {
    return this.evicted !== undefined || this.word('slot') === removedSlot;
  }
  word(field: Field): number {
    const index = (this.address + this.layout[field]) >>> 2;
    return heap.words[index];
  }
  byte(field: Field): number {
    const index = this.address + this.layout[field];
    return heap.bytes[index];
  }
  setByte(field: Field, value: number): void {
    if (value !== (value & 0xff)) throw wrongType('set', field, 'a whole number from 0 to 255', value);
    const index = this.address + this.layout[field];
    heap.bytes[index] = value;
  }
  /** The number at an offset, or some places after it. */
  real(offset: number, place = 0): number {
    const index = ((this.address + offset) >>> (3 - this.precision)) + place;
    return heap.reals[this.precision][index];
  }
  setReal(name: string, value: number, offset: number, place = 0): void {
    const index = ((this.address + offset) >>> (3 - this.precision)) + place;
    heap.reals[this.precision][index] = checkedNumber('set', name, value);
  }

  private putBack(words: number[], ends: Handle[]): void {
    requireDeepStack();
    this.at = remake(this.system, this.kind, words, ends[0]?.[cell].address, ends[1]?.[cell].address);
    this.evicted = undefined;
    this.system.handles.keep(this.handle);
  }
}
