import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { browser, finish, folder, liminal, open, port, shows, write } from "./support.js";

// A red room, and through a portal that turns the corner, a blue room with a green wall on the right.
const LEVEL = `
start.at = [1, 2]
material = { red = { image = "plain", tint = "#f00" }, green = { image = "plain", tint = "#0f0" }, blue = { image = "plain", tint = "#00f" } }
room = [{ name = "a", rect = [0, 0, 4, 4], material = "red" }, { name = "b", rect = [10, 0, 14, 3], material = "blue" }]
wall = { from = [14, 0], to = [14, 3], material = "green" }
portal = { from = "a.east", to = "b.south" }
sound.play = "drone"
`;
const TITLE = `</title><script>window.injected = 1</script> "&'`;
const [RED, GREEN, BLUE] = ["r > 150 && g + b < 20", "g > 150 && r + b < 20", "b > 150 && r + g < 20"];
const DIM_BLUE = "b > 30 && b < 130 && r + g < 20";
const inRedRoom = (page) => shows(page, 0.5, 0.02, RED);
const inBlueRoom = (page) => shows(page, 0.5, 0.02, BLUE);
const titleIsUp = (page) => shows(page, 0.9, 0.02, "r > 100 && r < 180");
const messageOf = async (page) => (await page.waitForSelector("#message")).textContent();

before(() => {
  write("level.toml", LEVEL);
  liminal("export", "web", "level.toml", "-o", "single");
  for (const id of ["one", "two"]) {
    write(`${id}_source/level.toml`, LEVEL);
    write(`${id}_source/game.toml`, `id = "${id}"\ntitle = ${JSON.stringify(TITLE)}\nlevels = ["level.toml"]`);
    liminal("export", "web", `${id}_source`, "-o", id);
  }
  liminal("export", "web", "-o", "game");
});
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(finish);

test("the game's zip is small, and it starts, plays and follows links", async () => {
  liminal("export", "web", "-o", "game.zip");
  assert.ok(statSync(join(folder, "game.zip")).size < 2e6);
  const page = await open("game/");
  await shows(page, 0.9, 0.3, "r > 20 && r > b");
  await page.keyboard.press("Enter");
  await shows(page, 0.9, 0.4, "r > 110 && b < 0.75 * g");
  for (const [link, colour] of [["3-baths", "b > r && g > 60"], ["gallery", "r > b && r > 30"], ["endless&seed=7", "g > 20"]]) {
    await page.goto(page.url().replace(/\?.*|$/, `?level=${link}`));
    await shows(page, 0.75, 0.8, colour);
  }
  assert.match(await page.evaluate(() => Object.values(localStorage).join()), /"level":"1-yellow/, "a link cost the player their place");
});

test("it walks through a portal inside another site's frame, and fills it at any size", async () => {
  write("frame.html", `<iframe src="http://localhost:${port}/single/" style="width: 80vw; height: 80vh"></iframe>`);
  const page = await open("frame.html", { viewport: { width: 400, height: 300 } });
  const frame = await (await page.waitForSelector("iframe")).contentFrame();
  await inRedRoom(frame);
  assert.equal(await frame.evaluate(() => crossOriginIsolated), false);
  await page.mouse.click(100, 100);
  await page.keyboard.down("w");
  await inBlueRoom(frame);
  await page.setViewportSize({ width: 300, height: 200 });
  await frame.waitForFunction(() => {
    const { width, height } = document.querySelector("canvas");
    return Math.abs(width / height - 1.5) < 0.01;
  });
});

test("the pointer is captured again after Escape, and a wild move does not spin the view", async () => {
  const page = await open("single/");
  const isCaptured = (wanted) => page.waitForFunction((wanted) => Boolean(document.pointerLockElement) === wanted, wanted);
  const look = (movementX) => page.evaluate((movementX) => dispatchEvent(new MouseEvent("mousemove", { movementX })), movementX);
  await inRedRoom(page);
  await page.mouse.click(320, 100);
  await isCaptured(true);
  await page.evaluate(() => {
    document.exitPointerLock();
    // As a browser does just after Escape.
    const canvas = document.querySelector("canvas");
    canvas.requestPointerLock = () => delete canvas.requestPointerLock && Promise.reject(new DOMException("too soon"));
  });
  await shows(page, 0.5, 0.5, DIM_BLUE);
  await page.keyboard.press("Enter");
  await shows(page, 0.5, 0.5, BLUE);
  await shows(page, 0.31, 0.915, "b < 130 && r < 30");
  await isCaptured(false);
  await page.mouse.click(320, 100);
  await isCaptured(true);
  await look(7500);
  await page.waitForTimeout(200);
  await shows(page, 0.5, 0.5, BLUE);
  await look(750);
  await shows(page, 0.5, 0.5, RED);
  await page.evaluate(() => document.exitPointerLock());
  await shows(page, 0.5, 0.5, "r < 130");
  await page.keyboard.press("Enter");
  await isCaptured(true);
});

test("the lab's light can be dragged", async () => {
  const page = await open("single/?level=lab");
  await shows(page, 0.25, 0.5, "r > 240");
  await page.mouse.move(160, 180);
  await page.mouse.down();
  await page.waitForTimeout(200);
  await page.mouse.move(560, 180, { steps: 4 });
  await shows(page, 0.875, 0.5, "r > 240");
  await shows(page, 0.25, 0.5, "r < 200");
});

test("on a phone, fingers choose, walk, look and pause", async () => {
  const page = await open("one/", { hasTouch: true, isMobile: true, deviceScaleFactor: 2 });
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...points) => session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
  await titleIsUp(page);
  await page.touchscreen.tap(80, 170);
  await inRedRoom(page);
  await touch("touchStart", [100, 250]);
  await touch("touchMove", [100, 180]);
  await shows(page, 0.99, 0.5, BLUE);
  await touch("touchEnd");
  await touch("touchStart", [280, 100]);
  await touch("touchMove", [590, 100]);
  await shows(page, 0.5, 0.5, GREEN);
  await touch("touchEnd");
  await page.tap("#pause");
  await shows(page, 0.7, 0.5, "g < 130");
  await page.waitForFunction(() => document.querySelector("canvas").width === 1280);
});

