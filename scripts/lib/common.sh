# shellcheck shell=bash
# Paths and set-up steps that every script shares. Source it; do not run it.

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cache=${UNDERFOOT_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/underfoot}

say() { printf '== %s\n' "$*" >&2; }

fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

as_root() {
  if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi
}

# Installs those of the named Debian packages that are missing.
need_packages() {
  local package missing=()
  command -v dpkg-query >/dev/null || {
    say "not Debian: install the equivalents of $* yourself"
    return
  }
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "installing ${missing[*]}"
  refresh_package_lists
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# One unreachable third-party source fails the update, though Debian's own lists arrived.
refresh_package_lists() {
  as_root apt-get update -qq >&2 || say "some package lists could not be updated; going on with the rest"
}

debian_mirror() {
  # shellcheck disable=SC2016 # The dollar sign belongs to apt's format.
  apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p
}

# Sets the array `apt` to an apt-get with scratch settings in FOLDER, so the system's packages stay as they are.
# $scratch_architecture may name another than the system's.
# Usage: scratch_apt FOLDER deb|deb-src SUITE...
scratch_apt() {
  local scratch=$1 suite
  [[ -n $(debian_mirror) ]] || refresh_package_lists
  [[ -n $(debian_mirror) ]] || fail "no Debian mirror is set up"
  rm -rf "$scratch"
  mkdir -p "$scratch"/{parts,lists/partial,cache/archives/partial,tree}
  touch "$scratch/status"
  for suite in "${@:3}"; do
    echo "$2 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(debian_mirror) $suite main"
  done >"$scratch/sources.list"
  apt=(apt-get -qq -o "Dir::Etc::SourceList=$scratch/sources.list" -o "Dir::Etc::SourceParts=$scratch/parts"
    -o "Dir::State::status=$scratch/status" -o "Dir::State::Lists=$scratch/lists" -o "Dir::Cache=$scratch/cache"
    -o Debug::NoLocking=1 -o "APT::Sandbox::User=$(id -un)")
  [[ -z ${scratch_architecture:-} ]] || apt+=(-o "APT::Architecture=$scratch_architecture" -o "APT::Architectures::=$scratch_architecture")
  "${apt[@]}" update
}

# Debian 12 has only Godot 3. This unpacks the forky suite's packages, with all that they need, into a private FOLDER, once.
# Usage: need_from_forky FOLDER PACKAGE...
need_from_forky() {
  local scratch=$1.partial package
  [[ -d $1 ]] && return
  mkdir -p "$cache"
  (
    flock 9
    [[ -d $1 ]] && exit
    say "fetching $2 into $1"
    scratch_apt "$scratch" deb forky
    "${apt[@]}" install -y --download-only --no-install-recommends "${@:2}"
    for package in "$scratch"/cache/archives/*.deb; do dpkg -x "$package" "$scratch/tree"; done
    mv "$scratch/tree" "$1"
    rm -rf "$scratch"
  ) 9>"$1.lock" >&2
}

need_build_tools() {
  need_packages g++ cmake ninja-build pkg-config ccache libglm-dev libhwy-dev libmeshoptimizer-dev \
    nlohmann-json3-dev libtinygltf-dev libstb-dev libtinyexr-dev libcli11-dev libfmt-dev libgtest-dev libgmock-dev \
    librapidcheck-dev libbenchmark-dev libmbedtls-dev libre2-dev zlib1g-dev libtiff-dev libdraco-dev \
    libfast-float-dev
}

need_manual_tools() {
  need_packages mkdocs doxygen python3-pygments python3-jsonschema
}

# Goes before a command. The screen is one that the editor fits.
# shellcheck disable=SC2034 # The scripts that source this use it.
on_virtual_display=(xvfb-run -a -s '-screen 0 1600x900x24')

need_virtual_display() {
  need_packages xvfb xauth
}

# Khronos's validator is published on npm only.
need_gltf_validator() {
  export NODE_PATH=$cache/validator/node_modules
  command -v npm >/dev/null || need_packages nodejs npm
  [[ -d $NODE_PATH/gltf-validator ]] && return
  say "installing gltf-validator"
  mkdir -p "$cache/validator"
  npm install --silent --no-audit --no-fund --prefix "$cache/validator" gltf-validator@2.0.0-dev.3.10 >&2
}

# Builds the named CMake targets with the release preset.
build_targets() {
  need_build_tools
  "$root/scripts/godot" --version >/dev/null
  [[ -f $root/build/build.ninja ]] || (cd "$root" && cmake --preset release >&2)
  cmake --build "$root/build" --parallel "$(nproc)" --target "$@" >&2
}

# Godot finds the extension and the named classes only in a project that it has imported.
import_godot_project() {
  local log
  # A headless editor that first meets an extension during its scan crashes as it quits (Godot issue 111048).
  mkdir -p "$1/.godot"
  echo res://addons/underfoot/underfoot.gdextension >"$1/.godot/extension_list.cfg"
  log=$("$root/scripts/lib/checked_godot" --headless --path "$1" --import) || fail "Godot's import failed: $log"
}
