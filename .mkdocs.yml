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
hooks: [docs/api_page.py, docs/search_order.py, docs/source_links.py]
markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
plugins:
  - search:
      # The default pipeline drops common words, such as the "own" of "own word list".
      pipeline: [trimmer]
      fields:
        # At the default of 1,000, a heading with one of the words beats a page with them all.
        title: {boost: 10}
  - mkdocstrings:
      handlers:
        python:
          options:
            docstring_style: numpy
            extensions: [docs/api_page.py]
            docstring_section_style: list
            heading_level: 3
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            show_bases: false
            separate_signature: true
            show_attribute_values: false
            show_labels: false
            inherited_members: [save]
            filters: ["!^_"]
nav:
  - Find paths:
      - Tutorial: index.md
      - Other questions and games: questions.md
      - Every match as a table: table.md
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
      - Changelog: changelog.md
