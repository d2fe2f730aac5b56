#pragma once

#include "pipeline/ground_cache.hpp"
#include "underfoot/pipeline/load.hpp"

namespace underfoot::godot {

/// Loads worlds for one native object. All that exist at once share the last generated ground, since a scene's nodes
/// each load the same world, and do so again at every change in the inspector.
class WorldLoader {
 public:
  [[nodiscard]] LoadedWorld load(const std::string& path, const FileReader& files) const {
    Progress unwatched;
    return load_world(path, files, 0, unwatched, *cache_);
  }

 private:
  static std::shared_ptr<GroundCache> shared_cache() {
    static std::mutex mutex;
    static std::weak_ptr<GroundCache> shared;
    const std::scoped_lock lock(mutex);
    std::shared_ptr<GroundCache> cache = shared.lock();
    if (!cache) shared = cache = std::make_shared<GroundCache>();
    return cache;
  }

  std::shared_ptr<GroundCache> cache_ = shared_cache();
};

}  // namespace underfoot::godot
