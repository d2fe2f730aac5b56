#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace underfoot {

/// A short hash of each value of a manifest, by its key in lower case.
using KeyHashes = std::map<std::string, std::string>;

/// As many digits as tell an edit.
inline constexpr std::size_t short_hash_digits = 12;

/// Throws an Error unless it is a JSON object.
KeyHashes key_hashes_of(std::string_view manifest);

struct MergedManifest {
  std::string text;
  /// The keys that the user changed and that were made differently this time too. They keep the user's values.
  std::vector<std::string> conflicts;
};

/// A three-way merge. `edited` gets each value of `made`, but for the keys at which it differs from `base`, and keeps
/// its comments and layout.
MergedManifest merge_manifest(const KeyHashes& base, std::string edited, const std::string& made);

}  // namespace underfoot
