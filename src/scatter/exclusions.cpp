#include "scatter/exclusions.hpp"

#include "underfoot/base/error.hpp"

namespace underfoot {
namespace {

double squared_distance_to_edge(const Vec2& point, const Vec2& from, const Vec2& to) {
  const Vec2 along = to - from;
  const double length = length_squared(along);
  const double share = length > 0 ? std::clamp(glm::dot(point - from, along) / length, 0.0, 1.0) : 0;
  return length_squared(from + along * share - point);
}

}  // namespace

Exclusions::Exclusions(const ScatterInput& input, const Names& classes) {
  std::vector<Rect> bounds;
  for (std::size_t index = 0; index < input.settings.exclusions.size(); ++index) {
    const Exclusion& exclusion = input.settings.exclusions[index];
    if (!input.is_on(exclusion.surface)) continue;
    Zone zone{.line = exclusion.points, .filled = exclusion.shape == Exclusion::Shape::polygon};
    if (!zone.filled)
      zone.reach = exclusion.shape == Exclusion::Shape::path ? exclusion.width_m / 2 : exclusion.radius_m;
    if (zone.filled || zone.line.size() == 1) zone.line.push_back(zone.line.front());
    std::vector<Rect> edges(zone.line.size() - 1);
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
      edges[edge].include(zone.line[edge]);
      edges[edge].include(zone.line[edge + 1]);
    }
    zone.edges = RectTree(edges);
    for (const std::string& name : exclusion.classes) {
      zone.classes.push_back(classes.index_of(name, indexed("scatter.exclusions", index) + ".classes"));
    }
    bounds.push_back(zone.edges.bounds().grown(zone.reach));
    zones_.push_back(std::move(zone));
  }
  tree_ = RectTree(bounds);
}

bool Exclusions::touch(const Circle& circle, std::size_t piece_class) const {
  bool touched = false;
  tree_.for_each_touching(circle.bounds(), [&](std::size_t index) {
    const Zone& zone = zones_[index];
    const bool applies = zone.classes.empty() || std::ranges::count(zone.classes, piece_class) > 0;
    touched = touched || (applies && zone.touches(circle));
  });
  return touched;
}

bool Exclusions::Zone::touches(const Circle& circle) const {
  const double within = circle.radius + reach;
  bool touched = false;
  edges.for_each_touching(Rect::around(circle.centre, within), [&](std::size_t edge) {
    touched = touched || squared_distance_to_edge(circle.centre, line[edge], line[edge + 1]) <= within * within;
  });
  return touched || (filled && encloses(circle.centre));
}

bool Exclusions::Zone::encloses(const Vec2& point) const {
  bool inside = false;
  edges.for_each_touching({point, {infinity, point.y}}, [&](std::size_t edge) {
    const Vec2& from = line[edge];
    const Vec2& to = line[edge + 1];
    if ((from.y > point.y) == (to.y > point.y)) return;
    if (from.x + (to.x - from.x) * ((point.y - from.y) / (to.y - from.y)) > point.x) inside = !inside;
  });
  return inside;
}

}  // namespace underfoot
