// Collision for the ground: a heightfield by tile, and any other ground whole.
#include <cmath>
#include <utility>

#include "base/checksum.hpp"
#include "geometry/triangle_surface.hpp"
#include "underfoot/geometry/heightfield.hpp"
#include "world/tile_set.hpp"

namespace underfoot {
namespace {

/// Enough for a body to be followed from one tile to the next.
constexpr double footing_m = 24;

/// A physics engine may take 10 ms over a rough tile of 64. Ground that is solid everywhere would have too many of 32.
int squares_of(const Heightfield& field) { return field.is_whole() ? 64 : 32; }

Grid<float> heights_of(const Heightfield& field, const Cell& cell) {
  const int squares = squares_of(field);
  const glm::ivec2 first = glm::ivec2(cell.column, cell.row) * squares;
  const Grid<float> own = field.read(first, first + squares).heights_m;
  Grid<float> heights(squares + 1, squares + 1, std::nanf(""));
  for (int row = 0; row < own.rows; ++row) std::copy_n(&own.at(0, row), own.columns, &heights.at(0, row));
  return heights;
}

class GroundSolidStream final : public Stream {
 public:
  using Stream::Stream;

  void follow(const StreamInput& input, const Touched& touched, StreamOutput& output) override {
    const Ground& ground = input.world->ground;
    const bool is_new = !ground_ || !touched.ground.empty();
    ground_ = ground;
    const Heightfield* field = ground.heightfield().get();
    if (is_new) lay_out(field, output);
    if (field != nullptr) {
      const auto range_of = [&](const Viewer& viewer) {
        return viewer_step_m +
               (viewer.wants == Viewer::Wants::footing ? footing_m : input.settings.solid_ground_within_m);
      };
      const auto drop = [&](const Tiles::Entry& entry) {
        if (field->is_whole() && cells_.contains(entry.first)) return false;
        if (entry.second.kept.id != 0) output.changes.emplace_back(Removal{entry.second.kept.id});
        return true;
      };
      tiles_.follow(input.viewers, range_of, tiles_.grid().size.x / 2, inside_, touched.ground, drop);
    }
    finish(output);
  }

  void advance(std::size_t count, StreamOutput& output) override {
    for (Tiles::Entry* entry : tiles_.take(4 * count)) {
      Grid<float> heights = heights_of(*ground_.value().heightfield(), entry->first);
      const std::uint64_t sum =
          checksum({reinterpret_cast<const char*>(heights.values.data()), heights.values.size() * sizeof(float)});
      Sent& sent = entry->second.kept;
      if (sent.id != 0 && sent.checksum == sum) continue;
      sent = {sent.id != 0 ? sent.id : new_id(), sum};
      output.changes.emplace_back(GroundSolid{sent.id, std::move(heights), tiles_.grid().bounds(entry->first)});
      ++output.tiles_made;
    }
    finish(output);
  }

  [[nodiscard]] Backlog backlog() const override { return tiles_.backlog(); }

 private:
  struct Sent {
    std::uint64_t id = 0;
    std::uint64_t checksum = 0;
  };
  using Tiles = TileSet<Sent>;

  void lay_out(const Heightfield* field, StreamOutput& output) {
    if (whole_id_ != 0) replaced_.push_back(std::exchange(whole_id_, 0));
    const TileGrid grid = field != nullptr
                              ? TileGrid{field->bounds().min, 1.0 * squares_of(*field) / field->samples_per_m()}
                              : TileGrid();
    if (grid != tiles_.grid()) {
      for (const auto& [cell, tile] : tiles_.tiles()) {
        if (tile.kept.id != 0) replaced_.push_back(tile.kept.id);
      }
      tiles_ = Tiles(grid);
    }
    if (field == nullptr) {
      GroundSolid whole{whole_id_ = new_id()};
      if (const std::optional<Solid>& solid = ground_.value().solid()) {
        const auto& surface = std::get<std::shared_ptr<const TriangleSurface>>(solid->shape);
        whole.triangles = {surface, &surface->mesh()};
      }
      output.changes.emplace_back(std::move(whole));
      ++output.tiles_made;
      return;
    }
    const glm::ivec2 counts = (field->samples() - 2) / squares_of(*field) + 1;
    cells_ = {{}, counts.x, counts.y};
    inside_ = {field->bounds().min + 0.5 / field->samples_per_m(), field->bounds().max - 0.25 / field->samples_per_m()};
    for (std::size_t index = 0; index < cells_.count() && field->is_whole(); ++index) tiles_.tiles()[cells_[index]];
  }

  /// Solids on an earlier grid stay until the new ones are there, so that nothing falls.
  void finish(StreamOutput& output) {
    if (tiles_.backlog().tiles > 0) return;
    for (const std::uint64_t id : std::exchange(replaced_, {})) output.changes.emplace_back(Removal{id});
  }

  std::optional<Ground> ground_;
  Tiles tiles_;
  CellBlock cells_;
  /// Touches each of the cells, and no other.
  Rect inside_;
  std::uint64_t whole_id_ = 0;
  std::vector<std::uint64_t> replaced_;
};

}  // namespace

std::unique_ptr<Stream> make_ground_solid_stream(std::uint64_t first_id) {
  return std::make_unique<GroundSolidStream>(first_id);
}

}  // namespace underfoot
