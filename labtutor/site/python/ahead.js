// Fetches Python into the browser's cache while the start page is being read.

import { fetchAhead, listed, settings } from "./wheels.js";

const site = await settings();
const wheels = (await listed(site)).filter((wheel) => wheel.isFirst);
const interpreter = site.interpreter.map((name) => new URL(name, site.pyodide));
await fetchAhead([...interpreter, ...wheels.map((wheel) => wheel.address)]);
