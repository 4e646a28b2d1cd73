// The site's Python packages. All but the kernel's own are unpacked when they are first imported.

import { unzipSync } from "../work/fflate/fflate.js";

const ROOT = new URL("..", import.meta.url);
const OK = 200;
const HEX = 16;

const normal = (name) => name.toLowerCase().replaceAll(/[_.]/g, "-");

async function fetched(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) {
    throw new Error(`${address} could not be fetched`);
  }
  return response;
}

/** What the build says of Python. labtutor/site/build.py writes it. */
export async function settings() {
  const site = await (await fetched(new URL("python.json", ROOT), { cache: "no-cache" })).json();
  return { ...site, pyodide: new URL(site.pyodide, ROOT) };
}

/** The entries of Pyodide's lock for these packages, and for all that they depend on. */
function withDependencies(names, lock) {
  const found = new Set(names.map(normal).filter((name) => lock[name]));
  for (const name of found) {
    lock[name].depends.forEach((each) => found.add(normal(each)));
  }
  return [...found].map((name) => lock[name]);
}

/** Every wheel, as { name, address, imports, sha256 }. Pyodide's comes before the site's own. */
export async function listed(site) {
  const { packages } = await (await fetched(new URL("pyodide-lock.json", site.pyodide))).json();
  // One that needs a shared library is left to Pyodide, which loads what a cell imports.
  const isPlain = ({ name }) =>
    withDependencies([name], packages).every((each) => each.package_type === "package");
  const importable = (name) => name.replaceAll("-", "_"); // The lock has some projects' names.
  const theirs = withDependencies(site.packages, packages)
    .filter(isPlain)
    .map((wheel) => ({ ...wheel, imports: wheel.imports.map(importable) }));
  const taken = theirs.flatMap((wheel) => wheel.imports);
  const own = site.wheels.filter((wheel) => !wheel.imports.some((name) => taken.includes(name)));
  return [
    ...theirs.map((wheel) => ({ ...wheel, address: new URL(wheel.file_name, site.pyodide) })),
    // A rebuilt wheel keeps its name, so its digest tells the browser's cache that it is new.
    ...own.map((wheel) => ({ ...wheel, address: new URL(`${wheel.path}?${wheel.sha256}`, ROOT) })),
  ].map((wheel) => ({ ...wheel, isFirst: wheel.imports.some((name) => site.first.includes(name)) }));
}

/** An import cannot wait for a promise, and a worker may wait for a request. */
function fetchedAtOnce(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== OK) {
    throw new Error(`${address} could not be fetched`);
  }
  return new Uint8Array(request.response);
}

const filesIn = (bytes) => unzipSync(bytes, { filter: ({ name }) => !name.endsWith("/") });

/** Put these in the browser's cache. One at a time, so that a slow line has room for more. */
export async function fetchAhead(addresses) {
  for (const address of addresses) {
    await (await fetch(address, { priority: "low" })).arrayBuffer();
  }
}

export class Wheels {
  #wheels;
  #ready = new Map(); // the files of the first wheels, until they are unpacked
  #first;
  #pyodide;

  static of = async (site) => new Wheels(await listed(site));

  constructor(wheels) {
    this.#wheels = wheels;
    this.#first = Promise.all(wheels.filter((it) => it.isFirst).map((it) => this.#fetch(it)));
  }

  async #fetch(wheel) {
    const digest = String.fromCharCode(...wheel.sha256.match(/../g).map((it) => parseInt(it, HEX)));
    const response = await fetched(wheel.address, { integrity: `sha256-${btoa(digest)}` });
    this.#ready.set(wheel, filesIn(new Uint8Array(await response.arrayBuffer())));
  }

  #fetchAtOnce(wheel) {
    const bytes = fetchedAtOnce(wheel.address);
    const digest = this.#pyodide.pyimport("hashlib").sha256(this.#pyodide.toPy(bytes));
    if (digest.hexdigest() !== wheel.sha256) {
      throw new Error(`${wheel.address} has changed, or is damaged. Reload the page.`);
    }
    return filesIn(bytes);
  }

  async serve(pyodide) {
    this.#pyodide = pyodide;
    await this.#first;
    [...this.#ready.keys()].forEach((wheel) => this.unpack(wheel.imports[0]));
  }

  fetchTheRest = () => fetchAhead(this.#wheels.filter((it) => !it.isFirst).map((it) => it.address));

  /** Put in place the package that has this module, if the site has one. */
  unpack = (module) => {
    const { FS, loadedPackages } = this.#pyodide;
    const isWanted = (it) => it.imports.includes(module) && !(it.name in loadedPackages);
    const wanted = this.#wheels.filter(isWanted);
    for (const wheel of wanted) {
      const files = this.#ready.get(wheel) ?? this.#fetchAtOnce(wheel);
      const folder = this.#pyodide.pyimport("site").getsitepackages()[0];
      for (const [name, contents] of Object.entries(files)) {
        const path = `${folder}/${name}`;
        FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        FS.writeFile(path, contents, { canOwn: true });
      }
      this.#ready.delete(wheel);
      loadedPackages[wheel.name] = "default channel";
    }
    return wanted.length > 0;
  };
}
