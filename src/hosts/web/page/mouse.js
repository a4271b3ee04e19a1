/** The mouse: a pointer in menus and the lab, and captured for looking round. */
export class Mouse {
  #steered = true;
  #hasLostCapture = false;

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {HTMLCanvasElement} canvas
   */
  constructor(engine, canvas) {
    this.engine = engine;
    this.canvas = canvas;
    /** @param {MouseEvent} event */
    const follow = (event) => {
      engine.isStirred = true;
      if (!this.isCaptured) engine.wasm._web_point(event.clientX / canvas.clientWidth, event.clientY / canvas.clientHeight);
      else if (event.type === "mousemove") engine.wasm._web_look(event.movementX, event.movementY);
    };
    addEventListener("mousemove", follow);
    canvas.addEventListener("mousedown", (event) => {
      follow(event);
      document.body.classList.remove("touch");
      if (engine.steers && !this.isCaptured) this.#capture();
      else engine.button(`Mouse ${event.button + 1}`, true);
    });
    addEventListener("mouseup", (event) => {
      if (event.button > 2) event.preventDefault(); // or the side buttons would leave the page
      engine.button(`Mouse ${event.button + 1}`, false);
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      engine.isStirred = true;
      engine.wasm._web_wheel(-event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3));
    }, { passive: false });
    document.addEventListener("pointerlockchange", () => (this.#hasLostCapture = !this.isCaptured));
  }

  get isCaptured() {
    return document.pointerLockElement === this.canvas;
  }

  /** Call after each advance. */
  update() {
    const { steers } = this.engine;
    // The browser keeps Escape for itself, and frees the mouse. That is a wish to pause.
    if (this.#hasLostCapture && steers && this.#steered) {
      this.engine.button("Escape", true);
      this.engine.button("Escape", false);
    }
    if (steers && !this.#steered && !document.body.classList.contains("touch")) this.#capture();
    if (!steers && this.isCaptured) document.exitPointerLock();
    this.#hasLostCapture = false;
    this.#steered = steers;
  }

  /** A browser refuses for a second or so after Escape. The game then asks for a click, which tries again. */
  #capture() {
    Promise.resolve(this.canvas.requestPointerLock?.({ unadjustedMovement: true }))
      .catch((error) => (error.name === "NotSupportedError" ? this.canvas.requestPointerLock() : undefined))
      .catch(() => {});
  }
}
