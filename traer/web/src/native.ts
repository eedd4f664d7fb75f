// The base of every class that stands for one of the engine's.
import { type Arguments, call, catalogue } from './call.js';
import { fields } from './errors.js';
import { type Tuning, tuningOf } from './settings.js';
import type { ParticleSystem } from './system.js';
import { Vector } from './vector.js';
import { Box } from './wire.js';

/** An object that lives in the engine. It is freed once nothing refers to it. */
export abstract class Native {
  /** @internal */
  readonly box: Box;

  /** @internal */
  protected constructor(type: string, given: Arguments = {}) {
    this.box = call<Box>(type, given);
  }

  /** For a rule that must know its system. @internal */
  addedTo?(physics: ParticleSystem): void;
}

/** What `addForce` takes. Its settings are free to write, before and after it is added. */
export abstract class Force extends Native {
  declare private readonly isForce: true;
}

/** What `add` takes: a wall, an emitter or the like. Its settings are free to write, too. */
export abstract class Rule extends Native {
  declare private readonly isRule: true;
}

/** What `setStepper` takes. */
export abstract class Stepper extends Native {
  declare private readonly isStepper: true;
}

const prototypes = new Map<string, object>();

/** Gives an object that the engine made its class. @internal */
export function adopt<Class extends Native>(box: Box): Class {
  return Object.assign(Object.create(prototypes.get(box.type) ?? Native.prototype), { box });
}

/** @internal */
export function getMember<Value>(owner: Native, path: string): Value {
  return call<Value>(`${owner.box.type}:${path}`, { owner });
}

/** @internal */
export function setMember(owner: Native, path: string, value: Arguments): void {
  call(`${owner.box.type}:${path}`, { owner, ...value });
}

/** @internal */
export class MemberVector extends Vector {
  constructor(
    private readonly owner: Native,
    private readonly path: string,
  ) {
    super();
  }
  protected read(axis: number): number {
    return getMember<number[]>(this.owner, this.path)[axis] ?? 0;
  }
  protected write(axis: number, value: number): void {
    const numbers = getMember<number[]>(this.owner, this.path);
    numbers[axis] = value;
    setMember(this.owner, this.path, { [this.path]: numbers });
  }
}

/** The paths are all of the class's. One such as `surface` has others below it. */
function read(owner: Native, path: string, paths: string[]): unknown {
  const parts = partsOf(path, paths);
  if (parts.length > 0) {
    const live = (part: string): PropertyDescriptor => ({
      enumerable: true,
      get: () => read(owner, `${path}.${part}`, paths),
      set: (value) => write(owner, `${path}.${part}`, paths, value),
    });
    return Object.seal(Object.defineProperties({}, Object.fromEntries(parts.map((part) => [part, live(part)]))));
  }
  const value = getMember(owner, path);
  if (!Array.isArray(value)) return value instanceof Box ? adopt(value) : value;
  return path === 'tuning'
    ? Object.freeze({ frequency: value[0], dampingRatio: value[1] })
    : new MemberVector(owner, path);
}

function write(owner: Native, path: string, paths: string[], value: unknown): void {
  const parts = partsOf(path, paths);
  if (parts.length === 0) {
    setMember(owner, path, path === 'tuning' ? tuningOf(owner.box.type, value as Tuning) : { [path]: value });
    return;
  }
  for (const [part, each] of Object.entries(fields(owner.box.type, path, value, parts))) {
    if (each !== undefined) write(owner, part, paths, each);
  }
}

function partsOf(path: string, paths: string[]): string[] {
  return paths.filter((each) => each.startsWith(`${path}.`)).map((each) => each.slice(path.length + 1));
}

/** Makes a class the one for a type of the engine's, and gives it the settings of that. @internal */
export function define({ prototype }: { prototype: Native }, type: string): void {
  prototypes.set(type, prototype);
  const paths = [...catalogue.keys()].filter((key) => key.startsWith(`${type}:`)).map((key) => key.split(':')[1]);
  for (const name of new Set(paths.map((path) => path.split('.')[0]))) {
    Object.defineProperty(prototype, name, {
      configurable: true,
      get(this: Native) {
        return read(this, name, paths);
      },
      set(this: Native, value: unknown) {
        write(this, name, paths, value);
      },
    });
  }
}
