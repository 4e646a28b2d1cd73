// Saves one open document soon after each change, and never over another tab's work.

import { STAMP, TYPED, fingerprint, textFile } from "./files.js";
import { keepCopy } from "./store.js";

const DELAY_MS = 400; // from a change to its save, so that a burst of keys costs one save

export class Autosave {
  #context;
  #work;
  #saved; // the fingerprint that this tab last loaded or saved
  #queue;
  #timer = null;
  #hasBeenSaved = false;
  hasFailed = false;

  /** `context` is JupyterLab's, and is ready. `work` has the site, the store, and whom to tell. */
  constructor(context, work) {
    this.#context = context;
    this.#work = work;
    this.#saved = fingerprint(this.file());
    this.#queue = this.#begin().catch(console.warn);
    let saving;
    context.saveState.connect((_, state) => {
      if (state === "started") {
        saving = fingerprint(this.file());
      } else if (state === "completed") {
        this.#saved = saving;
        this.#hasBeenSaved = true;
      }
    });
    context.model.contentChanged.connect(() => this.#saveSoon());
    this.#saveSoon();
  }

  /** The document as it is on the screen. */
  file() {
    const { path, model, contentsModel } = this.#context;
    const modified = model.dirty ? Date.now() : Date.parse(contentsModel?.last_modified);
    return { ...textFile(path, model.toString()), modified };
  }

  /** Whether it has been changed in this tab. */
  isOwn() {
    return this.#hasBeenSaved || this.isUnsaved();
  }

  /** Whether something has been typed that is not stored yet. */
  isUnsaved() {
    return this.#context.model.dirty && fingerprint(this.file()) !== this.#saved;
  }

  /** Bring the document and the store into step. It never rejects. */
  sync() {
    this.#queue = this.#queue
      .then(() => this.#sync())
      .then(
        () => this.#report(false),
        () => this.#report(!this.#context.isDisposed),
      );
    return this.#queue;
  }

  #report(hasFailed) {
    this.hasFailed = hasFailed;
    this.#work.onSynced();
  }

  /** Mark a lesson that has come from the site with its edition. */
  async #begin() {
    const { site, store } = this.#work;
    const { path, model } = this.#context;
    const stored = await store.read(path);
    if (stored && model.dirty) {
      this.#saved = fingerprint(stored); // Typing may have begun before this object did.
    } else if (!stored && model.cells && site.notebooks.includes(path)) {
      const { content } = await this.#work.contents.get(path, { content: true });
      this.#saved = fingerprint(textFile(path, JSON.stringify(content)));
      model.setMetadata(STAMP, this.#saved);
    }
  }

  #saveSoon() {
    this.#timer ??= setTimeout(async () => {
      await this.#queue;
      this.#timer = null;
      this.sync();
    }, DELAY_MS);
  }

  async #sync() {
    const context = this.#context;
    const stored = await this.#work.store.read(context.path);
    if (context.isDisposed) {
      return;
    }
    const here = fingerprint(this.file());
    const there = stored ? fingerprint(stored) : this.#saved;
    if (there !== this.#saved && there !== here) {
      if (here === this.#saved) {
        await context.revert();
        this.#saved = there;
        return;
      }
      if (context.model.dirty) {
        this.#work.onKept(context.path, await keepCopy(this.#work.store, stored));
      }
    }
    if (context.model.dirty) {
      await this.#save();
    } else if (there === here) {
      this.#saved = here;
    }
  }

  async #save() {
    const context = this.#context;
    if (context.model.cells && this.isUnsaved()) {
      context.model.setMetadata(TYPED, { at: Date.now(), fingerprint: fingerprint(this.file()) });
    }
    if (this.hasFailed) {
      // While this fails too, it spares the student JupyterLab's error dialog at every key.
      const file = this.file();
      await this.#work.store.write(file);
      this.#saved = fingerprint(file);
    }
    // Any other version has been kept by now, so JupyterLab need not ask which one to lose.
    const margin = context.lastModifiedCheckMargin;
    context.lastModifiedCheckMargin = Infinity;
    try {
      await context.save();
    } finally {
      context.lastModifiedCheckMargin = margin;
    }
  }
}
