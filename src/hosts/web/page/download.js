/**
 * Fetches files side by side, and shows how far they have got.
 * @param {string[]} names
 * @param {HTMLProgressElement} bar
 */
export function download(names, bar) {
  const shares = names.map(() => 0);
  return Promise.all(
    names.map(async (name, index) => {
      try {
        const response = await fetch(name);
        if (!response.ok || !response.body) throw new Error(`the host answered ${response.status}`);
        const size = Number(response.headers.get("Content-Length")) || Infinity;
        const counter = new TransformStream({
          transform(chunk, next) {
            shares[index] = Math.min(shares[index] + chunk.length / size, 1);
            bar.value = shares.reduce((sum, share) => sum + share) / names.length;
            next.enqueue(chunk);
          },
        });
        return await new Response(response.body.pipeThrough(counter)).arrayBuffer();
      } catch (cause) {
        throw new Error(`${name} could not be downloaded: ${/** @type {Error} */ (cause).message}`, { cause });
      }
    }),
  );
}

/** @param {ArrayBuffer} pack */
export async function inflate(pack) {
  const stream = new Blob([pack]).stream().pipeThrough(new DecompressionStream("deflate"));
  try {
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch (cause) {
    throw new Error("game.pack is damaged.", { cause });
  }
}
