site_name: Underfoot
site_dir: build/manual
use_directory_urls: false
theme: {name: readthedocs, highlightjs: false, navigation_depth: 2}
markdown_extensions:
  - codehilite: {guess_lang: false}
hooks: [scripts/lib/manual/site_hooks.py]
nav:
  - index.md
  - Start:
      - which-node.md
      - switching.md
      - glossary.md
      - troubleshooting.md
  - Tutorials:
      - tutorials/first-world.md
      - tutorials/valley.md
      - tutorials/own-terrain.md
      - tutorials/enemies.md
      - tutorials/trenchbroom.md
      - tutorials/server.md
      - demo.md
  - Terrain:
      - worlds.md
      - world-file.md
      - shaping.md
      - layers.md
      - terrain.md
      - heightmaps.md
      - looks.md
      - islands.md
      - voxels.md
      - maps.md
  - Scatter and foliage:
      - in-your-game.md
      - scatter.md
      - plants.md
      - pieces.md
      - rocks.md
      - trees.md
      - records.md
  - Navigation and play:
      - steps.md
      - navigation.md
      - paths.md
      - crowds.md
      - audit.md
      - audit-setup.md
      - audit-maps.md
  - Shipping:
      - shipping.md
      - platforms.md
      - command-line.md
      - library.md
  - Reference:
      - reference/classes/index.md
      - reference/files/index.md
      - reference/command.md
      - formats.md
      - limits.md
      - performance.md
      - architecture.md
