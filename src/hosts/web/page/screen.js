// Shows the engine's frames, at as many pixels as the machine can draw in time.
const MOST_PIXELS = 3840 * 2160;
const FEWEST_PIXELS = 480 * 270;
const FRAMES_PER_CHOICE = 24;
/** Of the time between frames. The rest is the browser's. */
const SHARE_OF_TIME = 0.7;

/** @param {number[]} values */
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

export class Screen {
  #pixels = 1280 * 720;
  /** @type {number[]} */
  #costs = [];
  /** @type {number[]} */
  #gaps = [];
  #period = 1000 / 60;

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {HTMLCanvasElement} canvas
   */
  constructor(engine, canvas) {
    this.engine = engine;
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    new ResizeObserver(() => (engine.isStirred = true)).observe(canvas);
  }

  show() {
    const { canvas } = this;
    const { wasm } = this.engine;
    const full = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.max(side * devicePixelRatio, 1));
    const magnification = wasm._web_magnification(Math.round(full[1]));
    // A picture that stands still can afford to be sharp.
    const pixels = wasm._web_is_idle() ? MOST_PIXELS : this.#pixels;
    const scale = Math.min(1 / magnification, Math.sqrt(pixels / (full[0] * full[1])));
    const [width, height] = full.map((side) => Math.min(Math.max(Math.round(side * scale), 1), 16384));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.style.imageRendering = magnification > 1 ? "pixelated" : "";

    const pointer = wasm._web_draw(width, height);
    const stride = wasm._web_stride();
    const bytes = new Uint8ClampedArray(wasm.HEAPU8.buffer, pointer, 4 * stride * height);
    this.context.putImageData(new ImageData(bytes, stride, height), 0, 0, 0, 0, width, height);
  }

  /**
   * @param {number} cost milliseconds that a frame's work took
   * @param {number} gap milliseconds since the frame before
   */
  adapt(cost, gap) {
    this.#costs.push(cost);
    this.#gaps.push(gap);
    if (this.#costs.length < FRAMES_PER_CHOICE) return;
    const usualGap = median(this.#gaps.splice(0));
    // The display's own period is the shortest gap that has been kept up. Beyond 120 Hz, sharpness matters more.
    this.#period = Math.max(Math.min(this.#period, usualGap), 1000 / 120);
    let room = (SHARE_OF_TIME * this.#period) / median(this.#costs.splice(0));
    // Late frames with time to spare mean that the browser is holding them back, as it does to save power.
    if (usualGap > 1.3 * this.#period) room = room < 1.6 ? Math.min(room, 0.85) : 1;
    // Near enough is left alone, or the picture would never settle.
    if (room > 0.95 && room < 1.35) return;
    const drawn = this.canvas.width * this.canvas.height;
    this.#pixels = Math.min(Math.max(drawn * Math.min(0.9 * room, 1.5), FEWEST_PIXELS), MOST_PIXELS);
  }
}
