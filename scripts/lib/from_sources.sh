# shellcheck shell=bash
# Builds that compile the libraries too, from Debian's source packages. Source it in place of common.sh.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

sources=$root/build-sources
# These are in the packages, each with its licence.
linked_sources=(cli11 draco fmtlib glm highway libstb libzstd mbedtls meshoptimizer nlohmann-json3 re2 tiff tinyexr tinygltf zlib)

need_sources() {
  local scratch=$sources.partial package
  [[ -f $sources/list && $(<"$sources/list") == "${linked_sources[*]}" ]] && return
  need_packages dpkg-dev python3-six unicode-data
  say "fetching Debian's source packages into $sources"
  scratch_apt "$scratch" deb-src bookworm trixie
  # Not every mirror has bookworm's RapidCheck, which only the tests use.
  (cd "$scratch" && "${apt[@]}" source --download-only "${linked_sources[@]/%//bookworm}" googletest/bookworm rapidcheck/trixie >/dev/null)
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

# Usage: build_preset PRESET TARGET...
build_preset() {
  need_packages g++ cmake ninja-build ccache
  case $1 in
    windows) need_packages g++-mingw-w64-x86-64-posix ;;
    sanitize | threads) need_packages clang-19 libclang-rt-19-dev llvm-19 ;;
  esac
  need_sources
  (cd "$root" && cmake --preset "$1" >&2)
  cmake --build "$root/build-$1" --parallel "$(nproc)" --target "${@:2}" >&2
}
