// Python's compiled modules, kept from one visit to the next. Without them it is only slower.

const KEY = new URL("bytecode", import.meta.url).href;

export async function keptBytecode() {
  try {
    const kept = await (await caches.open(KEY)).match(KEY);
    return new Uint8Array(await kept.arrayBuffer());
  } catch {
    return new Uint8Array();
  }
}

export async function keepBytecode(bytes) {
  try {
    await (await caches.open(KEY)).put(KEY, new Response(bytes));
  } catch (error) {
    console.warn(error);
  }
}
