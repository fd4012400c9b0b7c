version: 1
language: ruby
needs:
  - command: [ruby, --version]
    install: install Ruby 3.1 or later, e.g. `apt install ruby`
run: [ruby, -w, main.rb]
# region: lessons
lessons:
  accuracy-lies: [ruby, -w, main.rb, accuracy-lies]
  error-table: [ruby, -w, main.rb, error-table]
lesson_files: [accuracy_lies.rb, error_table.rb, further_tasks.rb, lesson_operations.rb]
# endregion: lessons
