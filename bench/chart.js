// Draws the first table of docs/speed.md as SVG: node bench/chart.js > docs/pictures/speed.svg
import { readFileSync } from "node:fs";

const SERIES = [
  { name: "dsda-doom, 32-bit", colour: "#8c8c8c" },
  { name: "dsda-doom, 8-bit", colour: "#c4c4c4" },
  { name: "Liminal, one thread", colour: "#2f6fb3" },
  { name: "two threads", colour: "#7fb6ea" },
];
const [LEFT, TOP, BAR, GROUP, WIDTH] = [70, 64, 13, 66, 720];

const page = readFileSync(new URL("../docs/speed.md", import.meta.url), "utf8");
const maps = [...page.matchAll(/^\| (E\dM\d|MAP\d\d) \|(.*)/gm)].map(([, name, cells]) => ({
  name,
  times: cells.split("|", SERIES.length).map(parseFloat),
}));
const perMillisecond = (WIDTH - LEFT - 50) / Math.max(...maps.flatMap(({ times }) => times));

/** @type {(x: number, y: number, words: string, size: number) => string} */
const text = (x, y, words, size) => `<text x="${x}" y="${y}" font-size="${size}">${words}</text>`;
/** @type {(x: number, y: number, width: number, colour: string) => string} */
const bar = (x, y, width, colour) => `<rect x="${x}" y="${y}" width="${width}" height="${BAR - 1}" fill="${colour}"/>`;

const legend = SERIES.map(({ name, colour }, i) => bar(LEFT + 160 * i, 38, BAR, colour) + text(LEFT + 160 * i + 18, 48, name, 13));
const groups = maps.flatMap(({ name, times }, row) => [
  text(12, TOP + GROUP * row + 30, name, 14),
  ...times.map((time, i) => {
    const [y, width] = [TOP + GROUP * row + BAR * i, Math.round(time * perMillisecond)];
    return bar(LEFT, y, width, SERIES[i].colour) + text(LEFT + width + 5, y + 10, time.toFixed(2), 11);
  }),
]);
console.log(`<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${TOP + GROUP * maps.length}" font-family="sans-serif">
<rect width="100%" height="100%" fill="white"/>
${[text(12, 24, "Milliseconds for a frame of 1920x1080. Shorter is better.", 15), ...legend, ...groups].join("\n")}
</svg>`);
