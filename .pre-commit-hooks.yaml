# Both hooks run on every commit and take no list of changed files: a page goes stale when a
# file that it quotes changes, and a fixture when the reference does.
- id: lockstep-guard
  name: lockstep guard
  description: Check that pages show what their code prints. Name the pages in `args`.
  entry: lockstep guard
  args: [.]
  language: python
  pass_filenames: false
  always_run: true

- id: lockstep-pin-check
  name: lockstep pin --check
  description: Check that the pinned answers are those that the reference gives.
  entry: lockstep pin --check
  language: python
  pass_filenames: false
  always_run: true
