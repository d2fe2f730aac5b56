#include "audit/deck_ways.hpp"

#include <map>
#include <set>

#include "geometry/plan.hpp"

namespace underfoot {
namespace {

/// There may be no room to stand at a few stops.
constexpr std::size_t stops_in_a_leg = 8;
/// A way onto a deck is looked for at this distance along its edge.
constexpr double doorstep_m = 0.1;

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
  /// The sets of signals of which any one is enough.
  using Choices = std::set<std::vector<Signal>>;

  /// As far as the first stop that it surely gets to.
  void carry(const Rider& rider, const TrackLeg& leg) {
    const std::vector<Mark>& places = site_.marks.play.places;
    const Mark& first = places[leg.decks[0]];
    if (!is_aboard(leg.decks[0], rider.at)) return;
    std::vector line{rider.at};
    for (const std::uint32_t deck : leg.decks.subspan(1)) {
      const Vec3 to = line.emplace_back(rider.at + places[deck].at - first.at);
      const bool is_here = site_.builder.input().tile.contains(flatten(to));
      const std::uint32_t zone = is_here ? survey_.zone_at(to, agent_.step_m, site_.shut) : no_zone;
      if (is_here && zone == no_zone) continue;
      if (zone == rider.zone || joined_.contains({rider.zone, zone, leg.needs})) return;
      const std::optional<Way> way = way_along(line);
      if (!way) continue;
      Choices choices;
      for (const std::vector<Signal>& in : entries_at(leg.decks[0], rider.at)) {
        for (const std::vector<Signal>& out : entries_at(deck, to))
          choices.insert(both(both(in, out), way->needs).value());
      }
      for (std::vector<Signal> needs : choices) {
        if (leg.needs) add_need(needs, *leg.needs);
        ways_.push_back(
            {{rider.zone, zone, leg.move, way->line, std::move(needs), nullptr, first.name}, to, agent_.step_m});
      }
      if (!is_here || !choices.contains({})) continue;
      joined_.emplace(rider.zone, zone, leg.needs);
      return;
    }
  }

  /// For a point in the deck's box, where there may also be a shore, or the deck of another stop.
  [[nodiscard]] bool is_aboard(std::uint32_t deck, const Vec3& at) const {
    if (site_.marks.play.walls_on(deck).empty()) return true;
    return site_.marks.walled_decks_at(at).contains(deck) &&
           site_.needs_past_walls(deck, std::array{at, at}) == Needs(std::in_place);
  }

  /// A deck that rests on a floor is joined to that everywhere, so its walls must leave a way in from outside.
  const Choices& entries_at(std::uint32_t deck, const Vec3& at) {
    if (site_.marks.play.walls_on(deck).empty() || !site_.is_firm(at)) return open_;
    const auto [known, is_new] = entries_.try_emplace(deck);
    if (is_new) known->second = entries_to(deck);
    return known->second;
  }

  [[nodiscard]] Choices entries_to(std::uint32_t deck) const {
    const Box top = site_.marks.play.places[deck].box();
    const Rect inner = plan_of(top).grown(-std::min({2 * agent_.radius_m, top.size().x / 2, top.size().z / 2}));
    const double y = top.centre().y;
    Choices choices;
    const auto try_way = [&](const Vec3& outside, const Vec3& inside) {
      for (const double lift_m : {0.0, site_.body.profile.jump_height_m}) {
        const std::array way{outside, outside + upward * lift_m, inside + upward * lift_m, inside};
        Needs needs = site_.needs_past_walls(deck, way);
        if (needs) needs = both(needs, site_.needs_to_pass(agent_, way));
        if (needs) choices.insert(std::move(*needs));
      }
    };
    for_each_edge(level_polygon(plan_of(top).grown(agent_.radius_m), y), [&](const Vec3& from, const Vec3& to) {
      const auto count = static_cast<int>(std::min(plan_distance(from, to) / doorstep_m, 1e3));
      for (int step = 0; step < count && !choices.contains({}); ++step) {
        const Vec3 outside = glm::mix(from, to, (step + 0.5) / count);
        const Vec2 nearest = glm::clamp(flatten(outside), inner.min, glm::max(inner.min, inner.max));
        if (const Vec3 inside(nearest.x, y, nearest.y); is_aboard(deck, inside)) try_way(outside, inside);
        try_way(outside, top.centre());
      }
    });
    return choices.contains({}) ? open_ : choices;
  }

