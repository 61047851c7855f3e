# shellcheck shell=bash
# What the CI scripts share. Source it first: it moves to the project's root and stops on any failure.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Programs that Debian lacks are installed here, and kept between runs.
TOOLS=${EVERDELVE_TOOLS:-$HOME/.cache/everdelve-tools}

step() { printf '\n== %s (%d s)\n' "$*" "$SECONDS"; }

# Installs Debian packages, unless they are all there.
need_debian() {
  if [ "$(dpkg-query -Wf '${db:Status-Status}\n' "$@" 2>/dev/null | grep -cx installed)" -lt $# ]; then
    local root=()
    [ "$(id -u)" = 0 ] || root=(sudo)
    # Parts of the CI run side by side, and apt does not wait for its own lists.
    "${root[@]}" flock /var/lock/everdelve-apt apt-get -qq update
    "${root[@]}" flock /var/lock/everdelve-apt env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600 \
      install --no-install-recommends "$@" >/dev/null
  fi
}

# need_conda NAME PACKAGE...: installs conda-forge packages in $TOOLS/NAME, unless they are there.
need_conda() (
  local prefix=$TOOLS/$1
  shift
  # Parts that run side by side may need the same packages.
  mkdir -p "$TOOLS"
  exec 9>"$prefix.lock"
  flock 9
  if [ "$(cat "$prefix/.packages" 2>/dev/null)" != "$*" ]; then
    rm -rf "$prefix"
    micromamba create -q -y -p "$prefix" -c conda-forge "$@"
    echo "$*" >"$prefix/.packages"
  fi
)

# need_python NAME VERSION: installs a PyPI package in $TOOLS/NAME-VERSION, unless it is there.
need_python() {
  local prefix=$TOOLS/$1-$2
  if [ ! -e "$prefix/.installed" ]; then
    /usr/bin/python3 -m venv "$prefix"
    "$prefix/bin/pip" install -q "$1==$2"
    touch "$prefix/.installed"
  fi
}

# Puts the .NET SDK first on the PATH. Mono is $TOOLS/dotnet/bin/mono.
use_dotnet() {
  need_conda dotnet dotnet-sdk=8 mono=6.12.0.199
  export DOTNET_ROOT=$TOOLS/dotnet/lib/dotnet DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 MSBUILDDISABLENODEREUSE=1
  export PATH=$DOTNET_ROOT:$PATH
}

# Puts first on the PATH the oldest Rust that the crate supports, with its source and every target.
use_cross_rust() {
  local target packages=(rust=1.93.1 rust-src=1.93.1)
  for target in aarch64-unknown-linux-gnu wasm32-unknown-unknown x86_64-pc-windows-msvc \
    aarch64-apple-darwin aarch64-apple-ios aarch64-linux-android; do
    packages+=("rust-std-$target=1.93.1")
  done
  need_conda rust "${packages[@]}"
  export PATH=$TOOLS/rust/bin:$PATH CARGO_TARGET_DIR=$PWD/target/cross
}
