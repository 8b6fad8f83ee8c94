site_name: boggle_graph
strict: true
exclude_docs: |
  *.py
  __pycache__/
validation:
  omitted_files: warn
  anchors: warn
theme:
  name: material
  font: false
  features: [content.code.copy]
hooks: [docs/source_links.py]
markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            docstring_style: numpy
            extensions: [docs/plain_defaults.py]
            docstring_section_style: list
            heading_level: 3
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            show_bases: false
            separate_signature: true
            merge_init_into_class: true
            filters: ["!^_"]
nav:
  - Find paths:
      - Tutorial: index.md
      - Other questions and games: questions.md
  - Draw them:
      - Gallery: gallery.md
      - The explorer: explorer.md
  - Teach:
      - Watching a search: teaching.md
      - Checking a student's solver: checker.md
      - Homework in one file: homework.md
  - Study boards: research.md
  - Make puzzles: puzzles.md
  - Play: game.md
  - Reference:
      - Command line: cli.md
      - Input and limits: input.md
      - API: api.md
      - Algorithms: algorithms.md
      - Hard words: hard-words.md
      - Performance: performance.md
      - Architecture: architecture.md
