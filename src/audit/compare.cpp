#include "audit/compare.hpp"

#include <algorithm>
#include <map>

#include "base/groups.hpp"
#include "geometry/plan.hpp"

namespace underfoot {
namespace {

/// Less is rounding at the edges of the two agents' ground, or a nook that only the smaller fits in.
constexpr double least_change_m2 = 0.01;
constexpr double least_nook_m2 = 1;

/// Adds the `overlaps` that `is_gained`, with one change for each stretch of `graph`'s ground.
template <typename Test>
void add_changes(const Compared& walk, double least_m2, const Test& is_gained, std::vector<Change>& changes) {
  std::vector<bool> has_gain(walk.graph.zones.size());
  for (const Overlap& overlap : walk.overlaps) has_gain[overlap.zone] = has_gain[overlap.zone] || is_gained(overlap);
  Groups stretches(has_gain.size());
  for (const Way& way : walk.graph.ways) {
    if (way.move == Move::walk && has_gain[way.from] && has_gain[way.to]) stretches.join(way.from, way.to);
  }
  std::map<std::uint32_t, std::pair<Change, double>> found;
  for (const Overlap& overlap : walk.overlaps) {
    if (!is_gained(overlap)) continue;
    auto& [change, largest_m2] = found[stretches.of(overlap.zone)];
    change.area_m2 += overlap.area_m2;
    if (overlap.area_m2 <= largest_m2) continue;
    largest_m2 = overlap.area_m2;
    change.at = overlap.at;
    change.subject = walk.graph.zones[overlap.zone].subject;
  }
  for (const auto& [zone, stretch] : found) {
    if (stretch.first.area_m2 >= least_m2) changes.push_back(stretch.first);
  }
}

}  // namespace

std::vector<Overlap> overlaps_of(const Survey& own, const Survey& other, const ShutGates& shut) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::pair<Overlap, double>> found;
  for (std::uint32_t poly = 0; poly < own.zone_of.size(); ++poly) {
    if (own.zone_of[poly] == no_zone) continue;
    const Polygon& polygon = own.tile.mesh.polys[poly].polygon;
    const Vec3 at = own.tile.on_floor(poly, middle_of(polygon));
    const std::pair zones(own.zone_of[poly], other.zone_at(at, 0.05, shut));
    auto& [overlap, largest_m2] = found[zones];
    const double area_m2 = area_vector(polygon).y;
    overlap = {zones.first, zones.second, overlap.area_m2 + area_m2, area_m2 > largest_m2 ? at : overlap.at};
    largest_m2 = std::max(largest_m2, area_m2);
  }
  std::vector<Overlap> overlaps;
  overlaps.reserve(found.size());
  for (const auto& [zones, entry] : found) overlaps.push_back(entry.first);
  return overlaps;
}

std::vector<Change> gains_of(const Compared& first, const Compared& second) {
  const auto reaches = [](const Compared& walk, std::uint32_t zone) {
    return zone != no_zone && walk.reach[zone] != Reach::cut_off;
  };
  std::vector<Change> changes;
  add_changes(
      first, least_change_m2,
      [&](const Overlap& one) { return !reaches(first, one.zone) && reaches(second, one.other); }, changes);
  add_changes(
      second, least_nook_m2, [&](const Overlap& one) { return reaches(second, one.zone) && one.other == no_zone; },
      changes);
  std::ranges::stable_sort(changes, std::greater(), &Change::area_m2);

  std::vector<Change> groups;
  std::map<std::string, std::size_t> group_of;
  for (const Change& change : changes) {
    const auto [known, is_new] = group_of.try_emplace(change.subject, groups.size());
    if (is_new || change.subject.empty()) {
      groups.push_back(change);
    } else {
      groups[known->second].area_m2 += change.area_m2;
      ++groups[known->second].count;
    }
  }
  std::ranges::stable_sort(groups, std::greater(), &Change::area_m2);
  return groups;
}

}  // namespace underfoot
