#include "geometry/divide.hpp"

#include <array>
#include <optional>

namespace underfoot {
namespace {

constexpr std::size_t few = 24;

struct Halves {
  Plane plane;
  std::array<std::vector<std::uint32_t>, 2> items;

  [[nodiscard]] std::size_t larger() const { return std::max(items[0].size(), items[1].size()); }
};

/// Cuts along the median side of a box, where there will often be a cut anyway.
std::optional<Halves> halve(const Box& bounds, int axis, std::span<const std::uint32_t> items,
                            std::span<const Box> boxes) {
  std::vector<double> sides;
  for (const std::uint32_t item : items) {
    for (const double side : {boxes[item].min[axis], boxes[item].max[axis]}) {
      if (side > bounds.min[axis] + 100 * epsilon_m && side < bounds.max[axis] - 100 * epsilon_m) sides.push_back(side);
    }
  }
  if (sides.empty()) return std::nullopt;
  const auto median = sides.begin() + static_cast<std::ptrdiff_t>(sides.size() / 2);
  std::ranges::nth_element(sides, median);
  Halves halves{{Vec3(0), *median}};
  halves.plane.normal[axis] = 1;
  for (const std::uint32_t item : items) {
    if (boxes[item].min[axis] < *median) halves.items[0].push_back(item);
    if (boxes[item].max[axis] > *median) halves.items[1].push_back(item);
  }
  return halves;
}

}  // namespace

void divide_among(Polygon polygon, std::span<const std::uint32_t> items, std::span<const Box> boxes, bool in_plan,
                  const DivisionVisitor& visit) {
  std::optional<Halves> best;
  if (items.size() > few) {
    const Box bounds = bounds_of(polygon);
    for (int axis = 0; axis < 3; axis += in_plan ? 2 : 1) {
      std::optional<Halves> halves = halve(bounds, axis, items, boxes);
      if (halves && halves->larger() < (best ? best->larger() : items.size() * 7 / 8)) best = std::move(halves);
    }
  }
  if (!best) {
    visit(std::move(polygon), items);
    return;
  }
  Polygon front = cut_off(polygon, best->plane);
  divide_among(std::move(polygon), best->items[0], boxes, in_plan, visit);
  divide_among(std::move(front), best->items[1], boxes, in_plan, visit);
}

}  // namespace underfoot
