// Says that Python is loading, for as long as the open notebook's kernel has not answered.
(() => {
  const POLL_MS = 200;
  const SECOND_MS = 1000;
  const SLOW_MS = 90_000;
  const LOADING = "Python is loading. Read on: a cell that you run will wait for it.";
  const SLOW =
    "Python is still loading. If this goes on, reload the page. " +
    "If that fails too, tell your instructor: this network may block Python's files.";
  const STYLE = `
    position: fixed; left: 50%; bottom: 40px; transform: translateX(-50%); z-index: 900;
    max-width: 36rem; padding: 10px 18px; border: 1px solid #b58900; border-radius: 6px;
    color: #1f2328; background: #fff8d6; box-shadow: 0 2px 8px #0004; pointer-events: none;
    font: 15px/1.4 system-ui, sans-serif;`;

  // An animation takes a good part of a core from Python, on a computer with no graphics card.
  const still = document.createElement("style");
  still.textContent = ".jupyterlite-moon, .jp-KernelStatus-spinner { animation: none !important }";
  document.head.append(still);

  const text = document.createElement("span");
  const clock = document.createElement("span");
  clock.setAttribute("aria-hidden", "true");
  const notice = document.createElement("div");
  notice.id = "loading-python";
  notice.setAttribute("role", "status");
  notice.style.cssText = STYLE;
  notice.hidden = true;
  notice.append(text, clock);
  document.body.append(notice);

  // For each kernel that has been seen: when it began to load, or null once it has answered.
  const loadingSince = new WeakMap();

  function follow(kernel) {
    const loading = () => loadingSince.set(kernel, loadingSince.get(kernel) ?? Date.now());
    const answered = () => loadingSince.set(kernel, null);
    loading();
    kernel.info.then(answered);
    kernel.statusChanged.connect((_, status) => {
      if (status === "restarting" || status === "autorestarting") loading();
    });
    kernel.anyMessage.connect((_, { msg, direction }) => {
      if (direction === "recv" && /^(kernel_info|execute)_reply$/.test(msg.header.msg_type)) {
        answered();
      }
    });
  }

  function update() {
    const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
    if (kernel && !loadingSince.has(kernel)) follow(kernel);
    const since = kernel && loadingSince.get(kernel);
    notice.hidden = !since;
    const saying = since && Date.now() - since > SLOW_MS ? SLOW : LOADING;
    show(text, saying);
    show(clock, since ? ` (${Math.floor((Date.now() - since) / SECOND_MS)} s)` : "");
  }

  function show(element, words) {
    if (element.textContent !== words) element.textContent = words;
  }

  setInterval(update, POLL_MS);
})();