test("a gamepad begins and walks", async () => {
  const page = await open("one/", {}, (page) => page.addInitScript(() => {
    window.pad = { mapping: "standard", axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })) };
    navigator.getGamepads = () => [null, window.pad];
  }));
  await titleIsUp(page);
  await page.evaluate(() => (window.pad.buttons[0].pressed = true));
  await inRedRoom(page);
  await page.evaluate(() => (window.pad.axes[1] = -1));
  await inBlueRoom(page);
});

test("it sounds after a key, continues after a reload, and keeps each game's save apart", async () => {
  const page = await open("one/", {}, (page) => page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      window.sounded ||= this.context.state === "running" && this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.01);
      start.call(this, when);
    };
  }));
  await titleIsUp(page);
  assert.equal(await page.title(), TITLE);
  assert.equal(await page.evaluate(() => window.injected), undefined);
  await page.keyboard.press("Enter");
  await page.waitForFunction(() => window.sounded);
  await page.keyboard.down("w");
  await inBlueRoom(page);
  await page.keyboard.up("w");
  for (const [game, arrives] of [["two", inRedRoom], ["one", inBlueRoom]]) {
    await page.goto(page.url().replace(/\w+\/$/, `${game}/`));
    await titleIsUp(page);
    await page.keyboard.press("Enter");
    await arrives(page);
  }
});

test("with storage blocked it says so, and plays", async () => {
  const page = await open("single/", {}, (page) => page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", { get() { throw new DOMException("no", "SecurityError"); } })));
  assert.match(await messageOf(page), /will not be saved/);
  await inRedRoom(page);
});

test("what cannot be loaded gives a message", async () => {
  for (const file of ["liminal.wasm", "game.pack", "engine.js"]) {
    const page = await open("single/", {}, (page) => page.route(`**/${file}`, (route) => route.fulfill({ status: 503 })));
    assert.match(await messageOf(page), /could not be/);
  }
  assert.match(await messageOf(await open("single/?seed=x")), /whole number/);
  liminal("export", "web", "level.toml", "-o", "broken");
  const file = join(folder, "broken/game.pack");
  const good = readFileSync(file);
  const withByte = (at) => deflateSync(inflateSync(good).fill(9, at, at + 1));
  for (const [bytes, cause] of [[good.subarray(0, 60), /damaged/], [withByte(12), /version 9/], [withByte(99), /damaged/]]) {
    writeFileSync(file, bytes);
    assert.match(await messageOf(await open("broken/")), cause);
  }
});
