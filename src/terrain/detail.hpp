#pragma once

#include <array>
#include <compare>
#include <span>
#include <vector>

#include "underfoot/base/grid.hpp"
#include "underfoot/terrain/ground.hpp"

namespace underfoot {

/// A square of a heightfield, drawn from every `stride`th sample.
struct GroundChunk {
  static constexpr int squares = 64;

  /// Its first sample.
  int column = 0;
  int row = 0;
  int stride = 1;
  /// Along -x, +x, -z and +z, where a coarser neighbour sets them.
  std::array<int, 4> edge_strides{1, 1, 1, 1};

  auto operator<=>(const GroundChunk&) const = default;
};

struct DetailSettings {
  /// Within this distance every sample is drawn, so what is drawn is what is solid.
  double exact_within_m = 96;
  /// Beyond it, how far the drawn ground may be over or under the true, for each metre from the viewer.
  double error_per_m = 0.004;
};

/// Chooses how finely each part of a heightfield is drawn. Chunks of one choice share their edges vertex for vertex.
class GroundDetail {
 public:
  /// `ground` must be a heightfield.
  GroundDetail(Ground ground, Biomes biomes);

  /// Chunks that cover the ground once, in order.
  [[nodiscard]] std::vector<GroundChunk> choose(std::span<const Vec3> viewers, const DetailSettings& settings) const;
  /// Relative to the ground's first sample, as all are, so that shared vertices round alike.
  [[nodiscard]] Mesh draw(const GroundChunk& chunk) const;

 private:
  struct Square {
    /// No sample is further from its chunk's surface.
    double error_m = 0;
    Range heights_m{infinity, -infinity};
  };

  void measure(std::size_t level, int column, int row);
  [[nodiscard]] bool is_too_coarse(std::size_t level, int column, int row, std::span<const Vec3> viewers,
                                   const DetailSettings& settings) const;

  Ground ground_;
  Biomes biomes_;
  /// For strides of 1, 2, 4 and so on.
  std::vector<Grid<Square>> levels_;
};

}  // namespace underfoot
