// The layers that have an outline: flattened areas, lakes and holes.
#include "geometry/polyline.hpp"
#include "terrain/layers/kinds.hpp"

namespace underfoot {
namespace {

/// How far a lake's bank stands over its water.
constexpr double freeboard_m = 0.2;

/// In short edges, so that each is near few samples.
Polyline outline_of(std::span<const LayerPoint> points, double step_m) {
  std::vector<Vec2> corners;
  for (std::size_t index = 0; index < points.size(); ++index) {
    const Vec2& from = points[index].at;
    const Vec2 along = points[(index + 1) % points.size()].at - from;
    const std::int64_t count = floor_to_int(glm::length(along) / step_m) + 1;
    for (std::int64_t part = 0; part < count; ++part) corners.push_back(from + along * share_of(part, count));
  }
  corners.push_back(corners.front());
  return Polyline(std::move(corners));
}

/// Twice its area over its length, which is the radius of a circle, and the width of a strip.
double girth_of(const Polyline& outline) {
  const std::vector<Vec2>& points = outline.points();
  double area = 0;
  double length = 0;
  for (std::size_t index = 1; index < points.size(); ++index) {
    const Vec2 a = points[index - 1] - points[0];
    const Vec2 b = points[index] - points[0];
    area += a.x * b.y - a.y * b.x;
    length += glm::distance(a, b);
  }
  return std::abs(area) / length;
}

class LaidArea final : public LaidLayer {
 public:
  LaidArea(const Layer& layer, Underlay& ground)
      : kind_(layer.kind),
        spacing_m_(spacing_of(ground.field())),
        outline_(outline_of(layer.points, 16 * spacing_m_)),
        depth_m_(layer.depth_m),
        shore_m_(std::max(std::min(0.6 * girth_of(outline_), 4 * depth_m_), 0.01)),
        rim_m_(kind_ == Layer::Kind::lake ? 1.5 * spacing_m_ : 0) {
    if (kind_ == Layer::Kind::hole) {
      keep_open(ground.field());
      set_regions({outline_.edges().bounds().grown(spacing_m_)});
      return;
    }
    fit(layer, ground);
    set_regions({outline_.edges().bounds().grown(rim_m_ + blend_m_)});
  }

  void shape(const Heightfield& field, HeightPatch& patch) const override {
    for_each_distance(field, patch, [&](int column, int row, const Vec2& point, double distance_m) {
      float& height = patch.heights_m.at(column, row);
      if (kind_ == Layer::Kind::hole) {
        if (distance_m < -1e-6 || point == lone_sample_) height = std::nanf("");
      } else if (kind_ == Layer::Kind::flatten) {
        height = blended(height_m_, height, share_of_ground(distance_m - 1e-6, blend_m_));
      } else if (distance_m < 0) {
        const double bed_m = height_m_ - depth_m_ * bowl(-distance_m / shore_m_);
        // Ground that is deeper already stays so, away from the shore.
        height = static_cast<float>(std::clamp<double>(height, std::min(bed_m, height_m_ + distance_m), bed_m));
      } else {
        const double bank_m = height_m_ + freeboard_m * std::min(2 * distance_m / rim_m_, 1.0);
        height = blended(bank_m, height, share_of_ground(distance_m - rim_m_, blend_m_));
      }
    });
  }

  void fill(const Heightfield& field, const HeightPatch& patch, WaterPatch& water) const override {
    if (kind_ != Layer::Kind::lake) return;
    for_each_distance(field, patch, [&](int column, int row, const Vec2& /*point*/, double distance_m) {
      if (distance_m >= 0) return;
      water.levels_m.at(column, row) = static_cast<float>(height_m_);
      water.flow_depths_m.at(column, row) = 0;
    });
  }

  [[nodiscard]] double distance_to(const Vec2& point, double reach_m) const override {
    const double distance_m = std::min(std::sqrt(outline_.squared_distance_within(point, reach_m)), reach_m);
    return outline_.encloses(point) ? -distance_m : distance_m;
  }

 private:
  static double bowl(double share) { return share >= 1 ? 1 : share * (2 - share); }

  /// A hole that holds no sample takes the nearest.
  void keep_open(const Heightfield& field) {
    const Rect own = outline_.edges().bounds();
    const CellBlock samples = field.samples_round(own);
    for (std::size_t index = 0; index < samples.count() && samples.count() <= 4096; ++index) {
      const Vec2 point = field.position(glm::ivec2(samples[index].column, samples[index].row));
      if (distance_to(point, spacing_m_) < -1e-6) {
        lone_sample_ = Vec2(infinity);
        return;
      }
      if (length_squared(point - own.centre()) < length_squared(lone_sample_ - own.centre())) lone_sample_ = point;
    }
  }

