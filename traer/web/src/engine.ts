// The C++ engine, as a WebAssembly instance. It starts on import, so nothing has to be awaited.
import packed from 'engine.lzma';
import { decompress } from 'lzma1';

/** What bindings/bindings.cpp exports. */
interface Engine {
  memory: WebAssembly.Memory;
  _initialize(): void;
  start(): void;
  prepare(count: number): number;
  call(index: number): number;
  result(): number;
  bytesInUse(): number;
  dropBox(pointer: number): void;
  dropRecord(address: number): void;
}

function viewsOf(buffer: ArrayBuffer) {
  const doubles = new Float64Array(buffer);
  return {
    bytes: new Uint8Array(buffer),
    words: new Uint32Array(buffer),
    doubles,
    /** By precision: 0 is double, and 1 is float. */
    reals: [doubles, new Float32Array(buffer)] as const,
  };
}

/** The engine's memory. Growing replaces these, so nothing may keep one across a call. */
export let heap = viewsOf(new ArrayBuffer(0));

/** What the engine calls for a sketch's function. scripts.ts fills it in. */
export const host = { runScript: (_id: number, _values: number, _result: number): boolean => true };

let unfinishedLine = '';

/** The engine writes only warnings, which go to the console. */
function write(_file: number, pieces: number, count: number, written: number): number {
  let total = 0;
  for (let i = 0; i < count; ++i) {
    const [start, size] = heap.words.subarray(pieces / 4 + 2 * i);
    unfinishedLine += new TextDecoder().decode(heap.bytes.subarray(start, start + size));
    total += size;
  }
  const lines = unfinishedLine.split('\n');
  unfinishedLine = lines.pop() ?? '';
  for (const line of lines) console.warn(line);
  heap.words[written / 4] = total;
  return 0;
}

function findMemory(): void {
  heap = viewsOf(engine.memory.buffer);
}

function noEnvironment(count: number, size: number): number {
  heap.words[count / 4] = heap.words[size / 4] = 0;
  return 0;
}

const supplied: Record<string, WebAssembly.ImportValue> = {
  runScript: (id: number, values: number, result: number) => host.runScript(id, values, result),
  emscripten_notify_memory_growth: findMemory,
  fd_write: write,
  environ_sizes_get: noEnvironment,
  environ_get: () => 0,
};
const notSupported = 52; // WASI's ENOSYS, for the C library's files and the like.

// A script cannot hold bytes as they are, and a server's gzip does poorly on base 64.
const module = new WebAssembly.Module(decompress(packed));
const imports: WebAssembly.Imports = {};
for (const { module: from, name } of WebAssembly.Module.imports(module)) {
  imports[from] = { ...imports[from], [name]: supplied[name] ?? (() => notSupported) };
}

export const engine = new WebAssembly.Instance(module, imports).exports as unknown as Engine;
findMemory();
engine._initialize();

let bytesKnown = 0;

/**
 * The collector cannot see the engine's memory, and so would let dropped systems pile up. Garbage of
 * the same size, which only a full collection frees, has it come as it would for JavaScript's own.
 */
export function tellCollector(): void {
  const inUse = engine.bytesInUse();
  if (inUse > bytesKnown + 8e6) new WeakRef(new ArrayBuffer(inUse - bytesKnown));
  else if (inUse > bytesKnown) return;
  bytesKnown = inUse;
}

/** How many bytes the engine is using, for all systems together. */
export function bytesInUse(): number {
  return engine.bytesInUse();
}
