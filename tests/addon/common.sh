# shellcheck shell=bash
# What the tests of the addon in other projects share.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/lib/common.sh"

is_windows() { [[ ${GODOT:-} == */windows_godot ]]; }

template=$cache/godot/usr/bin/godot-template-release
if is_windows; then template=Z:$cache/godot-windows/template_release.exe; fi

has_template() { is_windows || [[ -f $template && -z ${GODOT:-} ]]; }

# Puts the addon into a project: from $ADDON_ZIP if that is set, or else from the checkout. $ADDON_LIBRARY replaces its own.
add_addon() {
  if [[ -n ${ADDON_ZIP:-} ]]; then unzip -q "$ADDON_ZIP" -d "$1"; else cp -r "$root/godot/addons" "$1"; fi
  [[ -z ${ADDON_LIBRARY:-} ]] || cp "$ADDON_LIBRARY" "$1/addons/underfoot/bin"
}

# Opens PROJECT's level.tscn in the real editor, whose driver makes the VISIT. Nothing may be logged.
# Usage: visit_editor PROJECT PICTURE_FOLDER VISIT
visit_editor() {
  local log=$1/../editor.log
  XDG_CONFIG_HOME=$1/../config VISIT=$3 PICTURES=$2 "$root/scripts/lib/checked_godot" --render --editor --single-window \
    --path "$1" --resolution 1600x900 res://level.tscn | tee "$log"
  grep -q "^$3 passed" "$log" || fail "the editor's $3 did not pass"
  # The virtual display has no V-Sync, and says so.
  if grep WARNING "$log" | grep -v V-Sync; then fail "the editor logged warnings"; fi
}

# Gives PROJECT a plugin that is SCRIPT of godot/tests/editor, and an empty level.tscn.
# Usage: add_driver PROJECT SCRIPT
add_driver() {
  mkdir -p "$1/addons/driver"
  cp "$root/godot/tests/editor/"{driver.gd,hands.gd,"$2"} "$1/addons/driver"
  printf '[plugin]\nname="Driver"\ndescription=""\nauthor=""\nversion=""\nscript="%s"\n' "$2" >"$1/addons/driver/plugin.cfg"
  printf '[gd_scene format=3]\n\n[node name="Level" type="Node3D"]\n' >"$1/level.tscn"
}

# Makes PROJECT with the addon's plugin and a driver, both enabled.
# Usage: make_driven_project PROJECT SCRIPT
make_driven_project() {
  mkdir -p "$1"
  add_addon "$1"
  add_driver "$1" "$2"
  printf 'config_version=5\n[editor_plugins]\nenabled=PackedStringArray("%s", "%s")\n' \
    res://addons/{underfoot,driver}/plugin.cfg >"$1/project.godot"
}

# Exports PROJECT with the release template of its Godot, deletes it, and runs the game from its pack in PROJECT/../out.
# $PRESET_FILTER replaces the preset's choice of all resources.
# Usage: export_and_run PROJECT ARGUMENT...
export_and_run() {
  local out libraries=$cache/godot/usr/lib/x86_64-linux-gnu platform=Linux game=game.x86_64 drive=
  if is_windows; then platform="Windows Desktop" game=game.exe drive=Z:; fi
  out=$(dirname "$1")/out
  mkdir "$out"
  cat >"$1/export_presets.cfg" <<PRESET
[preset.0]
name="Game"
platform="$platform"
runnable=true
export_path=""
${PRESET_FILTER:-export_filter=\"all_resources\"}
include_filter=""
exclude_filter=""
[preset.0.options]
custom_template/release="$template"
binary_format/architecture="x86_64"
binary_format/embed_pck=false
application/modify_resources=false
PRESET
  "$root/scripts/lib/checked_godot" --headless --path "$1" --export-release Game "$drive$out/$game" | grep -v '%'
  rm -rf "$1"
  if is_windows; then
    rm -rf "$WINEPREFIX"/drive_c/users/*/AppData/Roaming/Godot/app_userdata/*/underfoot
    WINDOWS_PROGRAM=$out/$game "$root/scripts/lib/checked_godot" --headless "${@:2}"
    return
  fi
  # The loader takes the game's name, by which Godot finds the pack.
  cp "$libraries/ld-linux-x86-64.so.2" "$out/game"
  (cd "$out" && XDG_DATA_HOME=$out/data GODOT=./game "$root/scripts/lib/checked_godot" --library-path "$libraries:$libraries/pulseaudio" \
    ./game.x86_64 --headless "${@:2}")
}
