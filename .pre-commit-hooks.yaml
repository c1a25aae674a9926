- id: symvc-check
  name: symvc check
  description: Check the derivations in LaTeX, Markdown and notebook files.
  entry: symvc check
  language: python
  files: \.(tex|md|qmd|Rmd|ipynb)$
  require_serial: true

- id: symvc-build
  name: symvc build --check
  description: Run the derivation files, and fail if a step does not hold or the output is out of date.
  entry: symvc build --check
  language: python
  files: \.(py|toml)$
  pass_filenames: false
