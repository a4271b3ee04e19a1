// In the order of the standard mapping. The triggers are read as axes. A pad may lack any of them.
const BUTTONS = ["A", "B", "X", "Y", "LB", "RB", "", "", "Back", "Start", "LS", "RS", "Up", "Down", "Left", "Right"];
const TRIGGERS = [6, 7];
const STICKS = [0, 1, 2, 3];

export class Pad {
  /** @type {boolean[]} */
  #pressed = [];
  /** @type {number[]} */
  #axes = [];

  /** @param {import("./engine.js").Engine} engine */
  constructor(engine) {
    this.engine = engine;
  }

  /** Call before each advance. */
  update() {
    const pad = this.#find();
    BUTTONS.forEach((name, index) => {
      const isDown = pad?.buttons[index]?.pressed ?? false;
      if (name && isDown !== (this.#pressed[index] ?? false)) this.engine.button(`Pad ${name}`, isDown);
      if (isDown) document.body.classList.remove("touch");
      this.#pressed[index] = isDown;
    });
    const sticks = STICKS.map((index) => pad?.axes[index] ?? 0);
    const axes = pad || this.#axes.length ? [...sticks, ...TRIGGERS.map((index) => pad?.buttons[index]?.value ?? 0)] : [];
    axes.forEach((value, axis) => {
      if (value === this.#axes[axis]) return;
      this.engine.isStirred ||= Math.abs(value) > 0.3;
      this.engine.wasm._web_axis(axis, value);
    });
    this.#axes = axes;
  }

  #find() {
    try {
      return navigator.getGamepads().find((pad) => pad?.mapping === "standard");
    } catch {
      return undefined; // a frame may be forbidden gamepads
    }
  }
}
