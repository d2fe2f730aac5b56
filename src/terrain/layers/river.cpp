#include <fmt/core.h>

#include "terrain/layers/kinds.hpp"
#include "terrain/layers/ribbon.hpp"

namespace underfoot {
namespace {

/// How far its banks stand over its water.
constexpr double freeboard_m = 0.25;

class LaidRiver final : public Ribbon {
 public:
  LaidRiver(std::vector<RibbonStation> stations, double bed_m, double half_m, double depth_m)
      : Ribbon(std::move(stations), bed_m, half_m), depth_m_(depth_m) {
    has_water = true;
  }

  void shape(const Heightfield& field, HeightPatch& patch) const override {
    for_each_section(field, patch, false, [&](int column, int row, const Vec2& /*point*/, const Section& section) {
      const double out = section.distance_m / edge_m();
      const double up_bank = std::min(2 * (section.distance_m - edge_m()) / (bed_m() - edge_m()), 1.0);
      const double own_m = section.height_m + (out < 1 ? -depth_m_ * (1 - out * out) : freeboard_m * up_bank);
      float& height = patch.heights_m.at(column, row);
      const double share = smooth_step(section.blend);
      height = blended(own_m, height, own_m > height ? std::max(share, std::min(2 * section.in_water, 1.0)) : share);
    });
  }

  void fill(const Heightfield& field, const HeightPatch& patch, WaterPatch& water) const override {
    for_each_covered(field, patch, [&](int column, int row, const Vec2& /*point*/, const Section& section) {
      const double out = section.distance_m / edge_m();
      float& level = water.levels_m.at(column, row);
      float& depth = water.flow_depths_m.at(column, row);
      if (out >= 1 || (!std::isnan(level) && (depth == 0 || section.in_water > 0.5))) return;
      level = static_cast<float>(section.height_m);
      depth = static_cast<float>(depth_m_ * (1 - out * out));
    });
  }

  [[nodiscard]] std::vector<Rect> changes_from(const LaidLayer& earlier) const override {
    return dynamic_cast<const LaidRiver&>(earlier).depth_m_ == depth_m_ ? Ribbon::changes_from(earlier)
                                                                        : regions_with(earlier);
  }

 private:
  double depth_m_;
};

/// It falls with the ground and never rises, so it cuts through what is in its way. It stays as high as any water
/// further down, and as any given height.
std::vector<double> surface_of(std::span<const LayerPoint> line, std::vector<double> wanted_m,
                               std::span<const double> other_water_m) {
  std::vector<double> floors_m(line.size() + 1, -infinity);
  double given_m = -infinity;
  for (std::size_t index = line.size(); index-- > 0;) {
    if (const std::optional<double>& own_m = line[index].height_m) {
      if (*own_m < given_m) {
        throw Error("points",
                    fmt::format("the river would run uphill from [{:.1f}, {:.1f}]", line[index].at.x, line[index].at.y),
                    "give heights that fall from one end to the other");
      }
      floors_m[index] = given_m = *own_m;
    } else {
      floors_m[index] =
          std::max(floors_m[index + 1], std::isnan(other_water_m[index]) ? -infinity : other_water_m[index]);
    }
  }
  for (int pass = 0; pass <= 8; ++pass) {
    if (pass > 0) smooth_along(line, wanted_m);
    double ceiling_m = infinity;
    for (std::size_t index = 0; index < line.size(); ++index) {
      const double own_m = std::isnan(other_water_m[index]) ? wanted_m[index] : other_water_m[index];
      wanted_m[index] = ceiling_m =
          std::min(std::max(line[index].height_m.value_or(own_m), floors_m[index]), ceiling_m);
    }
  }
  return wanted_m;
}

}  // namespace

Laid lay_river(const Layer& layer, Underlay& ground) {
  require_short(layer.points, ground.field());
  const double spacing_m = spacing_of(ground.field());
  const double half_m = std::max(layer.width_m / 2, spacing_m);
  const double bed_m = half_m + 1.5 * spacing_m;
  std::vector<LayerPoint> points = layer.points;
  const auto height_of = [&](const LayerPoint& point) {
    return point.height_m ? *point.height_m : ground.at(point.at).height_m;
  };
  if (height_of(points.front()) < height_of(points.back())) std::ranges::reverse(points);
  const std::vector<LayerPoint> line = middle_line(points, std::max(half_m / 2, spacing_m), 0.8 * half_m);

  std::vector<double> wanted_m(line.size(), not_a_number);
  std::vector<double> other_water_m(line.size(), not_a_number);
  for (std::size_t index = 0; index < line.size(); ++index) {
    for (const double side : {-1.0, 0.0, 1.0}) {
      const Underlay::Probe probe = ground.at(line[index].at + across(line, index) * (side * half_m));
      wanted_m[index] = std::fmin(wanted_m[index], probe.height_m - freeboard_m);
      other_water_m[index] = std::fmax(other_water_m[index], probe.level_m);
    }
  }
  bridge_holes(wanted_m);
  std::vector<RibbonStation> stations =
      stations_of(layer, line, surface_of(line, std::move(wanted_m), other_water_m), bed_m, ground);
  for (std::size_t index = 0; index < line.size(); ++index)
    stations[index].in_water = std::abs(other_water_m[index] - stations[index].height_m) < freeboard_m ? 1 : 0;
  return std::make_shared<LaidRiver>(std::move(stations), bed_m, half_m, layer.depth_m);
}

}  // namespace underfoot
