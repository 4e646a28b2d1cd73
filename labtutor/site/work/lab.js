// The lab as a page that holds work: its open documents, and the room for the panel above it.

import { Autosave } from "./autosave.js";
import { isNotebook } from "./files.js";

const POLL_MS = 50;

/** JupyterLab, once it has started. Nothing announces `window.jupyterapp`. */
export async function startedApp() {
  while (!window.jupyterapp) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  await window.jupyterapp.restored;
  return window.jupyterapp;
}

/** An element across the top of the lab, which moves down to make room for it. */
export function barAbove(app) {
  const bar = document.createElement("div");
  bar.id = "work";
  bar.className = "work-bar";
  document.body.prepend(bar);
  new ResizeObserver(() => {
    app.shell.node.style.top = `${bar.offsetHeight}px`;
    window.dispatchEvent(new Event("resize"));
  }).observe(bar);
  return bar;
}

export class Lab {
  asksToPersist = true;
  #app;
  #work;
  #isResumed = false; // Until then, the tab in front may not be the student's choice.
  #run = new WeakSet();
  #watched = new WeakSet();
  #autosaves = new Map(); // by JupyterLab's context

  constructor(app, work) {
    this.#app = app;
    this.#work = { ...work, contents: app.serviceManager.contents };
    app.shell.layoutModified.connect(() => this.#look());
    app.shell.currentChanged.connect(() => this.#look());
    this.#look();
    window.addEventListener("focus", () => this.sync());
    document.addEventListener("visibilitychange", () => this.sync());
    window.addEventListener("beforeunload", (event) => {
      if (!work.isPersistent || this.unsaved().length) {
        this.sync();
        event.preventDefault();
      }
    });
  }

  /** Save what is open, or load it again if it has been changed elsewhere. */
  async sync() {
    await Promise.all([...this.#autosaves.values()].map((each) => each.sync()));
  }

  /** The open documents, as they are on the screen. */
  documents() {
    return [...this.#autosaves.values()].filter((each) => each.isOwn()).map((each) => each.file());
  }

  /** The open documents that hold more than the store does. */
  unsaved() {
    return [...this.#autosaves.values()]
      .filter((each) => each.isUnsaved())
      .map((each) => each.file());
  }

  hasFailed() {
    return [...this.#autosaves.values()].some((each) => each.hasFailed);
  }

  /** Show the store as it now is, with this notebook in front if one is given. */
  async show(path) {
    await this.sync();
    await this.#app.commands.execute("filebrowser:refresh");
    if (path) {
      await this.open(path);
    }
  }

  /** Put a file in front. */
  async open(path) {
    await this.#app.commands.execute("docmanager:open", { path });
  }

  /** From now on, the notebook in front is the student's place. */
  followStudent() {
    this.#isResumed = true;
    this.#look();
  }

  #look() {
    for (const { context } of this.#app.shell.widgets("main")) {
      if (context && !this.#watched.has(context)) {
        this.#watched.add(context);
        context.ready.then(() => this.#watch(context));
      }
    }
    const path = this.#app.shell.currentWidget?.context?.path;
    if (this.#isResumed && path && isNotebook(path)) {
      this.#work.site.note("place", path);
      this.#runIfAsked(this.#app.shell.currentWidget).catch(console.warn);
    }
  }

  /** A notebook that is only boxes to type in has no cell for anyone to run. */
  async #runIfAsked({ context, sessionContext, content, revealed }) {
    if (this.#work.site.runOnOpening.includes(context.path) && !this.#run.has(context)) {
      this.#run.add(context);
      await Promise.all([revealed, sessionContext.ready]);
      if (this.#app.shell.currentWidget.content !== content) {
        this.#run.delete(context);
        return;
      }
      await this.#app.commands.execute("notebook:run-all-cells");
      content.activeCellIndex = 0;
      await content.scrollToItem(0);
    }
  }

  #watch(context) {
    if (context.isDisposed || context.contentsModel.format === "base64") {
      return; // A picture is only looked at.
    }
    this.#autosaves.set(context, new Autosave(context, this.#work));
    context.pathChanged.connect(() => this.#look());
    context.disposed.connect(() => this.#autosaves.delete(context));
  }
}