  /// Down from its top or its rim, and both ways from ground that is near enough under it, such as a cellar's stairs.
  void pass(const Mark& hatch) {
    const Box top = hatch.box();
    std::set<std::pair<std::uint32_t, std::uint32_t>> joined;
    const auto add = [&](const Rider& from, const Vec3& over, const Rider& to) {
      if (to.zone == no_zone || from.zone == to.zone || joined.contains({from.zone, to.zone})) return;
      const std::vector line{from.at, over, to.at};
      Needs needs = site_.needs_to_pass(agent_, line);
      if (!needs) return;
      joined.emplace(from.zone, to.zone);
      ways_.push_back(
          {{from.zone, to.zone, Move::ride, line, std::move(*needs), nullptr, hatch.name}, to.at, agent_.step_m});
    };
    const double overhang_m = site_.body.overhang_m();
    const std::vector<Rider> above = riders_on(widened(top, 2 * overhang_m), survey_);
    const Box hole = widened(top, -std::min({overhang_m + 0.02, top.size().x / 2, top.size().z / 2}));
    for (const Rider& rider : above) {
      const Vec3 over = glm::clamp(rider.at, hole.min, glm::max(hole.min, hole.max));
      const Vec3 floor = site_.builder.floor_under(over - upward * 0.05);
      if (std::isfinite(floor.y)) add(rider, over, {survey_.zone_at(floor, agent_.step_m, site_.shut), floor});
    }
    for (const Rider& rider : riders_on(stretched(top, sight_m, 0), survey_)) {
      const Vec3 over(rider.at.x, hatch.at.y, rider.at.z);
      const bool swims = over.y <= site_.swims_up_to(rider.at);
      if (rider.at.y > top.min.y || (!swims && over.y > rider.at.y + std::max(site_.body.climb_m(), agent_.step_m)))
        continue;
      const double reach_m = swims ? infinity : std::max(site_.body.reach_m(over.y - rider.at.y), 3 * overhang_m);
      for (const Rider& end : above) {
        if (plan_distance(end.at, over) > reach_m) continue;
        add(rider, over, end);
        add(end, over, rider);
      }
    }
  }

  /// Standing, or else over a sill, or else in a jump.
  [[nodiscard]] std::optional<Way> way_along(const std::vector<Vec3>& line) const {
    const bool can_jump = line.size() == 2 || plan_distance(line.front(), line.back()) <= site_.body.longest_m();
    const std::array lifts{0.0, agent_.step_m, site_.body.profile.jump_height_m};
    for (const double lift_m : std::span(lifts).first(can_jump ? 3 : 2)) {
      std::vector<Vec3> way = line;
      if (lift_m > 0) {
        for (Vec3& point : way) point.y += lift_m;
        way.insert(way.begin(), line.front());
        way.push_back(line.back());
      }
      if (Needs needs = site_.needs_to_pass(agent_, way))
        return Way{.line = std::move(way), .needs = std::move(*needs)};
    }
    return std::nullopt;
  }

  const Survey& survey_;
  const Site& site_;
  const AgentProfile& agent_;
  std::vector<Leap> ways_;
  const Choices open_{std::vector<Signal>()};
  std::map<std::uint32_t, Choices> entries_;
  std::set<std::tuple<std::uint32_t, std::uint32_t, std::optional<Signal>>> joined_;
};

}  // namespace

std::vector<TrackLeg> legs_from(const Play& play, const Rect& tile) {
  std::vector<TrackLeg> legs;
  for (const Track& track : play.tracks) {
    for (std::span<const std::uint32_t> rest = track.decks; rest.size() > 1; rest = rest.subspan(1)) {
      if (tile.touches(plan_of(play.places[rest[0]].box())))
        legs.push_back({rest.first(std::min(rest.size(), stops_in_a_leg)), track.needs, track.move});
    }
  }
  return legs;
}

std::vector<Leap> deck_ways_from(const Survey& survey, const Site& site) { return WayFinder(survey, site).find(); }

}  // namespace underfoot
