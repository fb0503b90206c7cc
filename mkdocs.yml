site_name: ambitree
site_description: From a sentence to its syntax and back
strict: true
validation: {omitted_files: warn, absolute_links: warn, unrecognized_links: warn, anchors: warn}
theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections]
markdown_extensions:
  - pymdownx.superfences
  - toc: {permalink: true, toc_depth: 3}
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            heading_level: 3
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            show_bases: false
            members: false
nav:
  - Home: index.md
  - Tutorial: tutorial.md
  - Guides:
      - guides/corpus.md
      - guides/fine-tuning.md
      - guides/logic.md
      - guides/generation.md
      - guides/rewriting.md
      - guides/counterfactual.md
      - guides/languages.md
      - guides/lambeq-spacy.md
  - Reference:
      - api.md
      - parsing.md
      - logic.md
      - rewriting.md
      - realizing.md
      - morphology.md
      - reordering.md
      - convert.md
      - training.md
      - integrations.md
      - files.md
      - formats.md
  - About:
      - results.md
      - architecture.md
