#pragma once

#include <unordered_map>

#include "underfoot/world/change.hpp"
#include "value.hpp"

namespace underfoot::godot {

/// Fills the MultiMesh of each batch. Most changes only give a batch other instances, and those need no script, which
/// would take several times as long.
class ShownBatches {
 public:
  /// The script has given the batch its place and a mesh that reaches `reach_m` at scale 1.
  void show(std::uint64_t id, const Value& multimesh, double reach_m);
  /// Returns false if the change needs the script.
  bool apply(const Change& change);

 private:
  struct Shown {
    std::uint32_t lod = 0;
    Vec3 origin{0};
    /// How many of its changes the script has yet to show, as while a model loads, and the last of them.
    int waiting = 0;
    Batch last{};
    bool is_filled = false;
    Value multimesh{};
    /// Its bounds in the renderer.
    Box room{};
    double reach_m = 0;
  };

  static void fill(const Batch& batch, Shown& shown);
  [[nodiscard]] bool fits(const Batch& batch) const;

  std::unordered_map<std::uint64_t, Shown> shown_;
};

}  // namespace underfoot::godot
