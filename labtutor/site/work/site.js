// What the site supplies, and where in it the student had got to.

/** The site at `root`, as its course.json describes it. */
export async function openSite(root) {
  async function fetched(address) {
    // A rebuilt site must not be hidden by the browser's cache.
    const response = await fetch(new URL(address, root), { cache: "no-cache" });
    if (!response.ok) {
      throw new Error(`${address} is missing from the site`);
    }
    return response;
  }

  async function file(path) {
    const response = await fetched(`files/${path.split("/").map(encodeURIComponent).join("/")}`);
    const modified = Date.parse(response.headers.get("Last-Modified")) || undefined;
    return { path, bytes: new Uint8Array(await response.arrayBuffer()), modified };
  }

  const course = await (await fetched("course.json")).json();
  const storage = course.storage.replace("{path}", () => root.pathname);
  const notes = new Map();
  return {
    root,
    storage,
    notebooks: course.notebooks,
    runOnOpening: course.runOnOpening ?? [],
    file,
    labAddress: (path) => new URL(`lab/index.html?path=${encodeURIComponent(path)}`, root),

    /** The instructor's own files, such as a course file, which a laptop's kit lacks. */
    extras: () => Promise.all((course.extras ?? []).map(file)),

    /** A small fact that outlives the page, such as "place": the notebook that was last in front. */
    noted(key) {
      try {
        return localStorage.getItem(`${storage}:${key}`);
      } catch {
        return notes.get(key) ?? null;
      }
    },

    note(key, value) {
      notes.set(key, value);
      try {
        localStorage.setItem(`${storage}:${key}`, value);
      } catch {
        // Blocked or full storage has its own warning.
      }
    },
  };
}

/** Whether a path is one of the site's notebooks, or one of the student's files. */
export async function isThere(path, site, store) {
  return Boolean(path && (site.notebooks.includes(path) || (await store?.read(path))));
}

/** The student's place, if that notebook is still there. */
export async function placeIn(site, store) {
  const path = site.noted("place");
  return (await isThere(path, site, store)) ? path : null;
}
