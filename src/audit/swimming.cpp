#include "audit/swimming.hpp"

#include <algorithm>
#include <map>

#include "base/groups.hpp"
#include "geometry/plan.hpp"
#include "underfoot/geometry/heightfield.hpp"

namespace underfoot {
namespace {

/// A longer swim is found as several, by way of the ground under it.
constexpr double longest_m = 16;
constexpr int most_tries = 16;
constexpr int wet_samples = 4;

struct Bed {
  std::uint32_t zone = 0;
  Vec3 at{0};
};

std::vector<Bed> beds_of(const Survey& survey, const Site& site) {
  std::vector<Bed> beds;
  for (std::uint32_t poly = 0; poly < survey.tile.mesh.polys.size(); ++poly) {
    const Vec3 at = survey.tile.on_floor(poly, middle_of(survey.tile.mesh.polys[poly].polygon));
    if (survey.zone_of[poly] != no_zone && site.swims_up_to(at) > at.y) beds.push_back({survey.zone_of[poly], at});
  }
  return beds;
}

/// Of different zones, the nearest first.
std::vector<std::pair<const Bed*, const Bed*>> pairs_of(const std::vector<Bed>& beds) {
  std::vector<Box> boxes;
  boxes.reserve(beds.size());
  for (const Bed& bed : beds) boxes.push_back({bed.at, bed.at});
  const BoxTree tree(boxes);
  std::vector<std::pair<const Bed*, const Bed*>> pairs;
  for (const Bed& bed : beds) {
    for (const std::uint32_t other :
         tree.touching(stretched(widened({bed.at, bed.at}, longest_m), infinity, infinity))) {
      if (beds[other].zone > bed.zone) pairs.emplace_back(&bed, &beds[other]);
    }
  }
  std::ranges::stable_sort(pairs, {}, [](const auto& pair) { return plan_distance(pair.first->at, pair.second->at); });
  return pairs;
}

/// It floats a little higher than it can wade.
double draught_m(const PlayerBody& body) { return 0.95 * wading_depth_m(body.walker); }

}  // namespace

std::vector<Way> swims_in(const Survey& survey, const Site& site) {
  if (site.marks.play.waters.empty()) return {};
  const AgentProfile& agent = survey.tile.mesh.agent;
  const std::vector<Zone>& zones = survey.graph.zones;
  const std::vector<Bed> beds = beds_of(survey, site);
  Groups joined(zones.size());
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> tries;
  std::vector<Way> ways;
  for (const auto& [one, other] : pairs_of(beds)) {
    if (joined.of(one->zone) == joined.of(other->zone) || ++tries[{one->zone, other->zone}] > most_tries) continue;
    const double top = std::max(one->at.y, other->at.y) + 0.02;
    const std::array way{one->at, Vec3(one->at.x, top, one->at.z), Vec3(other->at.x, top, other->at.z), other->at};
    bool is_wet = site.swims_up_to(one->at) >= top && site.swims_up_to(other->at) >= top;
    for (int sample = 1; sample < wet_samples; ++sample)
      is_wet = is_wet && site.swims_up_to(glm::mix(way[1], way[2], 1.0 * sample / wet_samples)) >= top;
    const Needs needs = is_wet ? site.needs_to_pass(agent, way) : std::nullopt;
    if (!needs) continue;
    ways.push_back({one->zone, other->zone, Move::swim, {way.begin(), way.end()}, *needs});
    ways.push_back({other->zone, one->zone, Move::swim, {way.rbegin(), way.rend()}, *needs});
    if (needs->empty() && zones[one->zone].needs.empty() && zones[other->zone].needs.empty())
      joined.join(one->zone, other->zone);
  }
  return ways;
}

void add_swimming_ground(TileScene& scene, const Rect& region, const PlayerBody& body) {
  Mesh surface;
  for (const Face& water : scene.scene.waters) {
    const auto first = static_cast<std::uint32_t>(surface.positions.size());
    for (const Vec3& corner : water.polygon) surface.positions.emplace_back(corner - upward * draught_m(body));
    for (std::uint32_t last = 2; last < water.polygon.size(); ++last)
      surface.indices.insert(surface.indices.end(), {first, first + last - 1, first + last});
  }
  if (!surface.indices.empty()) scene.scene.props.push_back({std::move(surface), NavRole::walkable_top});
  if (!scene.water) return;
  const Heightfield& ground = *scene.ground;
  const CellBlock samples =
      ground.samples_round(region.grown(2 / glm::min(ground.samples_per_m().x, ground.samples_per_m().y)));
  if (samples.columns < 2 || samples.rows < 2) return;
  const glm::ivec2 first(samples.first.column, samples.first.row);
  const glm::ivec2 counts(samples.columns, samples.rows);
  Grid<float> heights(counts.x, counts.y);
  Grid<float> levels(counts.x, counts.y);
  for (int row = 0; row < counts.y; ++row) {
    for (int column = 0; column < counts.x; ++column) {
      const float bed = ground.height(first.x + column, first.y + row);
      levels.at(column, row) = scene.water->height(first.x + column, first.y + row);
      const float afloat = levels.at(column, row) - static_cast<float>(draught_m(body));
      heights.at(column, row) = afloat > bed ? afloat : bed;
    }
  }
  const Rect bounds{ground.position(first), ground.position(first + counts - 1)};
  scene.ground = std::make_shared<const Heightfield>(std::move(heights), bounds);
  scene.water = std::make_shared<const Heightfield>(std::move(levels), bounds);
}

double dive_to(const Vec3& point, const Site& site) {
  if (!site.body.profile.swims) return 0;
  const TileScene& scene = site.builder.input().contents;
  double surface = scene.water ? scene.water->at(flatten(point)).height : not_a_number;
  for (const Face& water : site.builder.air().navigation().waters) {
    const Vec3 over = nearest_in_plan(water.polygon, water.plane, point);
    if (plan_distance(over, point) == 0 && !(over.y <= surface) &&
        site.builder.air().is_clear(point + upward * 0.05, over))
      surface = over.y;
  }
  const double depth_m = surface - draught_m(site.body) - point.y;
  return depth_m > 0 ? depth_m + 0.05 : 0;
}

}  // namespace underfoot