  void fit(const Layer& layer, Underlay& ground) {
    Range given{0, 0};
    for (const LayerPoint& point : layer.points) {
      if (point.height_m) given = {given.low + *point.height_m, given.high + 1};
    }
    const std::optional<double> wanted_m = layer.level_m || given.high == 0 ? layer.level_m : given.low / given.high;
    std::vector<double> heights;
    const std::vector<Vec2>& corners = outline_.points();
    for (std::size_t index = 0; index + 1 < corners.size() && !(wanted_m && layer.blend_m); ++index) {
      const std::int64_t count = floor_to_int(glm::distance(corners[index], corners[index + 1]) / spacing_m_ / 2) + 1;
      for (std::int64_t part = 0; part < count; ++part) {
        const double height = ground.at(glm::mix(corners[index], corners[index + 1], share_of(part, count))).height_m;
        if (!std::isnan(height)) heights.push_back(height);
      }
    }
    if (heights.empty()) heights.push_back(wanted_m.value_or(0));
    double sum = 0;
    for (const double height : heights) sum += height;
    const auto [lowest, highest] = std::ranges::minmax(heights);
    const bool is_lake = kind_ == Layer::Kind::lake;
    height_m_ =
        wanted_m.value_or(round_to(is_lake ? lowest - freeboard_m : sum / static_cast<double>(heights.size()), 1000));
    const double bank_m = std::max(highest - height_m_, height_m_ - lowest);
    blend_m_ = layer.blend_m.value_or(std::ceil(std::min(3 * bank_m, 32.0) + std::max(4.0, 2 * spacing_m_)));
    has_water = is_lake;
    if (is_lake) level_m = static_cast<float>(height_m_);
  }

  /// Calls `visit(column, row, point, distance_m)` for the samples that it reaches. The distance is negative inside,
  /// and exact as far as it matters.
  template <typename Visit>
  void for_each_distance(const Heightfield& field, const HeightPatch& patch, const Visit& visit) const {
    const double reach_m = std::max({rim_m_ + blend_m_, kind_ == Layer::Kind::lake ? 4 * shore_m_ : 0, spacing_m_});
    const Rect near = bounds_of(field, patch).clipped(bounds);
    Grid<double> squares(patch.heights_m.columns, patch.heights_m.rows, reach_m * reach_m);
    outline_.edges().for_each_touching(near.grown(reach_m), [&](std::size_t edge) {
      Rect own = Rect::around(outline_.points()[edge], reach_m);
      own.include(Rect::around(outline_.points()[edge + 1], reach_m));
      for_each_sample(field, patch, own, [&](int column, int row, const Vec2& point) {
        squares.at(column, row) = std::min(squares.at(column, row), outline_.squared_distance_to(edge, point));
      });
    });
    std::vector<double> crossings;
    int crossed_row = -1;
    for_each_sample(field, patch, bounds, [&](int column, int row, const Vec2& point) {
      if (row != crossed_row) crossings = crossings_at(point.y);
      crossed_row = row;
      const bool is_inside = (crossings.end() - std::ranges::upper_bound(crossings, point.x)) % 2 == 1;
      const double distance_m = std::sqrt(squares.at(column, row));
      if (is_inside || distance_m < reach_m) visit(column, row, point, is_inside ? -distance_m : distance_m);
    });
  }

  [[nodiscard]] std::vector<double> crossings_at(double z) const {
    std::vector<double> crossings;
    outline_.edges().for_each_touching({{-infinity, z}, {infinity, z}}, [&](std::size_t edge) {
      if (const double x = outline_.crossing(edge, z); !std::isnan(x)) crossings.push_back(x);
    });
    std::ranges::sort(crossings);
    return crossings;
  }

  Layer::Kind kind_;
  double spacing_m_;
  Polyline outline_;
  double depth_m_;
  /// A lake is at its full depth this far in, and its bank is level for `rim_m_` outside.
  double shore_m_;
  double rim_m_;
  double height_m_ = 0;
  double blend_m_ = 0;
  Vec2 lone_sample_{infinity};
};

}  // namespace

void require_short(std::span<const LayerPoint> points, const Heightfield& field) {
  double length_m = 0;
  for (std::size_t index = 1; index < points.size(); ++index)
    length_m += glm::distance(points[index - 1].at, points[index].at);
  require_at_most("points", std::floor(length_m / spacing_of(field)), layer_limit_samples,
                  "samples of the ground along the line", "split it, or check its points");
}

Laid lay_area(const Layer& layer, Underlay& ground) {
  require_short(layer.points, ground.field());
  return std::make_shared<LaidArea>(layer, ground);
}

}  // namespace underfoot
