// What the student can do with their work, and what they are told. The same on both pages.

import { corrected, takeFresh } from "./corrections.js";
import { DOWNLOAD, importFiles, packed, unpacked } from "./download.js";
import { button, fileButton, offer } from "./panel.js";
import { placeIn } from "./site.js";

const LOW_BYTES = 5_000_000; // of room left: a few notebooks with their pictures

const WHERE =
  "Your work is saved as you type, in this browser only. A private window, a guest account or " +
  "clearing the browser erases it: download it first.";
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
 * `page` is the lab or the start page. It has `sync()`, `unsaved()`, `hasFailed()`, and
 * `show(path)`, which may give a control for the student to get there with.
 */
export class Desk {
  constructor({ site, store, isPersistent, panel, page }) {
    Object.assign(this, { site, store, isPersistent, panel, page });
  }

  /** Put up the buttons, with `others` after them, and whatever the student should know. */
  async open(others) {
    const download = button("Download my work", () =>
      this.#trying("Nothing was downloaded", () => this.#download()),
    );
    const upload = fileButton("Open a download", (file) =>
      this.#trying(`${file.name} could not be opened`, () => this.#openDownload(file)),
    );
    this.panel.setRow(
      this.store ? [download, upload, ...others] : others,
      this.isPersistent ? WHERE : "",
    );
    if (!(await pythonReachesFiles())) {
      this.panel.warn("drive", NO_DRIVE);
    }
    await this.checkStorage();
    await this.#offerCorrections();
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

  async #trying(failure, act) {
    try {
      await act();
    } catch (error) {
      const why =
        error.name === "QuotaExceededError" ? "this browser's storage is full" : error.message;
      this.panel.tell("result", `${failure}: ${why}.`);
    }
  }

  async #download() {
    await this.page.sync();
    const latest = [...(await this.store.all()), ...this.page.unsaved()];
    const files = [...new Map(latest.map((file) => [file.path, file])).values()];
    if (!files.length) {
      throw new Error("there is no work in this browser yet");
    }
    const extras = await this.site.extras().catch(() => []); // Being offline must not stop this.
    offer(DOWNLOAD, packed(files, extras, this.site.place()));
    this.panel.tell(
      "result",
      `Look for ${DOWNLOAD} among your downloads. Hand it in, or keep it to carry on elsewhere.`,
    );
  }

  async #openDownload(zip) {
    const { files, place } = unpacked(new Uint8Array(await zip.arrayBuffer()));
    await this.page.sync();
    const kept = await importFiles(this.store, files);
    if (place) {
      this.site.setPlace(place);
    }
    const control = await this.page.show(await placeIn(this.site, this.store));
    const copies = kept.length
      ? ` Different work was here already, and is kept as ${kept.join(", ")}.`
      : "";
    this.panel.tell("result", `Opened ${zip.name}.${copies}`, control ?? "");
    await this.#offerCorrections();
  }

  async #offerCorrections() {
    for (const fresh of this.store ? await corrected(this.site, this.store) : []) {
      const take = () => this.#trying("The fresh copy was not made", () => this.#takeFresh(fresh));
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
