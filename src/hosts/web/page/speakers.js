/** Seconds of sound that are kept queued, and the fewest that are worth queueing. */
const LEAD = 0.1;
const LEAST = 0.025;

export class Speakers {
  /** @type {AudioContext | undefined} */
  #context;
  #queuedUntil = 0;

  /** @param {import("./engine.js").Engine} engine */
  constructor(engine) {
    this.engine = engine;
    // Browsers allow sound only after one of these.
    for (const gesture of ["keydown", "mousedown", "pointerup"]) {
      addEventListener(gesture, () => {
        this.#context ??= new AudioContext({ sampleRate: engine.wasm._web_sample_rate() });
        if (this.#context.state !== "running") void this.#context.resume();
      });
    }
  }

  feed() {
    const context = this.#context;
    if (context?.state !== "running") return;
    const { sampleRate, currentTime } = context;
    // In whole samples, so that one piece joins the next without a click.
    if (this.#queuedUntil < currentTime * sampleRate) this.#queuedUntil = Math.ceil((currentTime + LEAST) * sampleRate);
    const length = Math.floor((currentTime + LEAD) * sampleRate) - this.#queuedUntil;
    if (length < LEAST * sampleRate) return;
    const pointer = this.engine.wasm._web_mix(length);
    const pairs = new Float32Array(this.engine.wasm.HEAPU8.buffer, pointer, 2 * length);
    const buffer = new AudioBuffer({ length, sampleRate, numberOfChannels: 2 });
    for (const side of [0, 1]) {
      const samples = buffer.getChannelData(side);
      for (let i = 0; i < length; i++) samples[i] = pairs[2 * i + side];
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#queuedUntil / sampleRate);
    this.#queuedUntil += length;
  }
}
