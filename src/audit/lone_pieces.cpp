#include "audit/lone_pieces.hpp"

#include <algorithm>
#include <set>

#include "audit/doubts.hpp"
#include "geometry/plan.hpp"
#include "nav/ground_cover.hpp"
#include "nav/link_extent.hpp"
#include "nav/navigation.hpp"
#include "nav/scene_index.hpp"
#include "underfoot/geometry/heightfield.hpp"

namespace underfoot {
namespace {

constexpr double widest_m = 8;
/// A body that jumps further could use too many pieces for this to gain anything.
constexpr double longest_jump_m = 12;

/// From a piece to the middle of a body that passes it.
double berth_m(const PlayerBody& body) { return (1 + doubt_share) * body.walker.radius_m + 0.02; }

/// Whether all of it is dry, and either gentle or too steep to stand on.
bool is_even(const TileScene& scene, const Rect& rect, const AgentProfile& agent) {
  const Heightfield& ground = *scene.ground;
  if (!ground.bounds().contains(rect.min) || !ground.bounds().contains(rect.max)) return false;
  const double most = squared_gradient(std::min(agent.slope_deg, ground_limit_deg));
  const CellBlock squares = CellBlock::covering({(rect.min - ground.bounds().min) * ground.samples_per_m(),
                                                 (rect.max - ground.bounds().min) * ground.samples_per_m()},
                                                1)
                                .clipped({{}, ground.samples().x - 1, ground.samples().y - 1});
  bool is_gentle = true;
  bool is_steep = true;
  for (std::size_t index = 0; index < squares.count() && (is_gentle || is_steep); ++index) {
    const auto [one, other] = squared_gradients_of(ground, squares[index]);
    is_gentle = is_gentle && one <= most && other <= most;
    is_steep = is_steep && one > most && other > most;
    if (water_depths_of(scene, squares[index]).high > wading_depth_m(agent)) return false;
  }
  return is_gentle || is_steep;
}

}  // namespace

std::vector<Box> lone_pieces_in(const TiledLevel& level, const Rect& region, const PlayerBody& body,
                                const MarkList& marks) {
  const double way_m = 2 * berth_m(body);
  const double jump_m = body.longest_m() + (body.climb_m() > 0 ? way_m : 0);
  if (level.grid == TileGrid() || jump_m > longest_jump_m) return {};
  const TileScene round = level.scene_in(region.grown(2 * widest_m + jump_m + 2 * way_m));
  if (!round.ground || !can_drape(*round.ground)) return {};
  std::vector<Rect> plans = plans_of(round.scene);
  for (const OffMeshLink& link : round.scene.links) plans.push_back(extent_of(link));
  const RectTree tree(plans);
  const auto is_piece = [&](std::uint32_t index) {
    if (index >= round.scene.solids.size()) return false;
    const Solid& solid = round.scene.solids[index];
    return solid.is_scattered && !solid.barrier && glm::all(glm::lessThan(plans[index].size(), Vec2(widest_m)));
  };
  std::vector<Box> lone;
  for (const std::uint32_t index : tree.touching(region)) {
    if (!is_piece(index)) continue;
    const Box bounds = bounds_of(std::get<Polytope>(round.scene.solids[index].shape).points);
    const Rect way = plans[index].grown(way_m);
    const bool is_trunk = bounds.size().y > std::max(3 * glm::length(plans[index].size()) / 2, 2 * body.climb_m());
    const Rect used = is_trunk ? way : way.grown(jump_m);
    const bool is_link_end =
        std::ranges::any_of(*level.links, [&](const LinkSpan& link) { return link.to.touches(used); });
    if (tree.touching(way).size() == 1 && std::ranges::all_of(tree.touching(used), is_piece) && !is_link_end &&
        marks.tree.touching(way.grown(jump_m)).empty() && is_even(round, used, body.walker) &&
        !marks.hazards->may_reach(widened(bounds, way_m + jump_m)))
      lone.push_back(bounds);
  }
  return lone;
}

void leave_out(std::span<const Box> pieces, NavScene& scene) {
  const auto key_of = [](const Box& box) { return std::array{box.min.x, box.min.z, box.max.x, box.max.z}; };
  std::set<std::array<double, 4>> keys;
  for (const Box& piece : pieces) keys.insert(key_of(piece));
  std::erase_if(scene.solids, [&](const Solid& solid) {
    return solid.is_scattered && keys.contains(key_of(bounds_of(std::get<Polytope>(solid.shape).points)));
  });
}

void walk_round(std::span<const Box> pieces, const PlayerBody& body, const Heightfield& ground,
                std::vector<Vec3>& walk) {
  for (const Box& piece : pieces) {
    const Rect rect = plan_of(piece).grown(berth_m(body));
    const Polygon outline = level_polygon(rect, 0);
    // Where the walk first comes in, and where it last goes out.
    std::optional<std::pair<std::size_t, Vec3>> in;
    std::pair<std::size_t, Vec3> out;
    for (std::size_t end = 1; end < walk.size(); ++end) {
      const auto [min, max] = std::pair(glm::min(walk[end - 1], walk[end]), glm::max(walk[end - 1], walk[end]));
      if (!rect.touches({flatten(min), flatten(max)})) continue;
      const Range shares = shares_over(outline, walk[end - 1], walk[end]);
      if (shares.low >= shares.high) continue;
      if (!in) in = {end, glm::mix(walk[end - 1], walk[end], shares.low)};
      out = {end, glm::mix(walk[end - 1], walk[end], shares.high)};
    }
    if (!in) continue;
    // By the corners on the side that has the middle to its other hand.
    const Vec2 along = flatten(out.second - in->second);
    const auto aside = [&](const Vec2& point) { return turn(along, point - flatten(in->second)); };
    const double side = aside(rect.centre()) > 0 ? -1 : 1;
    std::vector<Vec3> corners;
    std::ranges::copy_if(outline, std::back_inserter(corners),
                         [&](const Vec3& corner) { return side * aside(flatten(corner)) > 0; });
    std::ranges::sort(corners, [&](const Vec3& a, const Vec3& b) {
      return side * turn(flatten(a) - rect.centre(), flatten(b) - rect.centre()) < 0;
    });
    corners.insert(corners.begin(), in->second);
    corners.push_back(out.second);
    for (Vec3& corner : corners) corner.y = ground.at(flatten(corner)).height;
    const auto first = walk.erase(walk.begin() + static_cast<std::ptrdiff_t>(in->first),
                                  walk.begin() + static_cast<std::ptrdiff_t>(out.first));
    walk.insert(first, corners.begin(), corners.end());
  }
}

}  // namespace underfoot
