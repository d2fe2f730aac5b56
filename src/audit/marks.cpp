#include "underfoot/audit/marks.hpp"

#include <algorithm>

#include "geometry/polygon.hpp"

namespace underfoot {

void append(Marks& marks, const Marks& other, const Transform& transform) {
  const auto moved = [&](const Mark& mark) {
    return Mark{mark.name, transform * mark.at, mark.contact,
                bounds_of(Box{-mark.half_size, mark.half_size}, transform).size() / 2.0};
  };
  if (other.start && marks.start) marks.points.push_back(moved(*other.start));
  if (other.start && !marks.start) marks.start = moved(*other.start);
  std::ranges::transform(other.points, std::back_inserter(marks.points), moved);
  std::ranges::transform(other.goals, std::back_inserter(marks.goals), moved);
  if (std::isfinite(other.kill_height_m))
    marks.kill_height_m =
        std::max(marks.kill_height_m, other.kill_height_m * std::abs(transform.basis[1].y) + transform.origin.y);
  for (const Polytope& volume : other.kill_volumes) marks.kill_volumes.push_back(transformed(volume, transform));
  for (const Box& box : other.hurt_boxes) marks.hurt_boxes.push_back(bounds_of(box, transform));
  for (Mechanism mechanism : other.mechanisms) {
    mechanism.mark = moved(mechanism.mark);
    for (Polytope& leaf : mechanism.leaves) leaf = transformed(std::move(leaf), {transform.basis});
    marks.mechanisms.push_back(std::move(mechanism));
  }
}

}  // namespace underfoot
