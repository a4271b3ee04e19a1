// The engine knows keys by SDL's names for their places.
/** @type {Record<string, string>} */
const NAMES = {
  Enter: "Return", NumpadEnter: "Keypad Enter", ShiftLeft: "Left Shift", ShiftRight: "Right Shift",
  ControlLeft: "Left Ctrl", ControlRight: "Right Ctrl", AltLeft: "Left Alt", AltRight: "Right Alt",
  Minus: "-", Equal: "=", BracketLeft: "[", BracketRight: "]", Backslash: "\\", Semicolon: ";", Quote: "'",
  Backquote: "`", Comma: ",", Period: ".", Slash: "/",
};

/** @param {string} code */
const nameOf = (code) => NAMES[code] ?? code.replace(/^(Key|Digit|Arrow)/, "").replace("Numpad", "Keypad ");

/**
 * @param {import("./engine.js").Engine} engine
 * @param {() => void} photograph
 */
export function listenToKeys(engine, photograph) {
  /** @type {Set<string>} */
  const held = new Set();
  addEventListener("keydown", (event) => {
    // The browser's own shortcuts are left to it. Ctrl is not for ducking here, since with W it closes the page.
    if (event.ctrlKey || event.metaKey || event.altKey || !event.code || event.code === "F5" || event.code === "F11") return;
    event.preventDefault();
    held.add(event.code);
    document.body.classList.remove("touch");
    engine.isStirred = true;
    if (event.repeat) engine.call("repeat", nameOf(event.code));
    else if (event.code === "F12") photograph();
    else engine.button(nameOf(event.code), true);
  });
  addEventListener("keyup", ({ code, key }) => {
    // On macOS, keys that are let go while Command is down send nothing.
    for (const released of key === "Meta" ? [...held] : [code]) {
      held.delete(released);
      engine.button(nameOf(released), false);
    }
  });
}
