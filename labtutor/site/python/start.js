// Starts Python in a kernel's worker. It begins as the worker does, before JupyterLite asks for it.

import { keepBytecode, keptBytecode } from "./bytecode.js";
import { Wheels, settings } from "./wheels.js";

const BOOT = "sitecustomize"; // Python imports it before its own libraries, which it speeds up.
const PAUSE_MS = 4000; // for the first cell, before the other wheels are fetched
const BYTECODE = "/tmp/bytecode";

async function start() {
  const site = await settings();
  const listing = Wheels.of(site);
  const boot = fetch(new URL("boot.py", import.meta.url)).then((response) => response.text());
  const bytecode = keptBytecode();
  const { loadPyodide } = await import(new URL("pyodide.mjs", site.pyodide));
  const pyodide = await loadPyodide({
    indexURL: site.pyodide.href,
    async fsInit(files, { sitePackages }) {
      files.mkdirTree(sitePackages);
      files.writeFile(`${sitePackages}/${BOOT}.py`, await boot);
      files.writeFile(BYTECODE, await bytecode);
    },
  });
  const wheels = await listing;
  await wheels.serve(pyodide);
  pyodide.registerJsModule("site_of_the_lab", {
    unpack: wheels.unpack,
    keep: () => keepBytecode(pyodide.FS.readFile(BYTECODE)),
  });
  pyodide.pyimport(BOOT).start_kernel(pyodide.toPy(site.modules));
  setTimeout(wheels.fetchTheRest, PAUSE_MS);
  return pyodide;
}

const started = start();

/** JupyterLite takes this module for Pyodide's own. */
export const loadPyodide = () => started;
