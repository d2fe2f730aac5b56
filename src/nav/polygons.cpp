#include "nav/polygons.hpp"

#include <map>
#include <unordered_map>
#include <utility>

#include "base/hash.hpp"
#include "nav/portals.hpp"
#include "nav/shallows.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

/// Ground of one plane and one kind.
struct Flat {
  Plane floor;
  Footing footing;
  bool no_step = false;
  std::vector<Polygon> polygons;
};

/// The patches that the agent can stand on, clipped to its height, out of deep water and over the kill height. Cuts for
/// higher ceilings are mended.
std::vector<Flat> flats_of(const Navigation& navigation, const std::vector<Footing>& footings,
                           const AgentProfile& agent, const Rect& wanted, double kill_height_m) {
  const Shallows shallows(navigation.waters, wading_depth_m(agent));
  std::vector<Flat> flats;
  std::unordered_map<std::uint64_t, std::size_t> flat_of;
  for (std::size_t index = 0; index < navigation.patches.size(); ++index) {
    const Patch& patch = navigation.patches[index];
    if (footings[index].kind == Footing::Kind::none || !wanted.touches(plan_of(bounds_of(patch.polygon)))) continue;
    Polygon polygon = patch.polygon;
    if (patch.headroom_m < agent.height_m - seam_m)
      clip(polygon, where_under(raised(patch.floor, agent.height_m - seam_m), *patch.ceiling));
    if (std::isfinite(kill_height_m)) clip(polygon, {-upward, -kill_height_m});
    if (polygon.empty()) continue;
    const std::uint64_t kind =
        footings[index].kind == Footing::Kind::bevel ? index + 2 : static_cast<std::uint64_t>(patch.no_step);
    const auto [known, is_new] = flat_of.try_emplace(hash(key_of(patch.floor), kind), flats.size());
    if (is_new) flats.push_back({patch.floor, footings[index], patch.no_step});
    shallows.add(std::move(polygon), patch, flats[known->second].polygons);
  }
  for (Flat& flat : flats) merge_convex(flat.polygons);
  return flats;
}

class Eroder {
 public:
  Eroder(const Air& air, const std::vector<Footing>& footings, const AgentProfile& agent, const Hazards& hazards,
         unsigned threads)
      : air_(air), agent_(agent), hazards_(hazards), walls_(air, footings, agent, threads) {}

  /// What is left of the polygon where the agent's body touches nothing.
  [[nodiscard]] std::vector<Polygon> erode(const Flat& flat, const Polygon& polygon) const {
    const Box bounds = bounds_of(polygon);
    Band band{flat.floor,
              {bounds.min.y, bounds.max.y},
              {agent_.step_m, agent_.height_m},
              2 * agent_.radius_m * gradient_of(flat.floor)};
    if (flat.footing.kind == Footing::Kind::bevel) {
      const Range& heights = flat.footing.heights;
      band = {{upward, heights.low},
              {heights.low, heights.low},
              {agent_.step_m, agent_.height_m + heights.high - heights.low}};
    }
    const Box region = stretched(widened(bounds, agent_.radius_m * 1.03), agent_.step_m, agent_.height_m);
    std::vector<Margin> margins = margins_of(walls_.fences_in(band, region), agent_.radius_m);
    add_pinches(band, region, margins);
    hazards_.for_each_near(region, [&](std::span<const Face> volume) {
      if (std::optional<Margin> margin = margin_of(volume, flat.floor)) margins.push_back(std::move(*margin));
    });
    std::vector<Polygon> pieces;
    subtract(polygon, margins, pieces);
    return pieces;
  }

