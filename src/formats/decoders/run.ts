// Runs a decoder that Emscripten has compiled. The build puts each into a file of its own, to be loaded on first use.

/** A decoder's WebAssembly, and the function that wraps an instance of it. */
export interface Decoder<Calls> {
  code: Uint8Array<ArrayBuffer>;
  create(settings: object): Promise<Calls>;
}

interface Running<Calls> {
  calls: Calls;
  memory: WebAssembly.Memory;
  /** What it has printed as errors during the present work. */
  complaints: string[];
}

const PAGE_BYTES = 2 ** 16;

/** What any file may take, however small. WebAssembly cannot give memory back, so no larger instance is kept. */
const BASE_BYTES = 48 * 2 ** 20;

const compiled = new WeakMap<object, WebAssembly.Module>();
const idle = new WeakMap<object, Running<unknown>>();

/**
 * The result of `work`, or nothing if the decoder fails. The decoder gets `bytesNeeded` of memory and a little more, so
 * a damaged count in its input cannot make it take all that there is. What it complains of goes into `complaints`.
 */
export async function runDecoder<Calls, Result>(
  decoder: Decoder<Calls>,
  bytesNeeded: number,
  work: (calls: Calls, complaints: readonly string[]) => Result | undefined,
): Promise<Result | undefined> {
  const kept = idle.get(decoder) as Running<Calls> | undefined;
  idle.delete(decoder);
  const running = kept ?? (await start(decoder));
  limitGrowth(running.memory, BASE_BYTES + bytesNeeded);
  running.complaints.length = 0;
  try {
    const result = work(running.calls, running.complaints);
    if (running.memory.buffer.byteLength <= BASE_BYTES) idle.set(decoder, running);
    return result;
  } catch {
    // C++ that aborts leaves its memory in any state, so this instance is dropped.
    return undefined;
  }
}

async function start<Calls>(decoder: Decoder<Calls>): Promise<Running<Calls>> {
  const module = compiled.get(decoder) ?? (await WebAssembly.compile(decoder.code));
  compiled.set(decoder, module);
  let exported: unknown[] = [];
  const complaints: string[] = [];
  const calls = await new Promise<Calls>((resolve, reject) => {
    const instantiateWasm = (imports: WebAssembly.Imports, receive: (made: WebAssembly.Instance) => void): object =>
      WebAssembly.instantiate(module, imports)
        .then((instance) => {
          exported = Object.values(instance.exports);
          receive(instance);
        })
        .catch(reject);
    const printErr = (line: string): void => void complaints.push(line);
    decoder.create({ instantiateWasm, print() {}, printErr }).then(resolve, reject);
  });
  const memory = exported.find((value) => value instanceof WebAssembly.Memory) as WebAssembly.Memory;
  return { calls, memory, complaints };
}

/** Emscripten asks for memory through this method, and takes an exception for "out of memory". */
function limitGrowth(memory: WebAssembly.Memory, mostBytes: number): void {
  memory.grow = (pages) => {
    if (memory.buffer.byteLength + pages * PAGE_BYTES > mostBytes) throw new RangeError('out of memory');
    return WebAssembly.Memory.prototype.grow.call(memory, pages);
  };
}
