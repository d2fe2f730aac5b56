#include "formats/manifest_merge.hpp"

#include <set>

#include "formats/json_edit.hpp"
#include "formats/json_write.hpp"
#include "formats/record_file.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

std::string hash_at(const KeyHashes& hashes, const std::string& key) {
  return hashes.contains(key) ? hashes.at(key) : "";
}

/// As the value of a key of the outermost object.
std::string indented(const Json& value) {
  std::string text;
  for (const char letter : pretty_json(value)) text += letter == '\n' ? "\n  " : std::string(1, letter);
  return text.substr(0, text.size() - 3);
}

/// Levels name the nodes of the new model and count its triangles, so only the rest of an edit to them can stay.
Json with_their_shadows(Json levels, std::string_view edited) {
  const auto document = parse_json(edited);
  for (const auto& [key, theirs] : document->items()) {
    if (lower_case(key) != "lods" || !theirs.is_array()) continue;
    for (std::size_t level = 0; level < std::min(levels.size(), theirs.size()); ++level) {
      for (const auto& [name, value] : theirs[level].items()) {
        if (lower_case(name) == "shadow") levels[level]["shadow"] = value;
      }
    }
  }
  return levels;
}

}  // namespace

KeyHashes key_hashes_of(std::string_view manifest) {
  const auto document = parse_json(manifest);
  KeyHashes hashes;
  for (const auto& [key, value] : JsonValue(*document).members())
    hashes[lower_case(key)] = sha256_of_values(compact_json(document->at(key))).substr(0, short_hash_digits);
  return hashes;
}

MergedManifest merge_manifest(const KeyHashes& base, std::string edited, const std::string& made) {
  const KeyHashes theirs = key_hashes_of(edited);
  const KeyHashes ours = key_hashes_of(made);
  // Only a comment makes the strict parser refuse it.
  if (theirs.empty() || (theirs == base && Json::accept(edited))) return {made};
  const auto values = parse_json(made);
  std::set<std::string> keys;
  for (const KeyHashes* hashes : {&base, &ours}) {
    for (const auto& [key, hash] : *hashes) keys.insert(key);
  }
  MergedManifest merged{std::move(edited)};
  for (const std::string& key : keys) {
    if (hash_at(ours, key) == hash_at(base, key) || hash_at(ours, key) == hash_at(theirs, key)) continue;
    const bool is_edited = hash_at(theirs, key) != hash_at(base, key);
    if (is_edited && key != "lods") {
      merged.conflicts.push_back(key);
    } else if (!values->contains(key)) {
      remove_member(merged.text, find_root(merged.text), key);
    } else {
      const Json value = is_edited ? with_their_shadows(values->at(key), merged.text) : values->at(key);
      set_member(merged.text, find_root(merged.text), key, indented(value));
    }
  }
  return merged;
}

}  // namespace underfoot
