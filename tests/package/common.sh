# shellcheck shell=bash
# Unpacks what scripts/package made into a scratch folder, and goes there.
# shellcheck source=scripts/lib/from_sources.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/lib/from_sources.sh"

work=$(mktemp -d -t 'underfoot é XXXXXX')
trap 'rm -rf "$work"' EXIT
cd "$work" || exit
name=underfoot-$("$root/build-linux/underfoot" --version | cut -d ' ' -f 2)
for archive in "$root/dist/$name"-*.zip; do unzip -q "$archive"; done
for archive in "$root/dist/$name"-*.tar.gz; do tar -xzf "$archive"; done

# Fails unless standard input has lines, all of which match.
# Usage: only WHAT PATTERN
only() {
  local lines
  lines=$(cat)
  echo "$1: ${lines//$'\n'/ }"
  if grep -v -i -x -E "$2" <<<"$lines"; then fail "$1: that is not allowed"; fi
}
