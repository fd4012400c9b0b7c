# How guard runs each language. docs/guard.md explains the keys.
version: 1
languages:
  - name: javascript
    aliases: [js, node, nodejs, mjs, cjs]
    extension: js
    command: node
    driver: drivers/session.cjs
    run: ["{command}", "{driver}"]
    env: {FORCE_COLOR: "0"}

  - name: python
    aliases: [py, python3, py3]
    extension: py
    command: python3
    driver: drivers/session.py
    run: ["{command}", "{driver}"]
    env: {PYTHONUTF8: "1", PYTHONIOENCODING: utf-8, PYTHON_COLORS: "0", PYTHONUNBUFFERED: ""}

  - name: ruby
    aliases: [rb]
    extension: rb
    command: ruby
    driver: drivers/session.rb
    run: ["{command}", -Eutf-8, "{driver}"]

  - name: php
    extension: php
    command: php
    driver: drivers/session.php
    run: ["{command}", -d, display_errors=stderr, -d, log_errors=0, "{driver}"]

  - name: lua
    extension: lua
    command: lua5.4
    driver: drivers/session.lua
    run: ["{command}", "{driver}"]

  - name: perl
    aliases: [pl]
    extension: pl
    command: perl
    driver: drivers/session.pl
    run: ["{command}", "{driver}"]

  - name: shell
    aliases: [sh, bash]
    extension: sh
    command: bash
    driver: drivers/session.sh
    run: ["{command}", "{driver}"]
    only_when_asked: true

  - name: c
    extension: c
    command: gcc
    program: '\bmain\s*\('
    version: ["{command}", --version]
    build: [["{command}", -O2, -ffp-contract=off, "{file}", -o, main, -lm]]
    run: ["{build}/main"]

  - name: cpp
    aliases: [c++, cxx, cc]
    extension: cpp
    command: g++
    program: '\bmain\s*\('
    version: ["{command}", --version]
    build: [["{command}", -std=c++20, -O2, -ffp-contract=off, "{file}", -o, main]]
    run: ["{build}/main"]

  - name: java
    extension: java
    command: javac
    # The top-level type that holds main() gives the file its name.
    program: '(?ms)^(?:public |final )*(?:class|record|enum) +(?P<name>\w+)(?:(?!^(?:public |final )*(?:class|record|enum) ).)*?\bvoid\s+main\s*\('
    version: ["{command}", -version]
    build: [["{command}", -encoding, UTF-8, "{file}"]]
    run: [java, -Dfile.encoding=UTF-8, -Dstdout.encoding=UTF-8, -cp, "{build}", "{name}"]

  - name: csharp
    aliases: [cs, "c#"]
    extension: cs
    command: dotnet
    program: '\bMain\s*\(|(?m:^(?:\S.*)?\bConsole\.)|(?m:^(?:using System|for|foreach|while)\b)'
    version: ["{command}", --version]
    files:
      main.csproj: |
        <Project Sdk="Microsoft.NET.Sdk">
          <PropertyGroup>
            <OutputType>Exe</OutputType>
            <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
            <ImplicitUsings>enable</ImplicitUsings>
            <InvariantGlobalization>true</InvariantGlobalization>
            <UseAppHost>false</UseAppHost>
            <NuGetAudit>false</NuGetAudit>
          </PropertyGroup>
        </Project>
    build: [["{command}", build, --nologo, --disable-build-servers, -v, quiet, -o, out]]
    run: ["{command}", "{build}/out/main.dll"]
    env: {DOTNET_CLI_TELEMETRY_OPTOUT: "1", DOTNET_NOLOGO: "1"}

  - name: go
    aliases: [golang]
    extension: go
    command: go
    program: '(?ms)\A(?=.*^package main\b).*^func main\('
    version: ["{command}", version]
    build: [["{command}", build, -o, main, "{file}"]]
    run: ["{build}/main"]

  - name: rust
    aliases: [rs]
    extension: rs
    command: rustc
    program: '\bfn\s+main\s*\('
    version: ["{command}", --version]
    build: [["{command}", -O, --edition, "2021", "{file}", -o, main]]
    run: ["{build}/main"]
