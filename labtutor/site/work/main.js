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
  const isFramed = window.top !== window;
  const place = await placeIn(site, store);
  if (place && isArriving() && !isFramed) {
    location.replace(site.labAddress(place));
    return;
  }
  const wayTo = (path) => path && link(`Carry on with ${path}`, site.labAddress(path));
  const page = { sync() {}, documents: () => [], hasFailed: () => false, show: wayTo };
  const desk = new Desk({ site, store, isPersistent: Boolean(store), panel: new Panel(home), page });
  await (isFramed ? inFrame(site, desk) : desk.open(place ? [wayTo(place)] : []));
}

/** A frame has storage of its own, or none, so every way into the lab leads out of it. */
async function inFrame(site, desk) {
  const asked = new URLSearchParams(location.search).get("path");
  const start = document.getElementById("start");
  start.textContent = "Open the lab in a tab of its own";
  start.href = asked ? site.labAddress(asked) : site.root;
  start.parentElement.append(document.createElement("br"), `If it does not open, go to ${start.href}`);
  for (const each of document.links) {
    Object.assign(each, { target: "_blank", rel: "noopener" });
  }
  if ((await desk.store?.all())?.length) {
    desk.panel.setRow([desk.downloadButton()]);
    desk.panel.setWhere(
      'You have work in this frame, which that tab may not see. Download it, and press "Open a download" there.',
    );
  }
}

/** Open the files that the address names, or else the student's place, as a reload then will. */
async function resume(site, lab, desk) {
  const address = new URL(location.href);
  const asked = address.searchParams.getAll("path");
  const paths = asked.length ? asked : [await placeIn(site, desk.store)];
  for (const path of paths.filter(Boolean)) {
    await desk.trying(`${path} could not be opened`, () => lab.open(path));
  }
  lab.followStudent();
  address.searchParams.delete("path");
  history.replaceState(history.state, "", address);
}

async function inLab(site) {
  const app = await startedApp();
  const persistent = await persistentStore(site.storage);
  const isPersistent = Boolean(persistent);
  const store = persistent ?? (await temporaryStore(app.serviceManager.contents));
  const panel = new Panel(barAbove(app));
  const lab = new Lab(app, {
    site,
    store,
    isPersistent,
    onSynced() {
      desk.checkStorage();
      desk.backup.notice();
    },
    onKept: (path, copy) =>
      panel.tell(
        copy,
        `${path} was also changed elsewhere, as in another tab. That version is kept as ${copy}.`,
      ),
  });
  const desk = new Desk({ site, store, isPersistent, panel, page: lab });
  await resume(site, lab, desk).catch(console.warn);
  await desk.open([link("Start page", new URL("index.html?start", site.root))]);
}
