version: 1
language: go
needs:
  # These settings change the machine code, so they belong in the build cache key.
  - command: [go, env, GOVERSION, GOARCH, GOAMD64, GOFLAGS]
    install: install Go 1.21 or later, e.g. from https://go.dev/dl/
build:
  - [go, build, -buildvcs=false, -o, port, .]
env:
  GOTOOLCHAIN: local # never download another toolchain
  GOWORK: "off" # ignore any workspace above the build folder
run: [./port]
# region: lessons
lessons:
  accuracy-lies: [./port, accuracy-lies]
  error-table: [./port, error-table]
lesson_files: [accuracy_lies.go, further_tasks.go, error_table.go, lesson_operations.go]
# endregion: lessons
