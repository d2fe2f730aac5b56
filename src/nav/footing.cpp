#include "nav/footing.hpp"

#include <queue>

#include "geometry/bounds_tree.hpp"
#include "geometry/plan.hpp"
#include "nav/seams.hpp"

namespace underfoot {
namespace {

/// Spreads each floor's height over the steep patches that it leads to, lowest floor first.
void find_bevels(const std::vector<Patch>& patches, double step, std::vector<Footing>& footings) {
  std::vector<Box> all;
  std::vector<Box> steep;
  all.reserve(patches.size());
  const auto is_low_and_steep = [&](std::size_t index) {
    return footings[index].kind == Footing::Kind::none && patches[index].kind != Patch::Kind::abyss &&
           !patches[index].no_step && all[index].size().y <= 2 * step + seam_m;
  };
  for (const Patch& patch : patches) {
    all.push_back(stretched(bounds_of(patch.polygon), step, 0));
    if (is_low_and_steep(all.size() - 1)) steep.push_back(all.back());
  }
  if (steep.empty()) return;
  const BoxTree steep_tree(steep);
  std::vector<std::uint32_t> members;
  std::vector<Box> boxes;
  for (std::uint32_t index = 0; index < patches.size(); ++index) {
    bool counts = is_low_and_steep(index);
    if (footings[index].kind == Footing::Kind::floor)
      steep_tree.for_each_touching(all[index].grown(seam_m), [&](std::uint32_t /*other*/) { counts = true; });
    if (!counts) continue;
    members.push_back(index);
    boxes.push_back(all[index]);
  }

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
