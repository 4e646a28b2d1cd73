# Builds the lab and publishes it on GitHub Pages. docs/instructors.md has the steps.
name: site
on:
  push:
    branches: [main]
  workflow_dispatch:
permissions:
  contents: read
  pages: write
  id-token: write
concurrency:
  group: pages
jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.published.outputs.page_url }}
    env:
      COURSE: ${{ vars.COURSE }}
      SITE_OPTIONS: ${{ vars.SITE_OPTIONS }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python -m pip install '.[site]'
      - name: Install the course's packages
        if: endsWith(vars.COURSE, '.toml')
        run: |
          python -c 'import sys, tomllib; print(*tomllib.load(sys.stdin.buffer).get("packages", []))' \
            < "$COURSE" | xargs --no-run-if-empty python -m pip install
      - name: Build
        run: wordsearch site "$RUNNER_TEMP/site" ${COURSE:+--course "$COURSE"} $SITE_OPTIONS
      - uses: actions/upload-pages-artifact@v3
        with:
          path: ${{ runner.temp }}/site
      - id: published
        uses: actions/deploy-pages@v4
