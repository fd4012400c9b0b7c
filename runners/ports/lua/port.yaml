version: 1
language: lua
needs:
  - command: [lua5.4, -v]
    install: install Lua 5.4, e.g. `apt install lua5.4`
run: [lua5.4, main.lua]
# region: lessons
lessons:
  accuracy-lies: [lua5.4, main.lua, accuracy-lies]
  error-table: [lua5.4, main.lua, error-table]
lesson_files: [accuracy_lies.lua, further_tasks.lua, error_table.lua, lesson_operations.lua]
# endregion: lessons
