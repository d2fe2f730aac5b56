#include "audit/deck_ways.hpp"

#include <set>

#include "geometry/plan.hpp"

namespace underfoot {
namespace {

/// There may be no room to stand at a few stops.
constexpr std::size_t stops_in_a_leg = 8;

struct Rider {
  std::uint32_t zone = 0;
  Vec3 at{0};
};

/// Places to stand, spread over the deck, with one on each polygon however small.
std::vector<Rider> riders_on(const Box& deck, const Survey& survey) {
  std::vector<Rider> riders;
  for (const std::uint32_t poly : survey.tile.tree.touching(deck)) {
    if (survey.zone_of[poly] == no_zone) continue;
    const NavPolygon& ground = survey.tile.mesh.polys[poly];
    const auto add = [&](const Vec3& point) {
      const Vec3 at = survey.tile.on_floor(poly, point);
      if (deck.touches({at, at})) riders.push_back({survey.zone_of[poly], at});
    };
    // At a polygon's very edge, the body would graze the wall that ends it.
    const Vec3 nearest = nearest_in_plan(ground.polygon, ground.floor, deck.centre());
    const Vec3 middle = middle_of(ground.polygon);
    add(glm::mix(nearest, middle, 0.02 / (glm::distance(nearest, middle) + 0.02)));
    for (const double x : {-0.4, 0.0, 0.4}) {
      for (const double z : {-0.4, 0.0, 0.4}) {
        const Vec3 point = deck.centre() + deck.size() * Vec3(x, 0, z);
        if (plan_distance(nearest_in_plan(ground.polygon, ground.floor, point), point) < seam_m) add(point);
      }
    }
  }
  return riders;
}

class WayFinder {
 public:
  WayFinder(const Survey& survey, const Site& site) : survey_(survey), site_(site), agent_(survey.tile.mesh.agent) {}

  std::vector<Leap> find() && {
    for (const TrackLeg& leg : legs_from(site_.marks.play, site_.builder.input().tile)) {
      for (const Rider& rider : riders_on(site_.marks.play.places[leg.decks[0]].box(), survey_)) carry(rider, leg);
    }
    for (const std::uint32_t hatch : site_.marks.play.hatches) pass(site_.marks.play.places[hatch]);
    return std::move(ways_);
  }

 private:
  /// As far as the first stop that it surely gets to.
  void carry(const Rider& rider, const TrackLeg& leg) {
    const std::vector<Mark>& places = site_.marks.play.places;
    const Mark& first = places[leg.decks[0]];
    std::vector line{rider.at};
    for (const std::uint32_t deck : leg.decks.subspan(1)) {
      const Vec3 to = line.emplace_back(rider.at + places[deck].at - first.at);
      const bool is_here = site_.builder.input().tile.contains(flatten(to));
      const std::uint32_t zone = is_here ? survey_.zone_at(to, agent_.step_m, site_.shut) : no_zone;
      if (is_here && zone == no_zone) continue;
      if (zone == rider.zone || joined_.contains({rider.zone, zone, leg.needs})) return;
      std::optional<Way> way = way_along(line);
      if (!way) continue;
      const bool is_sure = is_here && way->needs.empty();
      if (leg.needs) add_need(way->needs, *leg.needs);
      way->from = rider.zone;
      way->to = zone;
      way->name = first.name;
      ways_.push_back({std::move(*way), to, agent_.step_m});
      if (!is_sure) continue;
      joined_.emplace(rider.zone, zone, leg.needs);
      return;
    }
  }

  /// Down from its top, and both ways from ground that is near enough under it, such as a cellar's stairs.
  void pass(const Mark& hatch) {
    const Box top = hatch.box();
    std::set<std::pair<std::uint32_t, std::uint32_t>> joined;
    const auto add = [&](const Rider& from, const Vec3& to) {
      const std::uint32_t zone = survey_.zone_at(to, agent_.step_m, site_.shut);
      const std::vector line{from.at, to};
      if (zone == no_zone || zone == from.zone || joined.contains({from.zone, zone})) return;
      Needs needs = site_.needs_to_pass(agent_, line);
      if (!needs) return;
      joined.emplace(from.zone, zone);
      ways_.push_back({{from.zone, zone, Move::ride, line, std::move(*needs), nullptr, hatch.name}, to, agent_.step_m});
    };
    for (const Rider& rider : riders_on(top, survey_)) {
      const Vec3 floor = site_.builder.floor_under(rider.at - upward * 0.05);
      if (std::isfinite(floor.y)) add(rider, floor);
    }
    for (const Rider& rider : riders_on(stretched(top, sight_m, 0), survey_)) {
      const Vec3 over(rider.at.x, hatch.at.y, rider.at.z);
      const double highest =
          std::max(rider.at.y + std::max(site_.body.climb_m(), agent_.step_m), site_.swims_up_to(rider.at));
      if (over.y > highest) continue;
      add(rider, over);
      if (const std::uint32_t zone = survey_.zone_at(over, agent_.step_m, site_.shut); zone != no_zone)
        add({zone, over}, rider.at);
    }
  }

  /// Standing, or else over a sill, or else in a jump.
  [[nodiscard]] std::optional<Way> way_along(const std::vector<Vec3>& line) const {
    const bool can_jump = line.size() == 2 || plan_distance(line.front(), line.back()) <= site_.body.longest_m();
    for (const double lift_m : {0.0, agent_.step_m, can_jump ? site_.body.profile.jump_height_m : 0.0}) {
      std::vector<Vec3> way = line;
      if (lift_m > 0) {
        for (Vec3& point : way) point.y += lift_m;
        way.insert(way.begin(), line.front());
        way.push_back(line.back());
      }
      if (Needs needs = site_.needs_to_pass(agent_, way))
        return Way{.move = Move::ride, .line = std::move(way), .needs = std::move(*needs)};
    }
    return std::nullopt;
  }

  const Survey& survey_;
  const Site& site_;
  const AgentProfile& agent_;
  std::vector<Leap> ways_;
  std::set<std::tuple<std::uint32_t, std::uint32_t, std::optional<Signal>>> joined_;
};

}  // namespace

std::vector<TrackLeg> legs_from(const Play& play, const Rect& tile) {
  std::vector<TrackLeg> legs;
  for (const Track& track : play.tracks) {
    for (std::span<const std::uint32_t> rest = track.decks; rest.size() > 1; rest = rest.subspan(1)) {
      if (tile.touches(plan_of(play.places[rest[0]].box())))
        legs.push_back({rest.first(std::min(rest.size(), stops_in_a_leg)), track.needs});
    }
  }
  return legs;
}

std::vector<Leap> deck_ways_from(const Survey& survey, const Site& site) { return WayFinder(survey, site).find(); }

}  // namespace underfoot
