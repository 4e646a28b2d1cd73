// All the work as one zip, and back again. docs/site.md describes the format.

import { unzipSync, zipSync } from "./fflate/fflate.js";
import {
  PROGRESS,
  fingerprint,
  isUntouched,
  jsonFile,
  notebookIn,
  parsed,
  stamped,
  typedAt,
} from "./files.js";
import { keepCopy } from "./store.js";

export const DOWNLOAD = "my-work.zip";
const MANIFEST = "labtutor-work.json";
const VERSION = 1;
const PROGRESS_VERSION = 1;
const MAX_BYTES = 200_000_000; // unpacked, as for the grader
const MILLISECONDS = 1000;
const STORED = 0; // the method of a member that is not compressed
const EARLIEST_DATE = new Date(1980, 0, 1); // in a zip; the same work then gives the same bytes
const NOT_WORK =
  /(^|\/)(__pycache__|__MACOSX|\.ipynb_checkpoints|\.DS_Store|\.labtutor-[^/]*)(\/|$)/;
const LEADS_OUT = /(^|\/)\.{0,2}(\/|$)/;

/** The download's bytes. `extras` are the site's own files that go with the student's. */
export function packed(files, extras, place) {
  const own = files.filter((file) => !NOT_WORK.test(file.path) && file.path !== MANIFEST);
  const supplied = extras
    .filter((extra) => !own.some((file) => file.path === extra.path))
    .map((extra) => (notebookIn(extra) ? stamped(extra) : extra));
  const manifest = { version: VERSION, place, supplied: supplied.map((file) => file.path) };
  manifest.modified = Object.fromEntries([...own, ...supplied].map((it) => [it.path, it.modified]));
  const members = [jsonFile(MANIFEST, manifest), ...own, ...supplied];
  const byPath = Object.fromEntries(members.map((file) => [file.path, file.bytes]));
  return zipSync(byPath, { mtime: EARLIEST_DATE });
}

/** The files in a zip that `filter` accepts. Only those are inflated. */
function unzipped(bytes, filter) {
  // Some programs write names in UTF-8 and do not say so.
  const filenameDecoder = (name) => new TextDecoder().decode(name);
  try {
    const byName = unzipSync(bytes, { filter, filenameDecoder });
    return Object.entries(byName).map(([name, contents]) => ({
      path: name.replaceAll("\\", "/"),
      bytes: contents,
    }));
  } catch {
    throw new Error("it is not a zip, or it is damaged");
  }
}

/** The bytes that a zip would unpack to, found without inflating any of it. */
function unpackedSize(bytes) {
  let total = 0;
  unzipped(bytes, (member) => {
    total += member.compression === STORED ? member.size : member.originalSize;
    return false;
  });
  return total;
}

function filesInZip(bytes) {
  if (unpackedSize(bytes) > MAX_BYTES) {
    throw new Error("it is too large");
  }
  return unzipped(bytes, ({ name }) => !name.endsWith("/") && !NOT_WORK.test(name));
}

/** When the latest check was made, for a download that does not say how old its files are. */
function latestCheck(files) {
  const progress = files.find((file) => file.path === PROGRESS);
  const checks = Object.values((progress && parsed(progress))?.checks ?? {});
  return Math.max(0, ...checks.map((check) => Number(check?.at) * MILLISECONDS || 0));
}

/** The student's files in a download, and their place. It may have been zipped again in a folder. */
export function unpacked(bytes, lastModified) {
  const members = filesInZip(bytes);
  const found = members.filter((file) => file.path.split("/").pop() === MANIFEST);
  const manifest = found.length === 1 ? parsed(found[0]) : null;
  if (!Number.isInteger(manifest?.version)) {
    throw new Error('it was not made by "Download my work"');
  }
  if (manifest.version > VERSION) {
    throw new Error("it was made by a newer version of this site");
  }
  const folder = found[0].path.slice(0, -MANIFEST.length);
  const skipped = [MANIFEST, manifest.supplied].flat();
  const files = members
    .filter((file) => file.path.startsWith(folder))
    .map((file) => ({ path: file.path.slice(folder.length), bytes: file.bytes }))
    .filter((file) => !skipped.includes(file.path));
  if (files.some((file) => LEADS_OUT.test(file.path))) {
    throw new Error("it names a file outside its own folder");
  }
  const usual = latestCheck(files) || lastModified;
  files.forEach((file) => (file.modified = Number(manifest.modified?.[file.path]) || usual));
  return { files, place: typeof manifest.place === "string" ? manifest.place : null };
}

/** One progress file with the later check of each exercise. A later release's is left alone. */
function joinedProgress(here, arriving) {
  const ours = parsed(here);
  const theirs = parsed(arriving);
  if (ours?.version > PROGRESS_VERSION || theirs?.version !== PROGRESS_VERSION) {
    return here;
  }
  const checks = { ...ours?.checks };
  for (const [key, check] of Object.entries(theirs.checks ?? {})) {
    if (check?.at > (checks[key]?.at ?? 0)) {
      checks[key] = check;
    }
  }
  return jsonFile(PROGRESS, { version: PROGRESS_VERSION, checks });
}

/** Add a download's files to the store. Of two versions, the newer has the name. Says which. */
export async function importFiles(store, files) {
  const said = [];
  // "a (kept 1).ipynb" comes before "a.ipynb", so that it cannot displace a copy made here.
  const longestFirst = [...files].sort((a, b) => b.path.length - a.path.length);
  for (const file of longestFirst) {
    const here = await store.read(file.path);
    if (!here) {
      await store.write(file);
    } else if (file.path === PROGRESS) {
      await store.write(joinedProgress(here, file));
    } else if (!isUntouched(file) && fingerprint(here) !== fingerprint(file)) {
      if (isUntouched(here)) {
        await store.write(file);
      } else if (typedAt(here) > typedAt(file)) {
        const copy = await keepCopy(store, file);
        said.push(`Your ${file.path} here is newer, so it stays. The download's is kept as ${copy}.`);
      } else {
        const copy = await keepCopy(store, here);
        await store.write(file);
        said.push(`The download's ${file.path} is newer. The one that was here is kept as ${copy}.`);
      }
    }
  }
  return said;
}
