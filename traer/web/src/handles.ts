// The one JavaScript object for each of a system's particles and links.
import { engine } from './engine.js';
import { Kind } from './layout.js';
import type { Handle } from './records.js';
import type { ParticleSystem } from './system.js';
import { cell } from './wire.js';

export type HandleClass<Class> = new (system: ParticleSystem, address: number) => Class;

// Every handle refers to its system, so once that is gone, so are they.
const systems = new FinalizationRegistry<Set<number>>((held) => {
  for (const address of held) engine.dropRecord(address);
});

/**
 * A handle is kept, with whatever a sketch has written on it, while the engine has its record in a
 * system, a link, a shape or a snapshot. After that only the sketch keeps it.
 */
export class Handles {
  private readonly kept = new Map<number, Handle>();
  /** The same addresses, with no way back to the system. */
  private readonly held = new Set<number>();

  constructor(private readonly system: ParticleSystem) {
    systems.register(this, this.held);
  }

  get size(): number {
    return this.kept.size;
  }

  has(address: number): boolean {
    return this.kept.has(address);
  }

  find<Class extends Handle>(Class: HandleClass<Class>, address: number): Class {
    return (this.kept.get(address) ?? this.keep(new Class(this.system, address))) as Class;
  }

  /** The engine gives 0 for a null handle. */
  findIfAny<Class extends Handle>(Class: HandleClass<Class>, address: number): Class | undefined {
    return address === 0 ? undefined : this.find(Class, address);
  }

  findAll<Class extends Handle>(Class: HandleClass<Class>, addresses: number[]): Class[] {
    return addresses.map((address) => this.find(Class, address));
  }

  keep(handle: Handle): Handle {
    this.kept.set(handle[cell].address, handle);
    this.held.add(handle[cell].address);
    this.system.upkeep.count(1);
    return handle;
  }

  /** Lets go of each handle that is all that refers to its record. Links go first, as they refer to their ends. */
  evictUnused(): void {
    for (const wantsLinks of [true, false]) {
      for (const [address, handle] of this.kept) {
        if ((handle[cell].kind !== Kind.particle) !== wantsLinks || handle[cell].word('references') > 1) continue;
        handle[cell].evict();
        this.kept.delete(address);
        this.held.delete(address);
      }
    }
  }
}
