const STICK_RADIUS = 50;
/** Mouse counts for each CSS pixel that a finger moves. */
const LOOK_RATE = 2.4;

/** While walking, the left of the screen is a stick and the rest looks round. Otherwise a finger is the pointer. */
export class Fingers {
  /** @type {Map<number, {role: "walk" | "look" | "point", x: number, y: number}>} */
  #fingers = new Map();
  #walk = [0, 0];

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLElement} stick
   */
  constructor(engine, canvas, stick) {
    this.engine = engine;
    this.canvas = canvas;
    this.stick = stick;
    canvas.addEventListener("pointerdown", (event) => event.pointerType !== "mouse" && this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#lift(event));
    canvas.addEventListener("pointercancel", (event) => this.#lift(event));
    for (const button of document.querySelectorAll("button[value]")) {
      const name = /** @type {HTMLButtonElement} */ (button).value;
      button.addEventListener("pointerdown", () => engine.button(name, true));
      for (const end of ["pointerup", "pointercancel"]) addEventListener(end, (event) => event.target === button && engine.button(name, false));
    }
  }

  /** Call before each advance. */
  update() {
    if (document.body.classList.contains("touch")) this.engine.wasm._web_touch(this.#walk[0], this.#walk[1]);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    // Or the browser would follow it with a mouse's events.
    event.preventDefault();
    this.canvas.focus();
    document.body.classList.add("touch");
    const { clientX: x, clientY: y } = event;
    const side = x < 0.4 * this.canvas.clientWidth ? "walk" : "look";
    const role = this.engine.steers ? side : "point";
    this.#fingers.set(event.pointerId, { role, x, y });
    this.#move(event);
    if (role === "point") this.engine.button("Mouse 1", true);
    if (role !== "walk") return;
    Object.assign(this.stick.style, { left: `${x}px`, top: `${y}px` });
    this.stick.hidden = false;
  }

  /** @param {PointerEvent} event */
  #move({ pointerId, clientX: x, clientY: y }) {
    const finger = this.#fingers.get(pointerId);
    if (finger?.role === "walk") {
      const reach = Math.max(Math.hypot(x - finger.x, y - finger.y), STICK_RADIUS);
      this.#walk = [(x - finger.x) / reach, (finger.y - y) / reach];
    } else if (finger?.role === "look") {
      this.engine.wasm._web_look((x - finger.x) * LOOK_RATE, (y - finger.y) * LOOK_RATE);
      Object.assign(finger, { x, y });
    } else if (finger) {
      this.engine.isStirred = true;
      this.engine.wasm._web_point(x / this.canvas.clientWidth, y / this.canvas.clientHeight);
    }
  }

  /** @param {PointerEvent} event */
  #lift({ pointerId }) {
    const role = this.#fingers.get(pointerId)?.role;
    this.#fingers.delete(pointerId);
    if (role === "point") this.engine.button("Mouse 1", false);
    if (role !== "walk") return;
    this.#walk = [0, 0];
    this.stick.hidden = true;
  }
}
