// The C++ engine, as a WebAssembly instance. It starts on import, so nothing has to be awaited.
import packed from 'engine.lzma';
import { Decoder } from 'lzma1-lib/decoder.js';
import { InputBuffer, OutputBuffer } from 'lzma1-lib/streams.js';
import { decode } from './text.js';

/** What bindings/bindings.cpp exports. */
interface Engine {
  memory: WebAssembly.Memory;
  _initialize(): void;
  start(): void;
  prepare(count: number): number;
  call(index: number): number;
  makeParticle(system: number, mass: number, x: number, y: number, z: number): number;
  makeLink(
    system: number,
    kind: number,
    a: number,
    b: number,
    x: number,
    y: number,
    length: number,
    hasLength: number,
  ): number;
  applyForce(system: number, particle: number, x: number, y: number, z: number): number;
  result(): number;
  bytesInUse(): number;
  dropBox(pointer: number): void;
  dropRecord(address: number): void;
}

interface Heap {
  bytes: Uint8Array;
  words: Uint32Array;
  doubles: Float64Array;
}

/** The engine's memory. Growing replaces these, so nothing may keep one across a call. */
export let heap: Heap;

/** The memory as numbers of one precision. It can be kept, as growing replaces only its `numbers`. */
export interface View {
  numbers: Float64Array | Float32Array;
}

/** In double, and in float. */
export const views: readonly [View, View] = [{ numbers: new Float64Array(0) }, { numbers: new Float64Array(0) }];

/** What the engine calls for a sketch's function. scripts.ts fills it in. */
export const host = { runScript: (_id: number, _values: number, _result: number): boolean => true };

let unfinishedLine = '';

/** The engine writes only warnings, which go to the console. */
function write(_file: number, pieces: number, count: number, written: number): number {
  findMemory();
  let total = 0;
  for (let i = 0; i < count; ++i) {
    const [start, size] = heap.words.subarray(pieces / 4 + 2 * i);
    unfinishedLine += decode(heap.bytes.subarray(start, start + size));
    total += size;
  }
  const lines = unfinishedLine.split('\n');
  unfinishedLine = lines.pop() ?? '';
  for (const line of lines) console.warn(line);
  heap.words[written / 4] = total;
  return 0;
}

/** Call it whenever the engine has run, as that may have grown the memory. */
export function findMemory(): void {
  if (heap?.bytes.length > 0) return;
  const { buffer } = engine.memory;
  heap = {
    bytes: new Uint8Array(buffer),
    words: new Uint32Array(buffer),
    doubles: new Float64Array(buffer),
  };
  views[0].numbers = heap.doubles;
  views[1].numbers = new Float32Array(buffer);
}

function noEnvironment(count: number, size: number): number {
  findMemory();
  heap.words[count / 4] = heap.words[size / 4] = 0;
  return 0;
}

const supplied: Record<string, WebAssembly.ImportValue> = {
  runScript: (id: number, values: number, result: number) => host.runScript(id, values, result),
  // It is called from the midst of an allocation, where a function of our own could overflow the stack.
  emscripten_notify_memory_growth: Function.prototype,
  fd_write: write,
  environ_sizes_get: noEnvironment,
  environ_get: () => 0,
};
const notSupported = 52; // WASI's ENOSYS, for the C library's files and the like.

/** Sound code that still does not compile has been forbidden. */
function compile(code: Uint8Array<ArrayBuffer>): WebAssembly.Module {
  try {
    return new WebAssembly.Module(code);
  } catch (cause) {
    if (!(cause instanceof WebAssembly.CompileError)) throw cause;
    const why = WebAssembly.validate(code)
      ? "the page's Content-Security-Policy forbids WebAssembly: add 'wasm-unsafe-eval' to its script-src"
      : 'this browser or runtime is too old: it needs WebAssembly with SIMD and exceptions';
    throw new Error(`traer: ${why}`, { cause });
  }
}

// A script cannot hold bytes as they are, and a server's gzip does poorly on base 64.
const unpacked = new OutputBuffer(4 * packed.length);
new Decoder().decompress(new InputBuffer(packed), unpacked);
const module = compile(unpacked.toArray());
const imports: WebAssembly.Imports = {};
for (const { module: from, name } of WebAssembly.Module.imports(module)) {
  imports[from] = { ...imports[from], [name]: supplied[name] ?? (() => notSupported) };
}

export const engine = new WebAssembly.Instance(module, imports).exports as unknown as Engine;
engine._initialize();
findMemory();

let bytesKnown = 0;

/**
 * The collector cannot see the engine's memory, and so would let dropped systems pile up. Garbage that
 * only a full collection frees has it come. That is never touched, so it takes no real memory, and it is eight times
 * as large, or V8 would wait ever longer.
 */
export function tellCollector(): void {
  const inUse = engine.bytesInUse();
  if (inUse > bytesKnown + 8e6) new WeakRef(new ArrayBuffer(Math.min(8 * (inUse - bytesKnown), 2e8)));
  else if (inUse > bytesKnown) return;
  bytesKnown = inUse;
}

/** How many bytes the engine is using, for all systems together. */
export function bytesInUse(): number {
  return engine.bytesInUse();
}
