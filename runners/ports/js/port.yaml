version: 1
language: js
needs:
  - command: [node, --version]
    install: install Node.js 18 or later, e.g. `apt install nodejs`
run: [node, main.mjs]
# region: lessons
lessons:
  accuracy-lies: [node, main.mjs, accuracy-lies]
  error-table: [node, main.mjs, error-table]
lesson_files: [accuracy-lies.mjs, further-tasks.mjs, error-table.mjs, lesson-operations.mjs]
# endregion: lessons
