// Loads the game, and runs it for each of the display's frames.
import { download, inflate } from "./download.js";
import { Engine } from "./engine.js";
import { Pad } from "./gamepad.js";
import { listenToKeys } from "./keyboard.js";
import { Mouse } from "./mouse.js";
import { Screen } from "./screen.js";
import { Speakers } from "./speakers.js";
import { offer, Storage } from "./storage.js";
import { Fingers } from "./touch.js";

/** @param {string} selector */
const element = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
const bar = /** @type {HTMLProgressElement} */ (element("progress"));
const message = element("#message");

/** @param {string} text */
function complain(text) {
  Object.assign(message, { textContent: text, hidden: false });
}

const address = new URLSearchParams(location.search);
const seed = address.get("seed") ?? "1";
if (!/^\d+$/.test(seed) || Number(seed) >= 2 ** 32) throw new Error("The seed should be a whole number from 0 to 4294967295.");

const [wasm, pack] = await download(["liminal.wasm", "game.pack"], bar);
const engine = await Engine.create(wasm);
const storage = new Storage(engine, (text) => {
  complain(text);
  setTimeout(() => (message.hidden ||= message.textContent === text), 10_000);
});
engine.start(await inflate(pack), address.get("level") ?? "", Number(seed));
bar.hidden = true;

const screen = new Screen(engine, canvas);
const speakers = new Speakers(engine);
const mouse = new Mouse(engine, canvas);
const fingers = new Fingers(engine, canvas, element("#stick"));
const pad = new Pad(engine);
listenToKeys(engine, () => canvas.toBlob((picture) => picture && offer("screenshot.png", picture)));

element("#fullscreen").hidden = !document.fullscreenEnabled;
element("#fullscreen").addEventListener("click", () => {
  void (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  canvas.focus();
});

/** @param {boolean} isFocused */
function focus(isFocused) {
  engine.isStirred = true;
  engine.wasm._web_focus(isFocused);
  storage.flush();
}
addEventListener("focus", () => focus(true));
addEventListener("blur", () => focus(false));
addEventListener("pagehide", () => focus(false));
document.addEventListener("visibilitychange", () => focus(!document.hidden));
canvas.focus();

let last = performance.now();

/** @param {number} now */
function frame(now) {
  const gap = Math.max(now - last, 0);
  last = now;
  pad.update();
  if (engine.wasm._web_is_idle() && !engine.isStirred) return;
  engine.isStirred = false;
  const began = performance.now();
  const wasLoading = engine.wasm._web_is_loading();
  fingers.update();
  engine.attempt("advance", gap / 1000, mouse.isCaptured);
  mouse.update();
  document.body.classList.toggle("walking", engine.steers);
  speakers.feed();
  screen.show();
  if (!wasLoading && !engine.wasm._web_is_idle()) screen.adapt(performance.now() - began, gap);
  storage.flush();
  const title = engine.call("title");
  if (document.title !== title) document.title = title;
}

requestAnimationFrame(function loop(now) {
  try {
    frame(now);
    requestAnimationFrame(loop);
  } catch (error) {
    complain(`The game has stopped. ${/** @type {Error} */ (error).message}`);
  }
});
