#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>

#include "underfoot/base/error.hpp"
#include "underfoot/base/files.hpp"
#include "underfoot/base/progress.hpp"
#include "underfoot/terrain/ground.hpp"

// One ground in a folder of its own: a file `index`, and a file for each tile of each LOD of its heights, its water's
// levels and its distances to water.

namespace underfoot {

/// A ground before its pads are laid.
struct StoredGround {
  Ground ground;
  /// Those of reading it.
  Warnings warnings{};
  /// Set once a tile of it has thrown MissingTile.
  std::shared_ptr<std::atomic<bool>> is_damaged = std::make_shared<std::atomic<bool>>();
};

class CannotStore : public Error {
 public:
  using Error::Error;
};

/// Writes a heightfield's ground into a folder of the disk, which must exist. Throws CannotStore if it cannot.
void store_ground(const StoredGround& stored, std::uint64_t key, const std::string& folder, unsigned threads,
                  Progress& progress);

/// A tiled ground that reads the folder as it goes. Nothing if the index is missing or damaged, or has another key.
std::optional<StoredGround> open_ground(const std::string& folder, std::uint64_t key,
                                        const std::shared_ptr<const FileReader>& files);

/// With every tile read.
Ground whole(const Ground& ground);

}  // namespace underfoot
