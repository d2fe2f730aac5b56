#pragma once

#include <memory>

#include "island/whitebox.hpp"
#include "underfoot/base/progress.hpp"
#include "underfoot/geometry/mesh.hpp"

namespace underfoot {

/// The most blocks, of 32 voxels a side, that the shapes' surfaces may pass near.
inline constexpr double island_limit_blocks = 8192;

/// A whitebox as one closed, manifold mesh. It never changes, and copies share their data.
class Island {
 public:
  /// Takes over every block of `earlier` that the changes since do not touch. The result is the same to the bit with
  /// or without it, and for any `threads`. Throws an Error for a bad whitebox, or one that leaves nothing.
  Island(Whitebox whitebox, unsigned threads, Progress& progress, const Island* earlier = nullptr);

  [[nodiscard]] const Whitebox& whitebox() const;
  /// With positions and normals, in the whitebox's space.
  [[nodiscard]] const Mesh& mesh() const;
  /// How many blocks were meshed, and not taken over.
  [[nodiscard]] std::size_t blocks_meshed() const;

  /// For the module's own algorithms.
  struct State;
  [[nodiscard]] const State& state() const { return *state_; }

 private:
  std::shared_ptr<const State> state_;
};

}  // namespace underfoot
