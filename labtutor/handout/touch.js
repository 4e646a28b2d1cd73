// JupyterLab's menus act on the item that the pointer last moved over, and a finger only comes down.
addEventListener(
  "pointerdown",
  (event) => event.target.closest?.(".lm-Menu")?.dispatchEvent(new PointerEvent("pointermove", event)),
  true,
);

// A site runs this file as a script. On a laptop JupyterLab loads it as an extension with no plugins.
(window._JUPYTERLAB ??= {}).labtutor = {
  init() {},
  get: async () => () => ({ __esModule: true, default: [] }),
};
