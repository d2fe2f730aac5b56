#include "nav/footing.hpp"

#include <queue>

#include "geometry/plan.hpp"
#include "nav/seams.hpp"

namespace underfoot {
namespace {

/// Spreads each floor's height over the steep patches that it leads to, lowest floor first.
void find_bevels(const std::vector<Patch>& patches, double step, std::vector<Footing>& footings) {
  std::vector<std::uint32_t> members;
  std::vector<Box> boxes;
  bool has_steep = false;
  for (std::uint32_t index = 0; index < patches.size(); ++index) {
    const Patch& patch = patches[index];
    const Box box = bounds_of(patch.polygon);
    const bool is_low_and_steep = footings[index].kind == Footing::Kind::none && patch.kind != Patch::Kind::abyss &&
                                  !patch.no_step && box.size().y <= step + seam_m;
    if (!is_low_and_steep && footings[index].kind != Footing::Kind::floor) continue;
    has_steep = has_steep || is_low_and_steep;
    members.push_back(index);
    boxes.push_back(stretched(box, step, 0));
  }
  if (!has_steep) return;

  using Offer = std::pair<double, std::uint32_t>;
  std::priority_queue<Offer, std::vector<Offer>, std::greater<>> offers;
  std::vector<std::vector<std::uint32_t>> neighbours(members.size());
  const auto is_floor = [&](std::uint32_t member) { return footings[members[member]].kind == Footing::Kind::floor; };
  for_each_seam([&](std::size_t member) -> const Polygon& { return patches[members[member]].polygon; }, boxes,
                [&](const Seam& seam) {
                  for (const std::size_t side : {0, 1}) {
                    const std::uint32_t other = seam.polygons[1 - side];
                    if (is_floor(other)) continue;
                    if (is_floor(seam.polygons[side])) {
                      offers.emplace(std::min(seam.ends[side][0].y, seam.ends[side][1].y), other);
                    } else {
                      neighbours[seam.polygons[side]].push_back(other);
                    }
                  }
                });
  while (!offers.empty()) {
    const auto [foot, member] = offers.top();
    offers.pop();
    Footing& footing = footings[members[member]];
    const Range heights{boxes[member].min.y + step, boxes[member].max.y};
    if (footing.kind != Footing::Kind::none || heights.low < foot - seam_m || heights.high > foot + step + seam_m)
      continue;
    footing = {Footing::Kind::bevel, {foot, heights.high}};
    for (const std::uint32_t other : neighbours[member]) offers.emplace(foot, other);
  }
}

}  // namespace

std::vector<Footing> footings_of(const std::vector<Patch>& patches, const AgentProfile& agent) {
  const double least_up = sin_cos_deg(agent.slope_deg).cos - 1e-6;
  std::vector<Footing> footings(patches.size());
  for (std::size_t index = 0; index < patches.size(); ++index) {
    if (patches[index].kind == Patch::Kind::ground && patches[index].floor.normal.y >= least_up)
      footings[index].kind = Footing::Kind::floor;
  }
  find_bevels(patches, agent.step_m, footings);
  return footings;
}

}  // namespace underfoot
