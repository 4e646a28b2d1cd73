// The student's own files. JupyterLite lays them over the site's, and keeps them in IndexedDB.
// A store has `all()`, `read(path)` and `write(file)`.

import { fingerprint, jsonFile, keptName, notebookIn, textFile } from "./files.js";

const TABLE = "files"; // JupyterLite's name for it
const FOLDER = "folder";
const PICTURES = { png: "image/png", svg: "image/svg+xml", pdf: "application/pdf" };

const nameOf = (path) => path.split("/").pop();

/** The file in one of Jupyter's contents models. */
const fileOf = (model) => ({ ...contentsOf(model), modified: Date.parse(model.last_modified) });

function contentsOf({ path, format, content }) {
  if (format === "json" && content !== "") {
    return jsonFile(path, content);
  }
  if (format === "base64") {
    return { path, bytes: Uint8Array.from(atob(content ?? ""), (each) => each.charCodeAt(0)) };
  }
  return textFile(path, content ?? "");
}

/** The contents models for a file: those of its folders, and then its own. */
function modelsOf(file) {
  const now = new Date(file.modified ?? Date.now()).toISOString();
  const model = (path, rest) => ({
    path,
    name: nameOf(path),
    created: now,
    last_modified: now,
    writable: true,
    ...rest,
  });
  const folders = [...file.path.matchAll(/\//g)].map((slash) => file.path.slice(0, slash.index));
  const folder = { type: "directory", format: "json", mimetype: "", content: null, size: 0 };
  return [...folders.map((path) => model(path, folder)), model(file.path, contentOf(file))];
}

function contentOf(file) {
  const size = file.bytes.length;
  const notebook = notebookIn(file);
  if (notebook) {
    return {
      type: "notebook",
      format: "json",
      mimetype: "application/json",
      content: notebook,
      size,
    };
  }
  const mimetype = PICTURES[file.path.split(".").pop()] ?? "application/octet-stream";
  const content = btoa(Array.from(file.bytes, (byte) => String.fromCharCode(byte)).join(""));
  return { type: "file", format: "base64", mimetype, content, size };
}

function connect(name, version) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** The result of one request, once it is on disk. A lasting connection would block JupyterLite. */
async function transact(name, mode, ask) {
  let database = await connect(name);
  if (!database.objectStoreNames.contains(TABLE)) {
    database.close();
    database = await connect(name, database.version + 1);
  }
  try {
    return await new Promise((resolve, reject) => {
      const transaction = database.transaction(TABLE, mode);
      const request = ask(transaction.objectStore(TABLE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  } finally {
    database.close();
  }
}

/** The store that outlives the page, or null if the browser allows none. */
export async function persistentStore(name) {
  try {
    await transact(name, "readonly", (table) => table.count());
  } catch {
    return null;
  }
  return {
    async all() {
      const models = await transact(name, "readonly", (table) => table.getAll());
      return models.filter((model) => model.type !== "directory").map(fileOf);
    },
    async read(path) {
      const model = await transact(name, "readonly", (table) => table.get(path));
      return model ? fileOf(model) : null;
    },
    async write(file) {
      const putAll = (table) => modelsOf(file).map((model) => table.put(model, model.path));
      await transact(name, "readwrite", (table) => putAll(table).pop());
    },
  };
}

/** The folder that the student has chosen for a copy of their work, or null. */
export const chosenFolder = (name) =>
  transact(`${name}:folder`, "readonly", (table) => table.get(FOLDER)).catch(() => null);

export const rememberFolder = (name, folder) =>
  transact(`${name}:folder`, "readwrite", (table) => table.put(folder, FOLDER)).catch(console.warn);

/** What the lab holds in memory when storage is blocked: all that was saved since it opened. */
export async function temporaryStore(contents) {
  // Each of JupyterLite's tables tries IndexedDB before memory, and meanwhile fails other requests.
  const { storage, counters, checkpoints } = contents.defaultDrive;
  const tables = await Promise.all([storage, counters, checkpoints]);
  await Promise.allSettled(tables.map((table) => table.ready()));

  const isOwn = (model) => Date.parse(model.last_modified) >= performance.timeOrigin;
  const get = (path) => contents.get(path, { content: true });

  async function filesUnder(path) {
    const files = [];
    for (const model of (await get(path)).content) {
      if (model.type === "directory") {
        files.push(...(await filesUnder(model.path)));
      } else if (isOwn(model)) {
        files.push(fileOf(await get(model.path)));
      }
    }
    return files;
  }

  return {
    all: () => filesUnder(""),
    async read(path) {
      const model = await get(path).catch(() => null);
      return model && isOwn(model) ? fileOf(model) : null;
    },
    async write(file) {
      for (const model of modelsOf({ ...file, modified: Date.now() })) {
        await contents.save(model.path, model);
      }
    },
  };
}

/** Keep a copy of a file that is about to be replaced, and give the copy's path. */
export async function keepCopy(store, file) {
  for (let n = 1; ; n++) {
    const path = keptName(file.path, n);
    const there = await store.read(path);
    if (!there) {
      await store.write({ ...file, path });
    }
    if (!there || fingerprint(there) === fingerprint(file)) {
      return path;
    }
  }
}
