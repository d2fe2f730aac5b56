#pragma once

#include <atomic>
#include <functional>
#include <glm/ext/vector_int2.hpp>
#include <memory>

#include "underfoot/base/cells.hpp"
#include "underfoot/base/error.hpp"
#include "underfoot/base/grid.hpp"
#include "underfoot/geometry/surface.hpp"

namespace underfoot {

/// A copy of some of a heightfield's samples. LOD n has every 2ⁿth sample, and the last.
struct HeightPatch {
  /// The LOD's samples, from `first` on.
  Grid<float> heights_m;
  /// With 0 it has every sample.
  int lod = 0;
  /// Where its first value lies among the LOD's samples.
  glm::ivec2 first{0};
  /// The heightfield's last sample.
  glm::ivec2 last{0};

  /// Where `heights_m` holds the heightfield's `sample`, or the next one that the LOD has.
  [[nodiscard]] glm::ivec2 index_of(const glm::ivec2& sample) const {
    return ((sample + (1 << lod) - 1) >> lod) - first;
  }
  /// The heightfield's sample that `heights_m` holds at `index`.
  [[nodiscard]] glm::ivec2 sample_of(const glm::ivec2& index) const { return glm::min((first + index) << lod, last); }
  /// The height of the heightfield's `sample`. See `index_of`.
  [[nodiscard]] float at(const glm::ivec2& sample) const {
    return heights_m.at(index_of(sample).x, index_of(sample).y);
  }
};

/// What reading a tiled Heightfield throws if a tile has been lost or damaged since it was opened.
class MissingTile : public Error {
 public:
  using Error::Error;
};

/// Heights on a grid. Each square is two flat triangles that meet along the diagonal from (1, 0) to (0, 1), as in
/// Godot's HeightMapShape3D. A height that is not a number makes a hole of the triangles that touch it.
///
/// It is either whole in memory, or tiled: it then fetches tiles as they are read, and keeps the most recent. It never
/// changes, and copies share their data.
class Heightfield final : public Surface {
 public:
  /// A tile has one more sample than this along a side, since neighbours share their edges.
  static constexpr int tile_squares = 256;
  /// A tiled heightfield has LODs from 0 to one less than this.
  static constexpr int lod_count = 6;

  /// Names one tile of one LOD.
  struct TileId {
    int lod = 0;  ///< With 0 it has every sample.
    /// Its column and row among the LOD's tiles.
    glm::ivec2 at{0};
  };
  /// Gives a tile of `tile_size`. It is called from any thread.
  using TileSource = std::function<std::shared_ptr<const Grid<float>>(const TileId&)>;

  /// The first sample is at `bounds.min` and the last at `bounds.max`; rows run along +z.
  /// Throws unless there are at least 2 by 2.
  Heightfield(Grid<float> heights_m, const Rect& bounds);
  /// A tiled heightfield, with that many columns and rows of samples.
  Heightfield(const glm::ivec2& samples, const Rect& bounds, TileSource source);

  [[nodiscard]] GroundPoint at(const Vec2& point) const override;
  void heights_at(std::span<const double> xs, std::span<const double> zs, std::span<double> heights) const override;
  /// The first call reads every sample.
  [[nodiscard]] std::uint64_t fingerprint() const override;
  [[nodiscard]] Rect bounds() const override { return bounds_; }

  /// Columns and rows.
  [[nodiscard]] const glm::ivec2& samples() const { return samples_; }
  /// Along x and along z.
  [[nodiscard]] const Vec2& samples_per_m() const { return samples_per_m_; }
  /// Where a sample is on the ground plane.
  [[nodiscard]] Vec2 position(const glm::ivec2& sample) const { return bounds_.min + Vec2(sample) / samples_per_m_; }
  /// The height of a sample, which the heightfield must have.
  [[nodiscard]] float height(int column, int row) const {
    return whole_ ? whole_->at(column, row) : tiled_height({column, row});
  }
  /// The sample's position, with its height.
  [[nodiscard]] Vec3 sample(int column, int row) const;
  /// The samples in `region`, and those of the squares that it touches. Its cells are those of `lod`.
  [[nodiscard]] CellBlock samples_round(const Rect& region, int lod = 0) const;
  /// At least the samples from `low` to `high`, both included, that the heightfield has.
  [[nodiscard]] HeightPatch read(const glm::ivec2& low, const glm::ivec2& high, int lod = 0) const;

  /// Whether all of it is in memory. Otherwise it is tiled.
  [[nodiscard]] bool is_whole() const { return whole_ != nullptr; }
  /// It must be whole.
  [[nodiscard]] const Grid<float>& heights_m() const;
  /// The same heights, all in memory.
  [[nodiscard]] Heightfield whole() const;
  /// Other heights on the same samples, over `bounds`. `change` returns whether it changed anything. It is kept, and
  /// given any patch at any time, so a height may depend only on its own sample.
  [[nodiscard]] Heightfield changed(std::function<bool(HeightPatch&)> change, const Rect& bounds) const;
  /// The same, for a change that gives what `earlier` has everywhere but in `regions`. The time that it takes follows
  /// the regions, and a copy if it is whole.
  [[nodiscard]] Heightfield changed(const std::function<bool(HeightPatch&)>& change, const Heightfield& earlier,
                                    std::span<const Rect> regions) const;

  /// How many tiles a heightfield of so many `samples` has along each axis.
  static glm::ivec2 tile_counts(const glm::ivec2& samples, int lod);
  /// How many samples one of its tiles has.
  static glm::ivec2 tile_size(const glm::ivec2& samples, const TileId& tile);

 private:
  class Tiles;

  Heightfield(const glm::ivec2& samples, const Rect& bounds);
  [[nodiscard]] float tiled_height(const glm::ivec2& sample) const;

  glm::ivec2 samples_;
  Rect bounds_;
  Vec2 samples_per_m_;
  /// One of these is null.
  std::shared_ptr<const Grid<float>> whole_;
  std::shared_ptr<Tiles> tiles_;
  /// 0 until it is known.
  std::shared_ptr<std::atomic<std::uint64_t>> fingerprint_ = std::make_shared<std::atomic<std::uint64_t>>();
};

}  // namespace underfoot
