#pragma once

#include <functional>

#include "formats/world_file.hpp"
#include "pipeline/ground_store.hpp"
#include "pipeline/stamps.hpp"

namespace underfoot {

/// How to make a generated ground or a heightmap, with its water.
struct GroundRecipe {
  /// Of all that it depends on, whichever folder its files are in.
  std::uint64_t key = 0;
  /// It takes over about a second.
  bool is_slow = false;
  /// It throws an Error at the world file's key.
  std::function<StoredGround(Progress&)> make;
};

/// `path` is the heightmap's file or folder. `stamps` notes the files, which `files` reads when the ground is made.
GroundRecipe recipe_of(const GroundEntry& entry, std::uint64_t seed, const std::string& path,
                       const StampingReader& stamps, const std::shared_ptr<const FileReader>& files, unsigned threads);

/// Of how a picture is read and laid out.
std::uint64_t key_of(const GroundImage& image);

}  // namespace underfoot
