// The one JavaScript object for each of a system's particles and links.
import { engine, tellCollector } from './engine.js';
import type { Handle } from './records.js';
import type { ParticleSystem } from './system.js';
import { cell } from './wire.js';

type HandleClass<Kind> = new (system: ParticleSystem, address: number) => Kind;

// Every handle refers to its system, so once that is gone, so are they.
const systems = new FinalizationRegistry<Set<number>>((held) => {
  for (const address of held) engine.dropRecord(address);
});

/**
 * A handle is kept, with whatever a sketch has written on it, while the engine has its record in a
 * system, a link or a snapshot. After that only the sketch keeps it, and the record goes when it does.
 */
export class Handles {
  private readonly kept = new Map<number, Handle>();
  private readonly removed = new Map<number, WeakRef<Handle>>();
  private readonly held = new Set<number>();
  private sweepAt = 0;

  constructor(private readonly system: ParticleSystem) {
    systems.register(this, this.held);
  }

  find<Kind extends Handle>(Class: HandleClass<Kind>, address: number): Kind {
    return (this.kept.get(address) ?? this.keep(Class, address)) as Kind;
  }

  findAll<Kind extends Handle>(Class: HandleClass<Kind>, addresses: number[]): Kind[] {
    return addresses.map((address) => this.find(Class, address));
  }

  private keep(Class: HandleClass<Handle>, address: number): Handle {
    let handle = this.removed.get(address)?.deref();
    if (handle === undefined) {
      handle = new Class(this.system, address);
      // The share of a handle that has been collected.
      if (this.held.has(address)) engine.dropRecord(address);
    }
    this.removed.delete(address);
    this.kept.set(address, handle);
    this.held.add(address);
    if (this.held.size > this.sweepAt) this.sweep();
    return handle;
  }

  /** It comes ever more rarely as they grow in number, so each handle costs the same. */
  private sweep(): void {
    for (const [address, weak] of this.removed) {
      if (weak.deref() !== undefined) continue;
      this.removed.delete(address);
      this.held.delete(address);
      engine.dropRecord(address);
    }
    for (const [address, handle] of this.kept) {
      if (!handle[cell].isRemoved() || handle[cell].word('references') > 1) continue;
      this.kept.delete(address);
      this.removed.set(address, new WeakRef(handle));
    }
    this.sweepAt = this.held.size + Math.max(1024, this.held.size / 4);
    tellCollector();
  }
}
