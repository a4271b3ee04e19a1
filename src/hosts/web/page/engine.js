// The C++ side, with its text turned into JavaScript's.
import instantiate from "./liminal.js";

export class Engine {
  /** @param {ArrayBuffer} wasmBinary */
  static async create(wasmBinary) {
    return new Engine(await instantiate({ wasmBinary }));
  }

  /** @param {import("./liminal.js").Wasm} wasm */
  constructor(wasm) {
    this.wasm = wasm;
    /** Whether anything has happened since the last frame. */
    this.isStirred = true;
  }

  /**
   * @param {string} name
   * @param {(string | number | boolean)[]} values
   */
  call(name, ...values) {
    return this.wasm.ccall(`web_${name}`, "string", values.map((value) => typeof value), values);
  }

  /**
   * For a function that answers with a message if it fails.
   * @param {string} name
   * @param {(string | number | boolean)[]} values
   */
  attempt(name, ...values) {
    const message = this.call(name, ...values);
    if (message) throw new Error(message);
  }

  /**
   * @param {Uint8Array} pack
   * @param {string} level
   * @param {number} seed
   */
  start(pack, level, seed) {
    const pointer = this.wasm._malloc(pack.length);
    this.wasm.HEAPU8.set(pack, pointer);
    this.attempt("start", pointer, pack.length, level, seed);
    this.wasm._free(pointer);
  }

  /**
   * @param {string} name
   * @param {boolean} isDown
   */
  button(name, isDown) {
    this.isStirred = true;
    this.call("button", name, isDown);
  }

  get steers() {
    return this.wasm._web_steers() !== 0;
  }
}