  /// Cuts the polygons where shut gates would reach, and sorts them by which those are.
  [[nodiscard]] std::map<std::vector<std::uint32_t>, std::vector<Polygon>> by_gates(const Flat& flat) const {
    std::map<std::vector<std::uint32_t>, std::vector<Polygon>> sorted;
    for (const Polygon& polygon : flat.polygons) {
      std::vector<std::pair<std::vector<std::uint32_t>, Polygon>> pieces{{{}, polygon}};
      const Box region = stretched(widened(bounds_of(polygon), agent_.radius_m * 1.03), 0, agent_.height_m);
      for (const std::uint32_t index : air_.leaf_tree().touching(region)) {
        const Air::Leaf& leaf = air_.leaves()[index];
        const std::optional<Margin> margin = margin_of(leaf.faces, flat.floor);
        for (std::size_t piece = 0, count = margin ? pieces.size() : 0; piece < count; ++piece) {
          if (std::ranges::count(pieces[piece].first, leaf.gate) > 0) continue;
          std::vector<Polygon> outside;
          Polygon inside = carve(pieces[piece].second, margin->planes, outside);
          if (inside.empty()) continue;
          for (Polygon& rest : outside) pieces.emplace_back(std::vector(pieces[piece].first), std::move(rest));
          pieces[piece].first.push_back(leaf.gate);
          pieces[piece].second = std::move(inside);
        }
      }
      for (auto& [gates, piece] : pieces) sorted[gates].push_back(std::move(piece));
    }
    return sorted;
  }

 private:
  /// A cylinder is lifted as soon as its rim is on a step, and may then not fit under what it cleared before.
  void add_pinches(const Band& band, const Box& region, std::vector<Margin>& margins) const {
    Box low = region;
    low.max.y = band.heights.high + agent_.step_m;
    for (const Fence& riser : walls_.risers_in(band, low)) {
      if (plan_distance(riser.from, riser.to) < seam_m) continue;
      const std::array ends{riser.from, riser.to};
      const Plane top{upward, riser.from.y};
      const double clear = band.heights.high + agent_.height_m - riser.from.y - 2 * seam_m;
      Box high = stretched(widened(bounds_of(ends), 2 * agent_.radius_m), -clear, agent_.height_m);
      high = {glm::max(high.min, stretched(region, 0, infinity).min),
              glm::min(high.max, stretched(region, 0, infinity).max)};
      // Only what hangs counts here. A wall that goes on down has its own margin.
      for (const Fence& lintel :
           walls_.fences_in({top, {top.offset, top.offset}, {clear, agent_.height_m}, 0, true}, high)) {
        Margin margin = margin_round(ends, glm::normalize(level(riser.to - riser.from)), agent_.radius_m);
        const Margin other = margin_round(std::array{lintel.from, lintel.to},
                                          glm::normalize(level(lintel.to - lintel.from)), agent_.radius_m);
        margin.planes.insert(margin.planes.end(), other.planes.begin(), other.planes.end());
        // Its front is enough to bar the way, and open stairs stay open.
        margin.planes.push_back(Plane::through(lintel.from, glm::normalize(left_of(lintel.to - lintel.from))));
        margins.push_back(std::move(margin));
      }
    }
  }

  /// Where a body that stands on `floor` touches a convex volume.
  [[nodiscard]] std::optional<Margin> margin_of(std::span<const Face> volume, const Plane& floor) const {
    std::vector<Vec3> points;
    Vec3 facing(1e-9, 0, 0);
    for (const Face& face : volume) {
      Polygon part = face.polygon;
      clip(part, raised(floor, agent_.height_m - seam_m));
      clip(part, raised(floor, seam_m).flipped());
      points.insert(points.end(), part.begin(), part.end());
      const Vec3 side = level(area_vector(face.polygon));
      if (glm::length(side) > glm::length(facing)) facing = side;
    }
    if (points.empty()) return std::nullopt;
    return margin_round(points, glm::normalize(facing), agent_.radius_m);
  }

  const Air& air_;
  const AgentProfile& agent_;
  const Hazards& hazards_;
  Walls walls_;
};

