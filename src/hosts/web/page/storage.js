// Settings and saves, in localStorage. A save's name says which game it is of, so games on one host do not meet.
const PREFIX = "liminal/";

/**
 * Offers a file to the player.
 * @param {string} name
 * @param {Blob} blob
 */
export function offer(name, blob) {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(blob) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export class Storage {
  /**
   * @param {import("./engine.js").Engine} engine
   * @param {(message: string) => void} complain
   */
  constructor(engine, complain) {
    this.engine = engine;
    this.complain = complain;
    this.works = true;
    this.#attempt(() => {
      for (const [key, text] of Object.entries(localStorage)) {
        if (key.startsWith(PREFIX)) engine.call("stored", key.slice(PREFIX.length), text);
      }
    });
  }

  /** Carries out the engine's changes. */
  flush() {
    for (let change; (change = this.engine.call("next_change")); ) {
      const name = change.slice(0, change.indexOf("\n"));
      const text = change.slice(name.length + 1);
      if (name.endsWith(".toml")) offer(name, new Blob([text]));
      else this.#attempt(() => (text ? localStorage.setItem(PREFIX + name, text) : localStorage.removeItem(PREFIX + name)));
    }
  }

  /**
   * After one failure nothing more is tried, since a later change may count on that one.
   * @param {() => void} access
   */
  #attempt(access) {
    try {
      if (this.works) access();
    } catch {
      this.works = false;
      this.complain("This browser is not letting the game store anything, so your place will not be saved.");
    }
  }
}
