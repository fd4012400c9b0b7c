version: 1
language: php
needs:
  - command: [php, --version]
    install: install a 64-bit PHP 8.2 or later, e.g. `apt install php-cli`
# -n skips php.ini: the port needs no extension, and a debugger would slow the training down.
run: [php, -n, main.php]
# region: lessons
lessons:
  accuracy-lies: [php, -n, main.php, accuracy-lies]
  error-table: [php, -n, main.php, error-table]
lesson_files: [accuracy_lies.php, further_tasks.php, error_table.php, lesson_operations.php]
# endregion: lessons