/// Replaces each polygon of each flat by the pieces that `cut` makes of it.
template <typename Cut>
void cut_flats(std::vector<Flat>& flats, unsigned threads, Progress& progress, const Cut& cut) {
  std::vector<std::pair<std::size_t, Polygon>> jobs;
  for (std::size_t flat = 0; flat < flats.size(); ++flat) {
    for (Polygon& polygon : std::exchange(flats[flat].polygons, {})) jobs.emplace_back(flat, std::move(polygon));
  }
  std::vector<std::vector<Polygon>> results(jobs.size());
  progress.begin("fitting the agent", jobs.size());
  parallel_for(jobs.size(), threads, [&](std::size_t job) {
    results[job] = cut(flats[jobs[job].first], jobs[job].second);
    progress.step();
  });
  for (std::size_t job = 0; job < jobs.size(); ++job)
    std::ranges::move(results[job], std::back_inserter(flats[jobs[job].first].polygons));
  parallel_for(flats.size(), threads, [&](std::size_t flat) { merge_convex(flats[flat].polygons); });
}

LoosePolygons polys_on(const std::vector<Flat>& flats, const Eroder& eroder) {
  LoosePolygons loose;
  for (const Flat& flat : flats) {
    for (auto& [gates, polygons] : eroder.by_gates(flat)) {
      if (polygons.size() != flat.polygons.size()) merge_convex(polygons);
      for (Polygon& polygon : polygons)
        loose.add({std::move(polygon), flat.floor, {}, gates, flat.no_step}, flat.footing);
    }
  }
  return loose;
}

/// Takes the agent's `ledge_m` off along every brink.
void keep_from_ledges(std::vector<Flat>& flats, const std::vector<NavPolygon>& polys, const Air& air,
                      const AgentProfile& agent, unsigned threads, Progress& progress) {
  std::vector<Fence> brinks;
  std::vector<Box> boxes;
  for (const Border& border : borders_of(polys)) {
    if (polys[border.poly].is_draped) continue;
    const Vec3 beyond =
        (border.from + border.to) / 2.0 + glm::normalize(right_of(border.to - border.from)) * (4 * seam_m);
    const Patch* patch = air.patch_under(beyond + upward * agent.step_m);
    if (patch == nullptr ||
        (patch->kind == Patch::Kind::ground && height_at(patch->floor, beyond) > beyond.y - agent.step_m - seam_m))
      continue;
    brinks.push_back({border.to, border.from});
    boxes.push_back(bounds_of(std::array{border.from, border.to}));
  }
  const BoxTree tree(boxes);
  cut_flats(flats, threads, progress, [&](const Flat& /*flat*/, const Polygon& polygon) {
    std::vector<Fence> near;
    for (const std::uint32_t index :
         tree.touching(stretched(widened(bounds_of(polygon), agent.ledge_m * 1.03), agent.step_m, agent.step_m)))
      near.push_back(brinks[index]);
    std::vector<Polygon> pieces;
    subtract(polygon, margins_of(near, agent.ledge_m), pieces);
    return pieces;
  });
}

}  // namespace

LoosePolygons polys_of(const Air& air, const AgentProfile& agent, const Tiling& tiling, unsigned threads,
                       Progress& progress) {
  const std::vector<Footing> footings = footings_of(air.navigation().patches, agent);
  const Eroder eroder(air, footings, agent, *tiling.hazards, threads);
  std::vector<Flat> flats = flats_of(air.navigation(), footings, agent, tiling.wanted.grown(agent.ledge_m * 1.03),
                                     tiling.hazards->kill_height_m());
  cut_flats(flats, threads, progress,
            [&](const Flat& flat, const Polygon& polygon) { return eroder.erode(flat, polygon); });
  if (agent.ledge_m >= 10 * seam_m)
    keep_from_ledges(flats, polys_on(flats, eroder).joined(tiling.draped, agent.step_m), air, agent, threads, progress);
  return polys_on(flats, eroder);
}

}  // namespace underfoot
