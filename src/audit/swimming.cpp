#include "audit/swimming.hpp"

#include <algorithm>
#include <map>

#include "base/groups.hpp"
#include "geometry/plan.hpp"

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

std::vector<Bed> beds_of(const Survey& survey, const MarkList& marks) {
  std::vector<Bed> beds;
  for (std::uint32_t poly = 0; poly < survey.tile.mesh.polys.size(); ++poly) {
    const Vec3 at = survey.tile.on_floor(poly, middle_of(survey.tile.mesh.polys[poly].polygon));
    if (survey.zone_of[poly] != no_zone && marks.swims_up_to(at) > at.y) beds.push_back({survey.zone_of[poly], at});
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

}  // namespace

std::vector<Way> swims_in(const Survey& survey, const TileBuilder& builder, const MarkList& marks,
                          const Toucher& toucher, const ShutGates& shut) {
  if (marks.play.waters.empty()) return {};
  const AgentProfile& agent = survey.tile.mesh.agent;
  const std::vector<Zone>& zones = survey.graph.zones;
  const std::vector<Bed> beds = beds_of(survey, marks);
  Groups joined(zones.size());
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> tries;
  std::vector<Way> ways;
  for (const auto& [one, other] : pairs_of(beds)) {
    if (joined.of(one->zone) == joined.of(other->zone) || ++tries[{one->zone, other->zone}] > most_tries) continue;
    const double top = std::max(one->at.y, other->at.y) + 0.02;
    const std::array way{one->at, Vec3(one->at.x, top, one->at.z), Vec3(other->at.x, top, other->at.z), other->at};
    bool is_wet = marks.swims_up_to(one->at) >= top && marks.swims_up_to(other->at) >= top;
    for (int sample = 1; sample < wet_samples; ++sample)
      is_wet = is_wet && marks.swims_up_to(glm::mix(way[1], way[2], 1.0 * sample / wet_samples)) >= top;
    if (!is_wet || !builder.has_room(agent, way) || marks.hazards->kill_along(agent, way)) continue;
    const std::vector<std::uint32_t> gates = builder.gates_on(agent, way);
    if (survey.tile.is_barred(gates, shut)) continue;
    const std::vector<Signal> needs = toucher.signals_for(gates);
    ways.push_back({one->zone, other->zone, Way::Kind::link, nullptr, needs});
    ways.push_back({other->zone, one->zone, Way::Kind::link, nullptr, needs});
    if (needs.empty() && zones[one->zone].needs.empty() && zones[other->zone].needs.empty())
      joined.join(one->zone, other->zone);
  }
  return ways;
}

}  // namespace underfoot
