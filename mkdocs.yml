site_name: mapsite
site_dir: build/manual  # `site` is where mapsite itself builds
use_directory_urls: false  # so that the manual reads from a disk too

theme:
  name: mkdocs
  highlightjs: false  # it would be loaded from the network

nav:
  - Start: index.md
  - Guides:
      - librarian.md
      - researcher.md
      - archivist.md
      - publishing.md
      - collections.md
  - Reference:
      - commands.md
      - settings.md
      - sources.md
      - site.md
      - exports.md
      - python.md
  - Methods:
      - map.md
      - rulings.md
      - citations.md
      - estimates.md
      - search.md
      - figures.md
      - architecture.md
  - Sample library: library/index.html

validation:
  anchors: warn

plugins:
  - search
  - mapsite:
      source: corpora/sample
