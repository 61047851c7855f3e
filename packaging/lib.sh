# shellcheck shell=bash
# What the packaging scripts share. They also run in macOS's bash 3.2 and in Git Bash.
# Platforms have .NET's names: linux-x64, linux-arm64, win-x64, win-arm64, osx (both CPUs), ios and android-arm64.
set -euo pipefail
ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034 # For the scripts that source this.
VERSION=$(sed -n 's/^version = "\(.*\)"$/\1/p' "$ROOT/Cargo.toml")

fail() { echo "$*" >&2 && exit 1; }

host_cpu() { uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/'; }

host_platform() {
  case $OSTYPE in
    darwin*) echo osx ;;
    msys* | cygwin*) echo "win-$(host_cpu)" ;;
    *) echo "linux-$(host_cpu)" ;;
  esac
}

# platform_of LIBRARY: the desktop platform of a shared library that was built for this machine's CPU.
platform_of() {
  case $1 in
    *.dll) echo "win-$(host_cpu)" ;;
    *.dylib) echo osx ;;
    *.so) echo "linux-$(host_cpu)" ;;
    *) fail "$1 is not a shared library" ;;
  esac
}

# shared_library PLATFORM NAME: the name of its file.
shared_library() {
  case $1 in
    win-*) echo "$2.dll" ;;
    osx | ios) echo "lib$2.dylib" ;;
    *) echo "lib$2.so" ;;
  esac
}

# skip PART PLATFORM: ends an assembly that has nothing to add.
skip() { echo "The $1 package has no place for $2, so that is left out" && exit; }

# replace FILE FOLDER: copies a library. Writing over one that an open editor has loaded would crash it.
replace() {
  mkdir -p "$2"
  rm -f "$2/$(basename "$1")"
  cp "$1" "$2"
}
