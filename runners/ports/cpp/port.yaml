version: 1
language: cpp
needs:
  - command: [g++, --version]
    install: install g++ 11 or later, e.g. `apt install g++`
build:
  # The other files are headers, so the standard library is parsed only once.
  # Without -ffp-contract=off the compiler may fuse a product with a sum (NUM-1).
  - [g++, -std=c++20, -O1, -Wall, -Wextra, -Wpedantic, -ffp-contract=off, -o, port, main.cpp]
run: [./port]
# region: lessons
lessons:
  accuracy-lies: [./port, accuracy-lies]
  error-table: [./port, error-table]
lesson_files: [accuracy_lies.hpp, further_tasks.hpp, error_table.hpp, lesson_operations.hpp]
# endregion: lessons
