#include "audit/zone_map.hpp"

#include "geometry/plan.hpp"

namespace underfoot {

ZoneMap::ZoneMap(const Rect& bounds, int pixels, double ceiling_m)
    : bounds_(bounds), pixel_m_(std::max(bounds.size().x, bounds.size().y) / pixels), ceiling_m_(ceiling_m) {
  const Vec2 size = glm::max(glm::round(bounds.size() / pixel_m_), 1.0);
  bounds_.max = bounds.min + size * pixel_m_;
  zones_ = {static_cast<int>(size.x), static_cast<int>(size.y), no_zone};
  heights_m_ = {zones_.columns, zones_.rows, -std::numeric_limits<float>::infinity()};
}

void ZoneMap::draw(const Survey& survey, std::uint32_t first_zone) {
  const CellBlock all{{}, zones_.columns, zones_.rows};
  for (std::uint32_t poly = 0; poly < survey.zone_of.size(); ++poly) {
    const Polygon& polygon = survey.tile.mesh.polys[poly].polygon;
    const Rect plan = plan_of(bounds_of(polygon));
    const CellBlock pixels =
        CellBlock::covering({plan.min - bounds_.min, plan.max - bounds_.min}, pixel_m_).clipped(all);
    for (std::size_t index = 0; index < pixels.count() && survey.zone_of[poly] != no_zone; ++index) {
      const Vec2 middle = bounds_.min + pixels[index].bounds(pixel_m_).centre();
      bool is_inside = true;
      for_each_edge(polygon, [&](const Vec3& from, const Vec3& to) {
        is_inside = is_inside && turn(flatten(to - from), middle - flatten(from)) >= -1e-9;
      });
      if (!is_inside) continue;
      const auto height = static_cast<float>(survey.tile.on_floor(poly, {middle.x, 0, middle.y}).y);
      const std::size_t pixel = all.index_of(pixels[index]);
      if (!(height > heights_m_.values[pixel]) || (height > ceiling_m_ && !survey.tile.mesh.polys[poly].is_draped))
        continue;
      heights_m_.values[pixel] = height;
      zones_.values[pixel] = first_zone + survey.zone_of[poly];
    }
  }
}

ReachMap ZoneMap::finish(const std::vector<Reach>& reach) && {
  ReachMap map{bounds_, {zones_.columns, zones_.rows}, std::move(heights_m_)};
  for (std::size_t pixel = 0; pixel < zones_.values.size(); ++pixel)
    map.reach.values[pixel] = zones_.values[pixel] == no_zone ? Reach::no_ground : reach[zones_.values[pixel]];
  return map;
}

}  // namespace underfoot
