# How guard runs each language. docs/guard/languages.md explains the keys.
version: 1
languages:
  - name: javascript
    extension: js
    command: node
    driver: running/drivers/session.cjs
    run: ["{command}", "{driver}"]
    env: {FORCE_COLOR: "0"}
    echoes: true
    comment: //
    prints: '\bconsole\.(log|info|dir|table|warn|error|debug)\s*\(|\bstdout\.write\('
    reads: '\bstdin\b|readFileSync\(0|\.question\('
    lacks: 'Cannot find (module|package)|\b(document|window|alert|prompt|confirm|localStorage) is not defined'
    runs: 'node (?P<file>\S+)|\./\S+\.[cm]?js'
    probe: "__lockstep.probe({number})(({code}))"

  - name: python
    aliases: [pycon, python-repl, ipython, ipython3, doctest]
    extension: py
    command: python3
    driver: running/drivers/session.py
    run: ["{command}", "{driver}"]
    env: {PYTHONUTF8: "1", PYTHONIOENCODING: utf-8, PYTHON_COLORS: "0", PYTHONUNBUFFERED: "", MPLBACKEND: agg}
    echoes: true
    comment: "#"
    prints: '\bp?print\s*\(|\bstdout\.write\('
    reads: '(?<![\w.])input\s*\(|(?<!<)\bstdin\b|\bfileinput\b|\bgetpass\('
    lacks: '^ModuleNotFoundError'
    runs: '(python[\d.]*|py|uv run) (?P<file>\S+\.py)|\./\S+\.py'
    probe: "_lockstep_probe({number})(({code}))"

  # The cells of a Python notebook.
  - name: jupyter
    extension: ipy
    command: python3
    driver: running/drivers/notebook.py
    run: ["{command}", "{driver}"]
    env: {PYTHONUTF8: "1", PYTHONIOENCODING: utf-8, MPLBACKEND: "module://matplotlib_inline.backend_inline"}
    echoes: true
    comment: "#"
    prints: '\bp?print\s*\('
    probe: "_lockstep_probe({number})(({code}))"
    reads: '(?<![\w.])input\s*\('
    lacks: '^ModuleNotFoundError'

  - name: ruby
    aliases: [irb]
    extension: rb
    command: ruby
    driver: running/drivers/session.rb
    run: ["{command}", -Eutf-8, "{driver}"]
    echoes: true
    comment: "#"
    prints: '(?<![\w.])(puts|print|printf|pp?)[ (]'
    reads: '(?<![\w.])(gets|readlines?)\b|\bSTDIN\b|\$stdin|\bARGF\b'
    lacks: '^LoadError'
    runs: 'ruby (-w )?(?P<file>\S+\.rb)|\./\S+\.rb'
    probe: "Lockstep.probe({number})[({code})]"

  - name: r
    extension: r
    command: Rscript
    driver: running/drivers/session.r
    run: ["{command}", --no-save, "{driver}"]
    echoes: true
    comment: "#"
    prints: '\b(print|cat|writeLines|str)\('
    reads: '\bstdin\b|\breadline\('
    lacks: there is no package called
    runs: 'Rscript (?P<file>\S+)'
    probe: ".lockstep_probe({number}, {code})"

  - name: php
    extension: php
    command: php
    driver: running/drivers/session.php
    run: ["{command}", -d, display_errors=stderr, -d, log_errors=0, "{driver}"]
    plain: ["{command}", -d, display_errors=stderr, -d, log_errors=0, "{file}"]
    comment: //
    prints: '\b(echo|print|print_r|printf|var_dump|var_export)\b'
    reads: '\bSTDIN\b|php://stdin|\breadline\('
    declares: '(?mi)^\s*(?:abstract |final )?(?:function|class|interface|trait|enum|const) +&?(\w+)|\bdefine\(\W(\w+)'
    runs: 'php (?P<file>\S+\.php)'
    probe: '{ echo "{open}"; {code}; echo "{close}"; }'

  - name: lua
    extension: lua
    command: lua5.4
    driver: running/drivers/session.lua
    run: ["{command}", "{driver}"]
    plain: ["{command}", "{file}"]
    comment: --
    prints: '\b(print|io\.write)\s*\('
    reads: '\bio\.(read|stdin|lines\(\))'
    runs: 'lua[\d.]* (?P<file>\S+\.lua)'
    probe: 'io.stdout:write("{open}"); {code}; io.stdout:write("{close}");'

  - name: perl
    extension: pl
    command: perl
    driver: running/drivers/session.pl
    run: ["{command}", "{driver}"]
    plain: ["{command}", "{file}"]
    comment: "#"
    prints: '\b(print|printf|say)\b'
    reads: '\bSTDIN\b|<>'
    lacks: "^Can't locate \\S+ in @INC"
    runs: 'perl (?P<file>\S+\.pl)|\./\S+\.pl'
    probe: 'printf STDOUT "{open}"; {code}; printf STDOUT "{close}";'

  - name: shell
    aliases: [zsh]
    extension: sh
    command: bash
    driver: running/drivers/session.sh
    run: ["{command}", "{driver}"]
    only_when_asked: true
    comment: "#"
    prints: '\b(echo|printf)\b'

  - name: c
    extension: c
    command: gcc
    program: '\bmain\s*\('
    version: ["{command}", --version]
    build: [["{command}", -ffp-contract=off, "{file}", -o, main, -lm]]
    batched: true
    run: ["{build}/main"]
    on_terminal: true
    comment: //
    prints: '\b(printf|puts|putchar)\s*\('
    reads: '\b(scanf|getchar|gets|stdin)\b'
    runs: '\./[\w-]+(\.out|\.exe)?'
    probe: '{ printf("{open}"); {code}; printf("{close}"); }'

  - name: cpp
    extension: cpp
    command: g++
    program: '\bmain\s*\('
    version: ["{command}", --version]
    build: [["{command}", -std=c++20, -ffp-contract=off, "{file}", -o, main]]
    or_build: [["{command}", -std=c++2b, -ffp-contract=off, "{file}", -o, main]]
    batched: true
    run: ["{build}/main"]
    on_terminal: true
    comment: //
    prints: '\bcout\b|\b(printf|puts|print|println)\s*\('
    reads: '\b(cin|scanf|getchar|stdin)\b'
    runs: '\./[\w-]+(\.out|\.exe)?'
    probe: '{ __builtin_printf("{open}"); {code}; __builtin_printf("{close}"); }'

  - name: java
    extension: java
    command: javac
    # The top-level type that holds main() gives the file its name. A compact source file has none.
    program: '(?ms)^(?:public |final |abstract )*(?:class|record|enum|interface) +(?P<name>\w+)(?:(?!^(?:public |final |abstract )*(?:class|record|enum|interface) ).)*?\bvoid\s+main\s*\(|^(?:static )?void\s+main\s*\('
    version: ["{command}", -version]
    build: [["{command}", -encoding, UTF-8, -d, ., "{file}"]]
    batched: true
    run: [java, -Dfile.encoding=UTF-8, -Dstdout.encoding=UTF-8, -Duser.language=en, -Duser.country=US,
      -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "{build}", "{package}{name}"]
    comment: //
    prints: '\b(System\.out|IO)\.print'
    reads: '\bSystem\.(in|console)\b|\bIO\.readln'
    runs: 'java (?P<file>\S+)'
    probe: '{ System.out.print("{open}"); {code}; System.out.print("{close}"); }'

  - name: csharp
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
    batched: true
    run: ["{command}", "{build}/out/main.dll"]
    env: {DOTNET_CLI_TELEMETRY_OPTOUT: "1", DOTNET_NOLOGO: "1"}
    comment: //
    prints: '\bConsole\.Write'
    reads: '\bConsole\.(Read|In\b)'
    runs: 'dotnet run( \S+\.cs)?'
    probe: '{ System.Console.Write("{open}"); {code}; System.Console.Write("{close}"); }'

  - name: go
    extension: go
    command: go
    program: '(?ms)\A(?=.*^package main\b).*^func main\('
    version: ["{command}", version]
    build: [["{command}", build, -ldflags=-s -w, -o, main, "{file}"]]
    run: ["{build}/main"]
    comment: //
    prints: '\bfmt\.Print'
    reads: '\bos\.Stdin\b|\bfmt\.Scan'
    lacks: no required module provides
    runs: 'go run (?P<file>\S+)|\./[\w-]+'
    probe: 'fmt.Print("{open}"); {code}; fmt.Print("{close}")'

  - name: rust
    extension: rs
    command: rustc
    program: '\bfn\s+main\s*\('
    version: ["{command}", --version]
    build: [["{command}", --edition, "2021", -Cstrip=debuginfo, "{file}", -o, main]]
    or_build: [["{command}", --edition, "2024", -Cstrip=debuginfo, "{file}", -o, main]]
    run: ["{build}/main"]
    env: {RUST_BACKTRACE: "0"}
    comment: //
    prints: '\bprint(ln)?!'
    reads: '\bstdin\('
    lacks: '(unlinked|undeclared|missing|find) crate|file not found for module'
    runs: 'cargo run( -q| --quiet)?|\./[\w-]+'
    probe: '{ print!("{open}"); {code}; print!("{close}"); }'
