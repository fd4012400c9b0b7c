version: 1
language: csharp
needs:
  - command: [dotnet, --version]
    install: install the .NET SDK, version 8 or later, from https://dotnet.microsoft.com/download
build:
  - [dotnet, build, port.csproj, -c, Release, -o, out, --disable-build-servers, --nologo]
env:
  DOTNET_CLI_TELEMETRY_OPTOUT: "1"
  DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: "true"
  DOTNET_GENERATE_ASPNET_CERTIFICATE: "false"
  DOTNET_NOLOGO: "1"
  # The SDK itself would otherwise need the ICU libraries.
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1"
run: [dotnet, out/port.dll]
# region: lessons
lessons:
  accuracy-lies: [dotnet, out/port.dll, accuracy-lies]
  error-table: [dotnet, out/port.dll, error-table]
lesson_files: [AccuracyLies.cs, FurtherTasks.cs, ErrorTable.cs, LessonOperations.cs]
# endregion: lessons
