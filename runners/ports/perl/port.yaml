version: 1
language: perl
needs:
  - command: [perl, -e, 'use v5.36; use Math::BigInt; say "perl $^V"']
    install: install Perl 5.36 or later with its core modules, e.g. `apt install perl`
run: [perl, main.pl]
# region: lessons
lessons:
  accuracy-lies: [perl, main.pl, accuracy-lies]
  error-table: [perl, main.pl, error-table]
lesson_files: [AccuracyLies.pm, ErrorTable.pm, FurtherTasks.pm, LessonOperations.pm]
# endregion: lessons
