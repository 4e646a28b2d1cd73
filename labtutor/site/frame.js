// The lab does not run in a frame, such as a course system's. The start page leads out of it.
if (window.top !== window) {
  location.replace(new URL(`index.html${location.search}`, document.currentScript.src));
}
