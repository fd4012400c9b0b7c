version: 1
language: rust
needs:
  - command: [rustc, --version]
    install: install Rust 1.63 or later, e.g. `apt install rustc` or from https://rustup.rs
build:
  # rustc never fuses or reorders real arithmetic, so NUM-1 and NUM-2 need no flag.
  - [rustc, --edition, "2021", -O, -W, rust-2018-idioms, -o, port, main.rs]
run: [./port]
# region: lessons
lessons:
  accuracy-lies: [./port, accuracy-lies]
  error-table: [./port, error-table]
lesson_files: [accuracy_lies.rs, error_table.rs, further_tasks.rs, lesson_operations.rs]
# endregion: lessons
