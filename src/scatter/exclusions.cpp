#include "scatter/exclusions.hpp"

#include "terrain/layers/cover.hpp"
#include "underfoot/base/error.hpp"

namespace underfoot {

Exclusions::Exclusions(const ScatterInput& input, const Names& classes) : layers_(input.biomes.layers()) {
  std::vector<Rect> bounds;
  for (std::size_t index = 0; index < input.settings.exclusions.size(); ++index) {
    const Exclusion& exclusion = input.settings.exclusions[index];
    if (!input.is_on(exclusion.surface)) continue;
    const bool is_filled = exclusion.shape == Exclusion::Shape::polygon;
    std::vector<Vec2> points = exclusion.points;
    if (is_filled || points.size() == 1) points.push_back(points.front());
    Zone zone{.line = Polyline(std::move(points)), .filled = is_filled};
    if (!is_filled) zone.reach = exclusion.shape == Exclusion::Shape::path ? exclusion.width_m / 2 : exclusion.radius_m;
    for (const std::string& name : exclusion.classes) {
      zone.classes.push_back(classes.index_of(name, indexed("scatter.exclusions", index) + ".classes"));
    }
    bounds.push_back(zone.line.edges().bounds().grown(zone.reach));
    zones_.push_back(std::move(zone));
  }
  tree_ = RectTree(bounds);
}

bool Exclusions::touch_any(const Circle& circle, std::size_t piece_class, bool blocks) const {
  bool touched = false;
  tree_.for_each_touching(circle.bounds(), [&](std::size_t index) {
    const Zone& zone = zones_[index];
    const bool applies = zone.classes.empty() || std::ranges::count(zone.classes, piece_class) > 0;
    touched = touched || (applies && zone.touches(circle));
  });
  return touched || (layers_ && is_cleared(*layers_, circle.centre, circle.radius, blocks));
}

bool Exclusions::Zone::touches(const Circle& circle) const {
  const double within = circle.radius + reach;
  return line.squared_distance_within(circle.centre, within) <= within * within ||
         (filled && line.encloses(circle.centre));
}

}  // namespace underfoot
