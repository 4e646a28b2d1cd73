// What a student's file holds. A file is a record: { path, bytes, modified }.
// labtutor/submissions/site_files.py has the same rules, for a laptop and for the grader.

export const PROGRESS = ".wordsearch-progress.json";
export const STAMP = "labtutor_edition"; // in a notebook's metadata: its fingerprint as handed out
export const TYPED = "labtutor_typed"; // there too: when it was last typed in, and its fingerprint then

const FNV_START = 0xcbf29ce484222325n;
const FNV_PRIME = 0x100000001b3n;
const FNV_BITS = 64;

export const isNotebook = (path) => path.toLowerCase().endsWith(".ipynb");
export const textFile = (path, text) => ({ path, bytes: new TextEncoder().encode(text) });
export const jsonFile = (path, value) => textFile(path, JSON.stringify(value, null, 1));

/** The file as JSON, or null if it is not. */
export function parsed(file) {
  try {
    return JSON.parse(new TextDecoder().decode(file.bytes));
  } catch {
    return null;
  }
}

/** The file as a notebook, or null if it is none. */
export function notebookIn(file) {
  const notebook = isNotebook(file.path) ? parsed(file) : null;
  return Array.isArray(notebook?.cells) ? notebook : null;
}

/** What was typed in a file. A notebook's outputs and empty cells are no part of that. */
function typed(file) {
  const notebook = notebookIn(file);
  if (!notebook) {
    return file.bytes;
  }
  const sources = notebook.cells.map((cell) => [cell?.source ?? ""].flat().join(""));
  return new TextEncoder().encode(sources.filter(Boolean).join("\0"));
}

/** FNV-1a of what was typed. The browser's own digests are missing from a plain http page. */
export function fingerprint(file) {
  let hash = FNV_START;
  for (const byte of typed(file)) {
    hash = BigInt.asUintN(FNV_BITS, (hash ^ BigInt(byte)) * FNV_PRIME);
  }
  return hash.toString(16);
}

/** The fingerprint of the lesson that this notebook began as, if it began on the site. */
export const editionOf = (file) => notebookIn(file)?.metadata?.[STAMP];

/** Whether it is a lesson in which nothing has been typed. */
export const isUntouched = (file) => editionOf(file) === fingerprint(file);

/** When a file was last typed in. To run a notebook saves it, but makes its work no newer. */
export function typedAt(file) {
  const typed = notebookIn(file)?.metadata?.[TYPED];
  return typed?.fingerprint === fingerprint(file) ? typed.at : (file.modified ?? 0);
}

/** A notebook from the site, marked as the start of a student's own copy. */
export function stamped(file) {
  const notebook = notebookIn(file);
  notebook.metadata = { ...notebook.metadata, [STAMP]: fingerprint(file) };
  return { ...file, ...jsonFile(file.path, notebook) };
}

/** The name of a file's nth kept copy. */
export const keptName = (path, n) => path.replace(/(?<=[^/])(\.[^./]*)?$/, ` (kept ${n})$1`);
