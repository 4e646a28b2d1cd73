// A student's copy of a lesson hides the site's, so a corrected lesson has to be offered.

import { editionOf, fingerprint, isUntouched, notebookIn, stamped } from "./files.js";
import { keepCopy } from "./store.js";

/** The site's notebooks that have changed since the student began their own copies. */
export async function corrected(site, store) {
  const found = [];
  for (const path of site.notebooks) {
    const own = await store.read(path);
    const edition = own && editionOf(own);
    const fresh = edition && (await site.file(path).catch(() => null));
    if (fresh && notebookIn(fresh) && ![edition, fingerprint(own)].includes(fingerprint(fresh))) {
      found.push(fresh);
    }
  }
  return found;
}

/** Put the fresh copy in place. Gives the path at which the student's is kept, if it held work. */
export async function takeFresh(store, fresh) {
  const own = await store.read(fresh.path);
  const kept = own && !isUntouched(own) ? await keepCopy(store, own) : null;
  await store.write(stamped(fresh));
  return kept;
}
