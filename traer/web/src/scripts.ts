// A sketch's functions, as the engine calls them.
import { findMemory, heap, host } from './engine.js';
import { wrongType } from './errors.js';
import { receive } from './wire.js';

// Weak, as a force that refers to its system would otherwise keep that for ever.
const scripts = new Map<number, WeakRef<Script>>();
const forgotten = new FinalizationRegistry<number>((id) => scripts.delete(id));
let lastId = 0;
let thrown: unknown;

/** The engine knows it by its `id`. Whatever gives it to the engine must keep it. */
export class Script {
  readonly id = ++lastId;

  /** `run` takes the engine's values, and passes them on to `given`, which is the sketch's. */
  constructor(
    call: string,
    given: unknown,
    readonly run: (...values: never[]) => unknown,
  ) {
    if (typeof given !== 'function') throw wrongType(call, 'the callback', 'a function', given);
    scripts.set(this.id, new WeakRef(this));
    forgotten.register(this, this.id);
  }
}

/** What the last script threw, once the engine has unwound its step. */
export function takeThrown(): unknown {
  const error = thrown;
  thrown = undefined;
  return error;
}

host.runScript = (id, values, result) => {
  try {
    findMemory();
    const returned = scripts
      .get(id)
      ?.deref()
      ?.run(...(receive(values) as never[]));
    heap.doubles[result / 8] = typeof returned === 'number' ? returned : 0;
    return true;
  } catch (error) {
    thrown = error;
    return false;
  }
};
