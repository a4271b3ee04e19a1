// Times the browser build in Chromium: node bench/web/browser.js WAD MAP POSES.csv
import { copyFileSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { finish, folder, liminal, open, root, write } from "../../tests/web/support.js";

const summary = (times) => {
  times.sort((a, b) => a - b);
  const rounded = (value) => Math.round(value * 100) / 100;
  return { mean_ms: rounded(times.reduce((a, b) => a + b) / times.length), p99_ms: rounded(times[Math.floor(0.99 * times.length)]) };
};

async function doomFrames([wad, map, csv]) {
  liminal("export", "web", resolve(wad), "--map", map, "--no-things", "-o", "doom");
  for (const name of ["liminal_web_bench.js", "liminal_web_bench.wasm"]) copyFileSync(join(root, "build/web/bin", name), join(folder, "doom", name));
  write("doom/bench.html", "");
  const poses = readFileSync(csv, "utf8").trim().split("\n").map((row) => row.split(",").map(Number)).filter(([x]) => !Number.isNaN(x));
  const page = await open("doom/bench.html");
  const times = await page.evaluate(async (poses) => {
    const wasm = await (await import("./liminal_web_bench.js")).default();
    const pack = await (await import("./download.js")).inflate(await (await fetch("game.pack")).arrayBuffer());
    const pointer = wasm._malloc(pack.length);
    wasm.HEAPU8.set(pack, pointer);
    wasm._bench_load(pointer, pack.length);
    const time = (pose) => {
      const began = performance.now();
      wasm._bench_draw(...pose, 106.26);
      return performance.now() - began;
    };
    // The browser optimises what has run for a while.
    poses.forEach(time);
    await new Promise((done) => setTimeout(done, 2000));
    return poses.map(time);
  }, poses);
  await page.close();
  return summary(times);
}

// Turns and walks for some seconds, with the page's own loop.
async function play(level, seconds) {
  const page = await open(`game/?level=${level}`, { viewport: { width: 1280, height: 720 } }, (page) => page.addInitScript(() => {
    const { putImageData } = CanvasRenderingContext2D.prototype;
    window.shown = [];
    CanvasRenderingContext2D.prototype.putImageData = function (...values) {
      putImageData.apply(this, values);
      window.shown.push([performance.now(), this.canvas.height]);
    };
  }));
  await page.waitForTimeout(8000);
  await page.keyboard.down("w");
  const skipped = await page.evaluate(() => window.shown.length);
  for (let second = 0; second < seconds; second++) {
    await page.keyboard.press("ArrowLeft", { delay: second % 3 === 2 ? 400 : 0 });
    await page.waitForTimeout(1000);
  }
  const all = await page.evaluate(() => window.shown);
  await page.close();
  const shown = all.slice(skipped);
  const gaps = shown.slice(1).map(([time], i) => time - shown[i][0]);
  return { first_frame_ms: Math.round(all[0][0]), fps: Math.round(1000 / summary(gaps).mean_ms), worst_gap_ms: Math.round(Math.max(...gaps)), least_height: Math.min(...shown.map(([, height]) => height)) };
}

liminal("export", "web", "-o", "game");
liminal("export", "web", "-o", "game.zip");
console.log("zip_bytes", statSync(join(folder, "game.zip")).size);
if (process.argv.length > 4) console.log("doom", await doomFrames(process.argv.slice(2)));
for (const level of process.env.LIMINAL_LEVELS?.split(",") ?? ["1-yellow-rooms", "3-baths", "5-caverns", "endless"]) {
  if (level) console.log(level, await play(level, 8));
}
await finish();
