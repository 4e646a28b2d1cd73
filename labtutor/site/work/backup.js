// Keeps a copy of the work outside the browser, which may erase what a site has stored.
// The copy is in a folder that the student has chosen or, failing that, among their downloads.

import { DOWNLOAD } from "./download.js";
import { PROGRESS, fingerprint, isUntouched } from "./files.js";
import { button, offer } from "./panel.js";
import { chosenFolder, rememberFolder } from "./store.js";

const PAUSE_MS = 2000; // from a save to its copy in the folder
const MINUTES = 15; // for which work may wait for a download
const WAIT_MS = MINUTES * 60_000;
const WRITING = { mode: "readwrite" };

const SAVED = "Your work is saved as you type, in this browser";
const WHERE = {
  folder: (name) => `${SAVED} and as ${DOWNLOAD} in your folder ${name}.`,
  lasting: `${SAVED} only. A private window, a guest account or clearing the browser erases it: download it first.`,
  downloads: `${SAVED} only, which may erase it. So a backup is downloaded every ${MINUTES} minutes, and when you leave.`,
};

/** The same for any two sets of files in which the same was typed. With nothing typed, "". */
function digestOf(files) {
  const own = files.filter((file) => file.path !== PROGRESS && !isUntouched(file));
  return own.map((file) => `${file.path} ${fingerprint(file)}`).sort().join("\n");
}

/** Its name has the time, so that nobody hands in an early one by mistake. */
function backupName() {
  const time = new Date().toLocaleString("sv", { dateStyle: "short", timeStyle: "short" });
  return `my-work backup ${time.replace(":", ".")}.zip`;
}

/** `desk` has `gather()`, `latest()`, `packed()`, `takeIn(zip)` and `trying(failure, act)`. */
export class Backup {
  #desk;
  #folder = null; // while it may be written to
  #isLasting = false; // The browser has promised to keep the site's storage.
  #isStaying = false; // The student is going to the site's other page.
  #soon = null;
  #later = null;
  #queue = Promise.resolve();

  constructor(desk) {
    this.#desk = desk;
  }

  /** The button for a folder, in a browser that has such a thing. */
  controls() {
    const choose = async () => this.#use(await showDirectoryPicker(WRITING).catch(() => null));
    return window.showDirectoryPicker ? [button("Save to a folder", choose)] : [];
  }

  /** Only the lab asks for lasting storage, since a browser may put that to the student. */
  async start(asks) {
    const { panel, site } = this.#desk;
    addEventListener("beforeunload", (event) => this.#onLeaving(event));
    addEventListener("click", ({ target }) => {
      this.#isStaying = Boolean(target.closest?.("a")?.href.startsWith(site.root.href));
    });
    this.#say();
    navigator.storage?.[asks ? "persist" : "persisted"]?.().then((isLasting) => {
      this.#isLasting = isLasting;
      this.#say();
    }, console.warn);
    const folder = await chosenFolder(site.storage);
    if (folder && (await folder.queryPermission(WRITING)) !== "granted") {
      const allow = async () => (await folder.requestPermission(WRITING)) === "granted" && this.#use(folder);
      panel.tell("folder", `Go on saving to your folder ${folder.name}?`, button("Go on saving", allow));
    } else {
      await this.#use(folder);
    }
    this.notice();
  }

  /** Work may have changed. */
  notice() {
    this.#soon ??= setTimeout(() => {
      this.#soon = null;
      this.#queue = this.#queue.then(() => this.#copy());
    }, PAUSE_MS);
  }

  /** The work as it now is has been handed to the student. */
  noteCopied() {
    this.#desk.site.note("copied", digestOf(this.#desk.latest()));
    clearTimeout(this.#later);
    this.#later = null;
  }

  #isBehind() {
    const digest = digestOf(this.#desk.latest());
    return digest !== "" && digest !== this.#desk.site.noted("copied");
  }

  #say() {
    const own = this.#isLasting ? WHERE.lasting : WHERE.downloads;
    const where = this.#folder ? WHERE.folder(this.#folder.name) : own;
    this.#desk.panel.setWhere(this.#desk.isPersistent ? where : "");
  }

  async #use(folder) {
    if (folder) {
      this.#folder = folder;
      this.#desk.panel.clear("folder");
      await rememberFolder(this.#desk.site.storage, folder);
      await (this.#queue = this.#queue.then(() => this.#copy()));
    }
  }

  async #copy() {
    await this.#desk.gather().catch(console.warn);
    if (this.#folder) {
      const failure = `Your work is no longer saved to the folder ${this.#folder.name}`;
      const isWritten = await this.#desk.trying(failure, () => this.#write());
      this.#folder = isWritten ? this.#folder : null;
      this.#say();
    }
    if (!this.#folder && this.#isBehind()) {
      this.#later ??= setTimeout(() => this.#download(), WAIT_MS);
    }
  }

  /** A copy that this browser did not write may hold other work, so that is taken in first. */
  async #write() {
    const handle = await this.#folder.getFileHandle(DOWNLOAD, { create: true });
    const there = await handle.getFile();
    const { site } = this.#desk;
    if (there.size && String(there.lastModified) !== site.noted("written")) {
      await this.#desk.takeIn(there);
      await this.#desk.gather();
    }
    const bytes = this.#desk.packed();
    const stream = await handle.createWritable(); // The file is replaced whole, or not at all.
    await stream.write(bytes);
    await stream.close();
    site.note("written", String((await handle.getFile()).lastModified));
    this.noteCopied();
  }

  /** Gives whether there was anything to download. */
  #download() {
    this.#later = null;
    if (this.#isLasting || this.#folder || !this.#isBehind()) {
      return false;
    }
    const name = backupName();
    offer(name, this.#desk.packed());
    this.noteCopied();
    this.#desk.panel.tell("backup", `A backup is among your downloads, as ${name}.`);
    return true;
  }

  /** The browser's question holds the page open while the download starts. */
  #onLeaving(event) {
    if (this.#isStaying) {
      return;
    }
    if (this.#folder ? this.#isBehind() : this.#download()) {
      event.preventDefault();
    }
  }
}
