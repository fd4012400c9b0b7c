version: 1
language: java
needs:
  - command: [javac, --version]
    install: install a JDK, version 17 or later, e.g. `apt install default-jdk-headless`
  - command: [java, --version]
    install: install a JDK, version 17 or later, e.g. `apt install default-jdk-headless`
build:
  # Without -encoding, Java 17 reads the sources in the locale's encoding (TXT-1).
  - [javac, -encoding, UTF-8, "-Xlint:all", -d, classes, "*.java"]
run: [java, -cp, classes, Main]
# region: lessons
lessons:
  accuracy-lies: [java, -cp, classes, Main, accuracy-lies]
  error-table: [java, -cp, classes, Main, error-table]
lesson_files: [AccuracyLies.java, FurtherTasks.java, ErrorTable.java, LessonOperations.java]
# endregion: lessons
