"""A course as a static site, which runs in the browser with JupyterLite."""
