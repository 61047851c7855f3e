// Calls into the WebAssembly module. The functions and structs are those of include/everdelve.h.

type Buffer = ArrayBufferView;
/** Text and arrays become pointers, and an array gets back what the library wrote to it. */
export type Argument = number | bigint | string | Buffer | null;
export type Name = `evd_${string}`;

interface Exports {
  [name: Name]: (...args: (number | bigint)[]) => number;
  memory: WebAssembly.Memory;
  evd_alloc(size: number | bigint): number;
  evd_free(pointer: number | bigint, size: number | bigint): number;
}

// Safari lacks the symbol that `using` goes by.
(Symbol as { dispose: symbol }).dispose ??= Symbol.for("Symbol.dispose");

const ERROR_BUFFER = -3;
const PAGE_BYTES = 65536;
/** Most lists fit in this, and a longer one is asked for again. */
const FIRST_BYTES = 8192;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** A refusal by the library, with its message. */
export class LibraryError extends Error {}

/** Runs `action`, and gives the message if it is refused. */
export function refusalOf(action: () => void): string | undefined {
  try {
    action();
    return undefined;
  } catch (error) {
    if (error instanceof LibraryError) return error.message;
    throw error;
  }
}

/** All of a module's memory, which between calls is all of its state. */
export type Image = ArrayBuffer;

/** The text at `offset`, up to its zero byte. */
export function textAt(struct: DataView, offset = 0): string {
  const bytes = bytesOf(struct).subarray(offset);
  return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
}

function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

export class Library {
  private readonly exports: Exports;

  constructor(readonly module: WebAssembly.Module) {
    this.exports = new WebAssembly.Instance(module).exports as unknown as Exports;
  }

  /** The bytes of its memory. */
  get size(): number {
    return this.exports.memory.buffer.byteLength;
  }

  image(): Image {
    return this.exports.memory.buffer.slice(0);
  }

  /** Another instance, in which the handles of the image's own instance hold. */
  restore(image: Image): Library {
    const copy = new Library(this.module);
    copy.exports.memory.grow((image.byteLength - copy.size) / PAGE_BYTES);
    new Uint8Array(copy.exports.memory.buffer).set(new Uint8Array(image));
    return copy;
  }

  /** Returns EVD_OK or an outcome, and throws an error. */
  call(name: Name, ...args: Argument[]): number {
    return this.checked(this.invoke(name, args));
  }

  /** Calls a function whose last argument receives a handle. */
  create(name: Name, ...args: Argument[]): bigint {
    const handle = new BigUint64Array(1);
    this.call(name, ...args, handle);
    return new DataView(handle.buffer).getBigUint64(0, true);
  }

  /** Calls a function that ends with a buffer of `size`-byte elements, a capacity and a count. */
  read(name: Name, size: number, ...args: Argument[]): Uint8Array {
    return this.fill(name, size, args, new Uint32Array(1), 0);
  }

  /** As `read`, where the count is word `at` of the struct `result`. */
  fill(name: Name, size: number, args: Argument[], result: Uint32Array, at: number): Uint8Array {
    // Asking for the count first would have the library do all its work twice.
    let bytes = new Uint8Array(FIRST_BYTES);
    let status = this.invoke(name, [...args, bytes, Math.floor(bytes.length / size), result]);
    const count = result[at] ?? 0;
    if (status === ERROR_BUFFER) {
      // Text needs one more element, for its zero byte.
      bytes = new Uint8Array((count + 1) * size);
      status = this.invoke(name, [...args, bytes, count + 1, result]);
    }
    this.checked(status);
    return bytes.subarray(0, count * size);
  }

  readText(name: Name, ...args: Argument[]): string {
    return decoder.decode(this.read(name, 1, ...args));
  }

  readStructs(name: Name, size: number, ...args: Argument[]): DataView[] {
    const { buffer, length } = this.read(name, size, ...args);
    return Array.from({ length: length / size }, (_, at) => new DataView(buffer, at * size, size));
  }

  /** A query struct of `words` 32-bit words, filled in by its `_init` function. */
  query(init: Name, words: number): Int32Array {
    const query = new Int32Array(words);
    this.call(init, query, query.byteLength);
    return query;
  }

  private checked(status: number): number {
    if (status >= 0) return status;
    const message = new Uint8Array(1024);
    this.invoke("evd_last_error", [message, message.length]);
    throw new LibraryError(textAt(new DataView(message.buffer)));
  }

  private invoke(name: Name, args: Argument[]): number {
    const { [name]: target, memory, evd_alloc, evd_free } = this.exports;
    if (!target) throw new Error(`the module has no ${name}`);
    const lent: [pointer: number, bytes: Uint8Array][] = [];
    const lend = (bytes: Uint8Array): number => {
      const pointer = evd_alloc(bytes.length) >>> 0;
      if (pointer === 0) throw new LibraryError("the browser has no memory left");
      lent.push([pointer, bytes]);
      new Uint8Array(memory.buffer).set(bytes, pointer);
      return pointer;
    };
    const pass = (arg: Argument): number | bigint => {
      if (arg === null) return 0;
      if (typeof arg === "string") return lend(encoder.encode(`${arg}\0`));
      return typeof arg === "object" ? lend(bytesOf(arg)) : arg;
    };
    try {
      return target(...args.map(pass));
    } finally {
      for (const [pointer, bytes] of lent) {
        bytes.set(new Uint8Array(memory.buffer, pointer, bytes.length));
        evd_free(pointer, bytes.length);
      }
    }
  }
}
