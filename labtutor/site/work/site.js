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
    return { path, bytes: new Uint8Array(await response.arrayBuffer()) };
  }

  const course = await (await fetched("course.json")).json();
  const storage = course.storage.replace("{path}", () => root.pathname);
  const placeKey = `${storage}:place`;
  return {
    root,
    storage,
    notebooks: course.notebooks,
    file,
    labAddress: (path) => new URL(`lab/index.html?path=${encodeURIComponent(path)}`, root),

    /** The instructor's own files, such as a course file, which a laptop's kit lacks. */
    extras: () => Promise.all((course.extras ?? []).map(file)),

    /** The path of the notebook that was last in front, or null. */
    place() {
      try {
        return localStorage.getItem(placeKey);
      } catch {
        return null;
      }
    },

    setPlace(path) {
      try {
        localStorage.setItem(placeKey, path);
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
  const path = site.place();
  return (await isThere(path, site, store)) ? path : null;
}
