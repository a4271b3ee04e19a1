// Exports games, serves them as a plain host would, and opens them in Chromium.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const folder = mkdtempSync(join(tmpdir(), "liminal-web-"));

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const server = createServer((request, response) => {
  const { pathname } = new URL(request.url, "http://localhost");
  const file = join(folder, pathname, pathname.endsWith("/") ? "index.html" : "");
  if (!existsSync(file)) return response.writeHead(404).end();
  response.setHeader("Content-Type", TYPES[extname(file)] ?? "application/octet-stream").end(readFileSync(file));
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
export const { port } = server.address();

export const browser = await chromium.launch({
  executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--autoplay-policy=document-user-activation-required"],
});

export async function finish() {
  await browser.close();
  server.close();
  rmSync(folder, { recursive: true });
}

export function write(name, text) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), text);
}

export function liminal(...words) {
  return execFileSync(join(root, "build/bin/liminal"), words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

export async function open(path, options = {}, prepare = () => {}) {
  const context = options.context ?? (await browser.newContext({ viewport: { width: 640, height: 360 }, ...options }));
  const page = await context.newPage();
  page.setDefaultTimeout(Number(process.env.LIMINAL_PATIENCE ?? 60) * 1000);
  await prepare(page);
  await page.goto(`http://127.0.0.1:${port}/${path}`);
  return page;
}

/** Waits until the canvas, at shares of its size, has a colour for which `test`, of r, g and b, holds. */
export function shows(page, x, y, test) {
  return page.waitForFunction(
    ([x, y, test]) => {
      const canvas = document.querySelector("canvas");
      if (!document.querySelector("progress")?.hidden) return false;
      const [r, g, b] = canvas.getContext("2d").getImageData(x * canvas.width, y * canvas.height, 1, 1).data;
      return new Function("r", "g", "b", `return ${test}`)(r, g, b);
    },
    [x, y, test],
    { polling: 50 },
  );
}
