version: 1
language: python
needs:
  - command: ["{python}", --version]
    install: install Python 3.11 or later
# -B keeps __pycache__ out of this folder.
run: ["{python}", -B, main.py]
# region: lessons
lessons:
  accuracy-lies: ["{python}", -B, main.py, accuracy-lies]
  error-table: ["{python}", -B, main.py, error-table]
lesson_files: [accuracy_lies.py, further_tasks.py, error_table.py, lesson_operations.py]
# endregion: lessons
