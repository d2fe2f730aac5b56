#include "world/touched_regions.hpp"

#include <algorithm>
#include <set>

#include "geometry/obstacle.hpp"
#include "geometry/plan.hpp"

namespace underfoot {
namespace {

/// The items of either list that may act differently in the other. Order matters, so one that has moved counts.
template <typename Item>
std::vector<Item> differing(std::span<const Item> from, std::span<const Item> to) {
  std::vector<Item> items;
  if (from.size() == to.size()) {
    for (std::size_t index = 0; index < from.size(); ++index) {
      if (from[index] != to[index]) items.insert(items.end(), {from[index], to[index]});
    }
    return items;
  }
  while (!from.empty() && !to.empty() && from.front() == to.front()) from = from.subspan(1), to = to.subspan(1);
  while (!from.empty() && !to.empty() && from.back() == to.back())
    from = from.first(from.size() - 1), to = to.first(to.size() - 1);
  for (const std::span<const Item> rest : {from, to}) items.insert(items.end(), rest.begin(), rest.end());
  return items;
}

Rect bounds_of(const Exclusion& exclusion) {
  Rect bounds;
  for (const Vec2& point : exclusion.points) bounds.include(point);
  return bounds.grown(std::max(exclusion.radius_m, exclusion.width_m / 2));
}

/// With room for the mitre of an offset.
Rect bounds_of(const PieceRow& row) {
  Rect bounds;
  for (const Vec2& point : row.points) bounds.include(point);
  double offset_m = 0;
  for (const double own_m : row.offsets_m) offset_m = std::max(offset_m, std::abs(own_m));
  return bounds.grown(3 * offset_m);
}

}  // namespace

std::map<std::string, std::vector<Rect>> marked_regions(const WorldDescription& before, const WorldDescription& after) {
  std::map<std::string, std::vector<Rect>> marked;
  for (const HandPlacement& hand : differing<HandPlacement>(before.placed, after.placed))
    marked[hand.surface].push_back(Rect::around(hand.at, 0));
  for (const Exclusion& exclusion : differing<Exclusion>(before.exclusions, after.exclusions))
    marked[exclusion.surface].push_back(bounds_of(exclusion));
  for (const PieceRow& row : differing<PieceRow>(before.rows, after.rows))
    marked[row.surface].push_back(bounds_of(row));
  return marked;
}

std::vector<std::string> differing_removals(const WorldDescription& before, const WorldDescription& after) {
  std::vector<std::string> keys;
  if (before.removed == after.removed) return keys;
  std::ranges::set_symmetric_difference(std::set(before.removed.begin(), before.removed.end()),
                                        std::set(after.removed.begin(), after.removed.end()), std::back_inserter(keys));
  return keys;
}

std::vector<Rect> obstacle_regions(const WorldDescription& before, const WorldDescription& after) {
  std::vector<Rect> regions;
  for (const WorldPart& part : differing<WorldPart>(before.parts, after.parts)) {
    if (part.obstacle && !part.obstacle->bounds().is_empty())
      regions.push_back(plan_of(underfoot::bounds_of(part.obstacle->bounds(), part.transform)));
  }
  return regions;
}

void merge_into(std::vector<Rect>& regions, const Rect& region) {
  const auto longer_side = [](const Rect& rect) { return std::max(rect.size().x, rect.size().y); };
  for (Rect& known : regions) {
    Rect both = known;
    both.include(region);
    if (both != known && longer_side(both) > std::max(1.5 * longer_side(region), 96.0)) continue;
    known = both;
    return;
  }
  regions.push_back(region);
}

}  // namespace underfoot
