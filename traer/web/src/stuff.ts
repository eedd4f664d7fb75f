// What things are made of.
import { type Arguments, call } from './call.js';
import { fields, wrongType } from './errors.js';

/** In the order of bindings/wire.hpp. */
const numbers = [
  'size',
  'density',
  'thickness',
  'stretch',
  'shear',
  'bending',
  'damping',
  'memory',
  'friction',
  'yield',
  'metre',
] as const;

/** The numbers of a `Stuff`, in SI units. */
export interface StuffNumbers {
  /** How long the piece is, in metres: the length of a chain, or else its longest side. */
  size: number;
  /** In kilograms per cubic metre. */
  density: number;
  /** In metres: that of a cord or a sheet, or the depth of a flat body. */
  thickness: number;
  /** Young's modulus, in pascals. */
  stretch: number;
  /** The shear modulus. */
  shear: number;
  /** The modulus with which a cord or a sheet bends. */
  bending: number;
  /** How soon it stops wobbling, from 0 for never to 1 for at once. */
  damping: number;
  /** How hard it is drawn back to its shape as a whole. */
  memory: number;
  /** Coulomb's coefficient, where a solid meets another. */
  friction: number;
  /** The strain past which it keeps a crease or a dent. */
  yield: number | undefined;
  /** How many of the scene's units make a metre. It takes the place of `size`. */
  metre: number | undefined;
}

const brand = Symbol('Stuff');

/** A material as a handbook gives it, whatever the mesh and the scene's own units. Its numbers are free to write. */
export type Stuff = StuffNumbers & { readonly [brand]: true };

function named(name: string): (changes?: Partial<StuffNumbers>) => Stuff {
  return (changes) => {
    fields(`Stuff.${name}`, 'changes', changes, numbers);
    const values = call<(number | undefined)[]>(`Stuff/${name}`, {});
    const usual = Object.fromEntries(numbers.map((key, i) => [key, values[i]]));
    return { ...usual, ...changes, [brand]: true } as Stuff;
  };
}

/** The named materials. Each takes any numbers to change, as in `Stuff.paper({ size: 1 })`. */
export const Stuff = {
  /** Limp, and it hardly stretches. A chain is made of this by default. */
  cord: named('cord'),
  /** A light fabric that clings. */
  silk: named('silk'),
  /** A fabric with broader folds. A cloth or a grid is made of this by default. */
  cotton: named('cotton'),
  /** Heavy, and slow to fold. */
  leather: named('leather'),
  /** Stiff, and it keeps its creases. */
  paper: named('paper'),
  /** Stretchy and bouncy. */
  rubber: named('rubber'),
  /** It wobbles. */
  jelly: named('jelly'),
  /** It keeps its dents, and its volume. */
  clay: named('clay'),
  /** It holds its shape, however thin. A ring, a mesh or a body is made of this by default. */
  foam: named('foam'),
} as const;

/** @internal */
export function isStuff(value: unknown): value is Stuff {
  return typeof value === 'object' && value !== null && brand in value;
}

/** @internal */
export function stuffOf(call: string, stuff: Stuff): Arguments {
  if (!isStuff(stuff)) throw wrongType(call, 'stuff', 'one such as Stuff.jelly()', stuff);
  return fields(call, 'stuff', stuff, numbers);
}
