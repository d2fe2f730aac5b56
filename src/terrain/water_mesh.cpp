#include "terrain/water_mesh.hpp"

#include "terrain/currents.hpp"

namespace underfoot {
namespace {

class WaterMesher {
 public:
  WaterMesher(const Ground& ground, const glm::ivec2& low, const glm::ivec2& high, int lod, const Vec2& origin)
      : field_(*ground.heightfield()),
        ground_(field_.read(low - (2 << lod), high + (2 << lod), lod)),
        levels_(ground.water()->levels.read(low - (2 << lod), high + (2 << lod), lod).heights_m),
        currents_(currents_over(ground, ground_)),
        first_(ground_.index_of(low)),
        origin_(origin),
        is_drawn_(ground_.index_of(high).x - first_.x, ground_.index_of(high).y - first_.y),
        vertices_(is_drawn_.columns + 1, is_drawn_.rows + 1) {
    if (lod == 0) return;
    // A coarser grid skips most of the shore's samples, so it gets a shore of its own.
    for (std::size_t cell = 0; cell < levels_.values.size(); ++cell) {
      if (!(levels_.values[cell] > ground_.heights_m.values[cell])) levels_.values[cell] = std::nanf("");
    }
    levels_ = run_ashore(levels_, ground_.heights_m);
  }

  Mesh run() {
    for (int row = 0; row < is_drawn_.rows; ++row) {
      for (int column = 0; column < is_drawn_.columns; ++column) {
        if (is_drawn_.at(column, row) == 0) add_from({column, row});
      }
    }
    return std::move(mesh_);
  }

 private:
  [[nodiscard]] float level(const glm::ivec2& at) const { return levels_.at(first_.x + at.x, first_.y + at.y); }
  [[nodiscard]] glm::vec2 current(const glm::ivec2& at) const { return currents_.at(first_.x + at.x, first_.y + at.y); }
  [[nodiscard]] bool is_wet(const glm::ivec2& at) const {
    return level(at) > ground_.heights_m.at(first_.x + at.x, first_.y + at.y);
  }

  /// Whether the squares from `low` up to `high` are all left to draw, and all still and at `height`.
  [[nodiscard]] bool is_level(const glm::ivec2& low, const glm::ivec2& high, float height) const {
    if (high.x > is_drawn_.columns || high.y > is_drawn_.rows) return false;
    for (glm::ivec2 at = low; at.y <= high.y; ++at.y) {
      for (at.x = low.x; at.x <= high.x; ++at.x) {
        if (level(at) != height || current(at) != glm::vec2(0) ||
            (at.x < high.x && at.y < high.y && is_drawn_.at(at.x, at.y) != 0))
          return false;
      }
    }
    return true;
  }

  std::uint32_t vertex(const glm::ivec2& at) {
    std::uint32_t& known = vertices_.at(at.x, at.y);
    if (known != 0) return known - 1;
    const auto rise = [&](const glm::ivec2& step) {
      const glm::ivec2 low = glm::max(first_ + at - step, 0);
      const glm::ivec2 high = glm::min(first_ + at + step, glm::ivec2(levels_.columns - 1, levels_.rows - 1));
      const double difference = levels_.at(high.x, high.y) - levels_.at(low.x, low.y);
      return std::isnan(difference) ? 0 : difference / 2;
    };
    const Vec2 gradient = Vec2(rise({1, 0}), rise({0, 1})) * field_.samples_per_m() / (1.0 * (1 << ground_.lod));
    const Vec2 point = field_.position(ground_.sample_of(first_ + at)) - origin_;
    mesh_.positions.emplace_back(point.x, level(at), point.y);
    mesh_.normals.emplace_back(glm::normalize(Vec3(-gradient.x, 1, -gradient.y)));
    mesh_.uvs.push_back(current(at));
    known = static_cast<std::uint32_t>(mesh_.positions.size());
    return known - 1;
  }

  void add_from(const glm::ivec2& low) {
    glm::ivec2 high = low + 1;
    const float height = level(low);
    const bool is_flat = is_level(low, high, height);
    while (is_flat && is_level({high.x, low.y}, {high.x + 1, high.y}, height)) ++high.x;
    while (is_flat && is_level({low.x, high.y}, {high.x, high.y + 1}, height)) ++high.y;
    for (int row = low.y; row < high.y; ++row) std::fill_n(&is_drawn_.at(low.x, row), high.x - low.x, 1);
    const glm::ivec2 right(high.x, low.y);
    const glm::ivec2 down(low.x, high.y);
    for (const auto& corners : {std::array{low, down, right}, std::array{right, down, high}}) {
      if (std::isnan(level(corners[0]) + level(corners[1]) + level(corners[2]))) continue;
      if (!is_flat && std::ranges::none_of(corners, [&](const glm::ivec2& at) { return is_wet(at); })) continue;
      for (const glm::ivec2& corner : corners) mesh_.indices.push_back(vertex(corner));
    }
  }

  const Heightfield& field_;
  HeightPatch ground_;
  /// These two are on the same samples.
  Grid<float> levels_;
  Grid<glm::vec2> currents_;
  glm::ivec2 first_;
  Vec2 origin_;
  Grid<std::uint8_t> is_drawn_;
  /// One more than each sample's index in the mesh.
  Grid<std::uint32_t> vertices_;
  Mesh mesh_;
};

}  // namespace

Mesh water_mesh(const Ground& ground, const glm::ivec2& low, const glm::ivec2& high, int lod, const Vec2& origin) {
  return WaterMesher(ground, low, high, lod, origin).run();
}

}  // namespace underfoot
