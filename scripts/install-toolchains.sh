#!/usr/bin/env bash
# Installs every compiler and tool that the ports and the tests use, on Debian or Ubuntu.
# What Debian lacks, or has too old, comes from conda-forge and is linked into /usr/local/bin.
set -euo pipefail

prefix=/opt/lockstep-toolchains
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }
lacks() { ! command -v "$1" >/dev/null; }

packages=(gcc g++ clang musl-tools qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
  ruby php-cli lua5.4 perl locales chromium fonts-dejavu-core git)
if lacks node; then packages+=(nodejs); fi
if lacks javac; then packages+=(default-jdk-headless); fi
if lacks rustc; then packages+=(rustc); fi
if [ "$(dpkg-query -W -f '${db:Status-Status}\n' "${packages[@]}" 2>&1 | sort -u)" != installed ]; then
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
fi
locale -a | grep -i '^de_DE.utf-\?8$' >/dev/null || as_root localedef -i de_DE -f UTF-8 de_DE.UTF-8

# from_conda PACKAGE NAME PATH: provide the command NAME, found at PATH within PACKAGE.
from_conda() {
  if ! lacks "$2" && "$2" --help >/dev/null 2>&1; then return; fi
  if [ "$2" = go ] && ! lacks go; then return; fi
  if lacks micromamba; then
    echo "Install $2 yourself, or install micromamba and run this again." >&2
    exit 1
  fi
  [ -e "$prefix/$2/$3" ] ||
    as_root "$(command -v micromamba)" create -q -y -p "$prefix/$2" -c conda-forge "$1"
  as_root ln -sf "$prefix/$2/$3" "/usr/local/bin/$2"
}
from_conda go-nocgo go bin/go
from_conda 'dotnet-sdk=10' dotnet lib/dotnet/dotnet
from_conda actionlint actionlint bin/actionlint
# The oldest and the newest Python that Lockstep supports.
from_conda python=3.11 python3.11 bin/python3.11
from_conda python=3.14 python3.14 bin/python3.14
