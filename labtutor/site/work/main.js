// Sets up the page that this is: the start page, or the lab.

import { Desk } from "./desk.js";
import { Lab, barAbove, startedApp } from "./lab.js";
import { Panel, link } from "./panel.js";
import { openSite, placeIn } from "./site.js";
import { persistentStore, temporaryStore } from "./store.js";

export async function start(root) {
  const site = await openSite(root);
  const home = document.getElementById("work");
  await (home ? onStartPage(site, home) : inLab(site));
}

/** Whether the student came by the bare link, and not by Back, a reload or the lab's own link. */
function isArriving() {
  const [navigation] = performance.getEntriesByType("navigation");
  return navigation?.type === "navigate" && !new URLSearchParams(location.search).has("start");
}

async function onStartPage(site, home) {
  const store = await persistentStore(site.storage);
  const place = await placeIn(site, store);
  if (place && isArriving()) {
    location.replace(site.labAddress(place));
    return;
  }
  const wayTo = (path) => path && link(`Carry on with ${path}`, site.labAddress(path));
  const page = { sync() {}, unsaved: () => [], hasFailed: () => false, show: wayTo };
  const desk = new Desk({ site, store, isPersistent: Boolean(store), panel: new Panel(home), page });
  await desk.open(place ? [wayTo(place)] : []);
}

/** The file that the address named, or null. JupyterLite soon takes that out of `location`. */
function pathAskedFor() {
  const [navigation] = performance.getEntriesByType("navigation");
  return new URL(navigation?.name ?? location.href).searchParams.get("path");
}

async function inLab(site) {
  const app = await startedApp();
  const persistent = await persistentStore(site.storage);
  const isPersistent = Boolean(persistent);
  const store = persistent ?? temporaryStore(app.serviceManager.contents);
  const panel = new Panel(barAbove(app));
  const lab = new Lab(app, {
    site,
    store,
    isPersistent,
    onSynced: () => desk.checkStorage(),
    onKept: (path, copy) =>
      panel.tell(
        copy,
        `${path} was also changed elsewhere, as in another tab. That version is kept as ${copy}.`,
      ),
  });
  const desk = new Desk({ site, store, isPersistent, panel, page: lab });
  navigator.storage?.persist?.().catch(console.warn); // asks the browser not to clear it for room
  await lab.resume(pathAskedFor()).catch(console.warn);
  await desk.open([link("Start page", new URL("index.html?start", site.root))]);
}
