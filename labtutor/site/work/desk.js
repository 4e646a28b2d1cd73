// What the student can do with their work, and what they are told. The same on both pages.

import { Backup } from "./backup.js";
import { corrected, takeFresh } from "./corrections.js";
import { DOWNLOAD, importFiles, packed, unpacked } from "./download.js";
import { button, fileButton, offer } from "./panel.js";
import { isThere, placeIn } from "./site.js";

const LOW_BYTES = 5_000_000; // of room left: a few notebooks with their pictures

const BLOCKED =
  "This browser does not let the site store anything. Before you leave or reload the lab, " +
  'press "Download my work" in it, or your work will be lost.';
const FAILED =
  "Your latest changes could not be saved: this browser's storage may be full. " +
  'Press "Download my work" now. The download includes them.';
const LOW = "This browser has almost no room left, so saving may fail. Download your work now.";
const NO_DRIVE =
  "Python cannot reach your files in this window, so your progress and the files that your code " +
  "writes are not kept. A private window, blocked storage or plain http can cause this.";

/** JupyterLite's kernel gets at the store through shared memory, or else a service worker. */
async function pythonReachesFiles() {
  try {
    await navigator.serviceWorker.getRegistration(); // throws where none is allowed
    return true;
  } catch {
    return window.crossOriginIsolated;
  }
}

/**
 * `page` is the lab or the start page. It has `sync()`, `documents()`, `hasFailed()`, and
 * `show(path)`, which may give a control for the student to get there with.
 */
export class Desk {
  #stored = [];
  #extras = null;
  backup = new Backup(this);

  constructor({ site, store, isPersistent, panel, page }) {
    Object.assign(this, { site, store, isPersistent, panel, page });
  }

  downloadButton() {
    const download = () => this.trying("Nothing was downloaded", () => this.#download());
    return button("Download my work", download);
  }

  /** Put up the buttons, with `others` after them, and whatever the student should know. */
  async open(others) {
    const upload = fileButton("Open a download", (file) =>
      this.trying(`${file.name} could not be opened`, () => this.takeIn(file)),
    );
    const own = this.store ? [this.downloadButton(), upload, ...this.backup.controls()] : [];
    this.panel.setRow([...own, ...others]);
    if (!(await pythonReachesFiles())) {
      this.panel.warn("drive", NO_DRIVE);
    }
    await this.checkStorage();
    await this.#offerCorrections();
    if (this.store) {
      await this.backup.start(this.page.asksToPersist);
    }
  }

  async checkStorage() {
    const room = await navigator.storage?.estimate?.().catch(() => null);
    if (!this.isPersistent) {
      this.panel.warn("storage", BLOCKED);
    } else if (this.page.hasFailed()) {
      this.panel.warn("storage", FAILED);
    } else if (room && room.quota - room.usage < LOW_BYTES) {
      this.panel.warn("storage", LOW);
    } else {
      this.panel.clear("storage");
    }
  }

  /** Gives whether `act` was done. If it was not, the student is told why. */
  async trying(failure, act) {
    try {
      await act();
      return true;
    } catch (error) {
      const why =
        error.name === "QuotaExceededError" ? "this browser's storage is full" : error.message;
      this.panel.tell("result", `${failure}: ${why.replace(/\.$/, "")}.`);
      return false;
    }
  }

  /** Read what is stored, so that a page that is closing need not wait for it. */
  async gather() {
    this.#stored = await this.store.all();
    this.#extras ??= await this.site.extras().catch(() => null); // Being offline must not stop this.
  }

  /** The files that were gathered, and over them the documents that are open. */
  latest() {
    const every = [...this.#stored, ...this.page.documents()];
    return [...new Map(every.map((file) => [file.path, file])).values()];
  }

  packed() {
    return packed(this.latest(), this.#extras ?? [], this.site.noted("place"));
  }

  async #download() {
    await this.page.sync();
    await this.gather();
    if (!this.latest().length) {
      throw new Error("there is no work in this browser yet");
    }
    offer(DOWNLOAD, this.packed());
    this.backup.noteCopied();
    this.panel.tell(
      "result",
      `Look for ${DOWNLOAD} among your downloads. Hand it in, or keep it to carry on elsewhere.`,
    );
  }

  async takeIn(zip) {
    const { files, place } = unpacked(new Uint8Array(await zip.arrayBuffer()), zip.lastModified);
    await this.page.sync();
    const said = await importFiles(this.store, files);
    if (place) {
      this.site.note("place", place);
    }
    const front = (await isThere(place, this.site, this.store)) ? place : null;
    const control = await this.page.show(front ?? (await placeIn(this.site, this.store)));
    this.panel.tell("result", [`Opened ${zip.name}.`, ...said].join(" "), control ?? "");
    await this.#offerCorrections();
  }

  async #offerCorrections() {
    for (const fresh of this.store ? await corrected(this.site, this.store) : []) {
      const take = () => this.trying("The fresh copy was not made", () => this.#takeFresh(fresh));
      const text = `${fresh.path} has been changed on the site since you began it. If you get the fresh copy, your work is kept beside it.`;
      this.panel.tell(fresh.path, text, button("Get the fresh copy", take));
    }
  }

  async #takeFresh(fresh) {
    await this.page.sync();
    const kept = await takeFresh(this.store, fresh);
    const control = await this.page.show(fresh.path);
    const yours = kept ? ` Your work is in ${kept}: copy your answers across from there.` : "";
    this.panel.tell(fresh.path, `${fresh.path} is now the fresh copy.${yours}`, control ?? "");
  }
}
