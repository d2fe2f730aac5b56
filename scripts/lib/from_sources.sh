# shellcheck shell=bash
# Builds that compile the libraries too, from Debian's source packages. Source it in place of common.sh.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

sources=$root/build-sources
# These are in the packages, each with its licence.
linked_sources=(cli11 draco fast-float fmtlib glm highway libstb libzstd mbedtls meshoptimizer nlohmann-json3 re2 tiff tinyexr tinygltf zlib)

need_sources() {
  local scratch=$sources.partial package
  [[ -f $sources/list && $(<"$sources/list") == "${linked_sources[*]}" ]] && return
  need_packages dpkg-dev python3-six unicode-data
  say "fetching Debian's source packages into $sources"
  scratch_apt "$scratch" deb-src bookworm trixie
  # Not every mirror has bookworm's fast_float and RapidCheck.
  local wanted=("${linked_sources[@]/%//bookworm}" googletest/bookworm rapidcheck/trixie)
  (cd "$scratch" && "${apt[@]}" source --download-only "${wanted[@]/fast-float\/bookworm/fast-float\/trixie}" >/dev/null)
  for package in "${linked_sources[@]}" googletest rapidcheck; do
    # apt has checked them against Debian's signed list.
    dpkg-source -q --no-check --no-copy -x "$scratch/$package"_*.dsc "$scratch/tree/$package"
  done
  # Debian leaves out RE2's tables, and makes them from its own Unicode data.
  PATH=/usr/bin:$PATH make -s -C "$scratch/tree/re2" REBUILD_TABLES=1 re2/{perl_groups,unicode_casefold,unicode_groups}.cc
  cp /usr/share/doc/unicode-data/copyright "$scratch/tree/re2/LICENSE.unicode"
  echo "${linked_sources[*]}" >"$scratch/tree/list"
  rm -rf "$sources"
  mv "$scratch/tree" "$sources"
  rm -rf "$scratch"
}

# Puts conda-forge's PACKAGES, which Debian 12 lacks, on the PATH, unless PROGRAM is there already.
# Usage: need_from_conda PROGRAM PACKAGE...
need_from_conda() {
  export PATH=$PATH:$cache/$1/bin
  command -v "$1" >/dev/null && return
  command -v micromamba >/dev/null || fail "this needs $1 on the PATH, or micromamba to install ${*:2} with"
  say "installing ${*:2} into $cache/$1"
  micromamba create -y -q -p "$cache/$1" -c conda-forge --override-channels "${@:2}" >&2
}

# Zig compiles for macOS without Apple's SDK. The libc++ of this version lacks what older Xcodes' does, such as
# std::jthread, so a build with it also checks that none of that is used.
need_zig() {
  need_packages llvm-19
  need_from_conda zig zig=0.13.0
  export ZIG_GLOBAL_CACHE_DIR=$cache/zig-objects
}

# Usage: build_preset PRESET TARGET...
build_preset() {
  need_packages g++ cmake ninja-build ccache
  case $1 in
    windows) need_packages g++-mingw-w64-x86-64-posix ;;
    linux-arm64) need_packages g++-aarch64-linux-gnu ;;
    macos-* | libcxx) need_zig ;;
    sanitize | threads) need_packages clang-19 libclang-rt-19-dev llvm-19 ;;
  esac
  need_sources
  (cd "$root" && cmake --preset "$1" >&2)
  cmake --build "$root/build-$1" --parallel "$(nproc)" --target "${@:2}" >&2
}
