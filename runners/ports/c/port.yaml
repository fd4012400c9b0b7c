version: 1
language: c
needs:
  - command: [gcc, --version]
    install: install gcc, e.g. `apt install gcc`
build:
  # -ffp-contract=off keeps a * b + c as two roundings on hardware with FMA (NUM-1).
  - [gcc, -std=c17, -O2, -Wall, -Wextra, -Wpedantic, -ffp-contract=off, -o, port, "*.c", -lm]
run: [./port]
# region: lessons
lessons:
  accuracy-lies: [./port, accuracy-lies]
  error-table: [./port, error-table]
lesson_files:
  - accuracy_lies.c
  - accuracy_lies.h
  - error_table.c
  - error_table.h
  - further_tasks.c
  - further_tasks.h
  - lesson_operations.c
  - lesson_operations.h
# endregion: lessons
