#pragma once

#include <map>

#include "arguments.hpp"
#include "underfoot/world/live_world.hpp"

namespace underfoot::godot {

/// Turns what the addon's `level_reader.gd` has read of single nodes into a world's SceneSolids, on a worker.
class SceneSolidsQueue {
 public:
  SceneSolidsQueue() = default;
  SceneSolidsQueue(const SceneSolidsQueue&) = delete;
  SceneSolidsQueue& operator=(const SceneSolidsQueue&) = delete;
  ~SceneSolidsQueue();

  /// An empty `found` removes the key.
  void set(std::uint64_t key, const Dictionary& found) { waiting_[key] = found; }
  /// Call it each frame. Adds to `faults` for what could not be read.
  void update(LiveWorld& live, Warnings& faults);
  [[nodiscard]] bool is_busy() const { return job_ || !waiting_.empty(); }

 private:
  struct Work {
    std::map<std::uint64_t, Value> found;
    std::vector<Edit> edits{};
    Warnings faults{};
  };

  std::map<std::uint64_t, Value> waiting_;
  std::shared_ptr<Work> work_;
  std::shared_ptr<Job> job_;
};

}  // namespace underfoot::godot
