// Keeps a kernel's worker started, and hands it to JupyterLite when that asks for a new one.
// So Python loads while the lab does, and the next lesson's while this one is being read.
// With shared memory JupyterLite has another worker, which fails if it answers too soon.
if (!crossOriginIsolated) {
  const KERNEL = /\/comlink\.worker\.[^/]*$/;
  const PAUSE_MS = 30_000; // before the next spare, which would slow the first cells
  const address = new URL("worker.js", document.currentScript.src);
  const Plain = Worker;
  const started = () => new Plain(address, { type: "module" });
  let spare = started();

  window.Worker = new Proxy(Plain, {
    construct(_, [asked, options]) {
      if (!KERNEL.test(asked)) {
        return new Plain(asked, options);
      }
      const worker = spare ?? started();
      spare = null;
      setTimeout(() => (spare ??= started()), PAUSE_MS);
      return worker;
    },
  });
}
