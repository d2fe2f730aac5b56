#include "audit/touches.hpp"

#include <algorithm>
#include <map>

#include "geometry/plan.hpp"

namespace underfoot {
namespace {

/// As far as a shot is taken to carry, and as deep as a fall or a dive is looked into.
constexpr double sight_m = 48;
/// Of the polygons of one zone, only so many of the nearest are tried.
constexpr int most_tries = 24;
constexpr int most_tries_in_flight = 3;
constexpr int most_pads_in_a_flight = 16;

const AgentProfile& ray() {
  static const AgentProfile thin{.radius_m = 0.01, .height_m = 0.01};
  return thin;
}

Vec3 nearest_in(const Box& box, const Vec3& point) { return glm::clamp(point, box.min, box.max); }

/// Just short of `to`, which may be on a solid's face.
Vec3 short_of(const Vec3& from, const Vec3& to) {
  return glm::mix(to, from, std::min(1.0, 0.01 / (glm::distance(from, to) + 1e-9)));
}

/// The shares of the way from `from` to `to` that are in the box.
Range shares_in(const Box& box, const Vec3& from, const Vec3& to) {
  Range inside{0, 1};
  for (int side = 0; side < 6; ++side) {
    Vec3 normal(0);
    normal[side / 2] = side % 2 == 0 ? 1 : -1;
    keep_behind(inside, from, to, Plane::through(side % 2 == 0 ? box.max : box.min, normal));
  }
  return inside;
}

bool passes_through(std::span<const Vec3> way, const Box& box) {
  return std::ranges::adjacent_find(way, [&](const Vec3& from, const Vec3& to) {
           const Range inside = shares_in(box, from, to);
           return inside.low <= inside.high;
         }) != way.end();
}

/// Where the foot of a body is while that touches the box.
Box feet_touching(const Box& box, const AgentProfile& agent) {
  return stretched(widened(box, agent.radius_m), agent.height_m, 0);
}

}  // namespace

Toucher::Toucher(const TileBuilder& builder, const MarkList& marks, const ShutGates& shut, Survey& survey)
    : builder_(builder), marks_(marks), shut_(shut), survey_(survey), agent_(survey.tile.mesh.agent) {
  std::map<std::string_view, Signal> signals;
  for (const Lock& lock : marks.play.locks) signals[lock.gate] = lock.opened_by;
  for (const std::string& gate : survey.tile.gate_names)
    opened_by_.push_back(signals.contains(gate) ? std::optional(signals[gate]) : std::nullopt);
}

std::vector<Signal> Toucher::signals_for(std::span<const std::uint32_t> gates) const {
  std::vector<Signal> signals;
  for (const std::uint32_t gate : gates) {
    const std::optional<Signal>& signal = opened_by_[gate];
    if (signal && std::ranges::count(signals, *signal) == 0) signals.push_back(*signal);
  }
  std::ranges::sort(signals);
  return signals;
}

std::vector<Toucher::Spot> Toucher::spots_near(const Box& box, const Box& region) const {
  std::vector<Spot> spots;
  for (const std::uint32_t poly : survey_.tile.tree.touching(region)) {
    if (survey_.zone_of[poly] == no_zone) continue;
    const NavPolygon& ground = survey_.tile.mesh.polys[poly];
    Vec3 at = nearest_in_plan(ground.polygon, ground.floor, box.centre());
    at = survey_.tile.on_floor(poly, nearest_in_plan(ground.polygon, ground.floor, nearest_in(box, at)));
    spots.push_back({survey_.zone_of[poly], at, plan_distance(at, nearest_in(box, at))});
  }
  std::ranges::stable_sort(spots, {}, [&](const Spot& spot) {
    const Vec3 chest = spot.at + upward * (agent_.height_m / 2);
    return glm::distance(chest, nearest_in(box, chest));
  });
  return spots;
}

std::optional<std::vector<Signal>> Toucher::needs_along(std::span<const Vec3> line) const {
  for (std::size_t end = 1; end < line.size(); ++end) {
    if (line[end - 1] != line[end] && !builder_.is_clear(line[end - 1], line[end], shut_)) return std::nullopt;
  }
  return marks_.play.locks.empty() ? std::vector<Signal>() : signals_for(builder_.gates_on(ray(), line));
}

bool Toucher::is_over_death(const Vec3& at) const {
  const Vec3 foot = builder_.floor_under(at);
  return !std::isfinite(foot.y) || marks_.hazards->kill_along(agent_, std::array{at, foot});
}

bool Toucher::lands_past(const Vec3& from, const Vec3& at) const {
  const double passed_m = std::max(plan_distance(from, at), 0.01);
  constexpr int steps = 16;
  for (int step = 1; step <= steps; ++step) {
    const Vec3 foot = builder_.floor_under(at + level(at - from) * ((leap_m() / passed_m - 1) * step / steps));
    if (std::isfinite(foot.y) && !marks_.hazards->kill_along(agent_, std::array{foot + upward * 0.01, foot}))
      return true;
  }
  return false;
}

void Toucher::touch_fallen_point(std::uint32_t mark) {
  const Vec3 foot = builder_.floor_under(marks_.all[mark].at);
  if (!std::isfinite(foot.y) || (!marks_.is_goal(mark) && marks_.hazards->contain(foot + upward * 0.01))) return;
  const double reach = stand_reach_m(agent_);
  const Box near = stretched(widened({foot, foot}, reach), agent_.height_m, agent_.step_m + reach);
  for (const Spot& spot : spots_near({foot, foot}, near)) {
    if (!near.touches({spot.at, spot.at}) || spot.distance_m > reach) continue;
    for (const double height : {agent_.step_m + 0.01, agent_.height_m * 0.9}) {
      auto needs = needs_along(std::array{spot.at + upward * height, foot + upward * 0.05});
      if (!needs) continue;
      survey_.graph.touches.push_back({spot.zone, mark, glm::distance(spot.at, foot), std::move(*needs)});
      break;
    }
  }
}

std::optional<std::vector<Signal>> Toucher::reach_from_ground(const Spot& spot, const Box& box) const {
  const Vec3& at = spot.at;
  const double top = std::max(at.y + agent_.jump_height_m, marks_.swims_up_to(at)) + agent_.height_m;
  if (spot.distance_m > stand_reach_m(agent_) || box.min.y > top || box.max.y < at.y - 0.01) return std::nullopt;
  for (const double share : {0.5, 0.95}) {
    const double height = std::max(std::clamp(at.y + share * agent_.height_m, box.min.y, box.max.y), at.y + 0.02);
    const Vec3 hand(at.x, height, at.z);
    const Vec3 hips(at.x, std::min(height, at.y + agent_.step_m + 0.01), at.z);
    const Vec3 touched = nearest_in(box, hand);
    if (auto needs =
            needs_along(std::array{hips, short_of(hips, hand), short_of(hand, {touched.x, height, touched.z})}))
      return needs;
  }
  return std::nullopt;
}

std::optional<std::vector<Signal>> Toucher::reach_in_flight(const Spot& spot, const Box& box,
                                                            bool needs_landing) const {
  const Vec3& at = spot.at;
  const bool is_below = box.max.y < at.y;
  Vec3 foot = nearest_in(feet_touching(box, agent_), at);
  if (is_below) {
    // It must be clear of the brink before it can fall.
    const Vec3 inset = glm::min(box.size() / 2.0, Vec3(1.1, 0, 1.1) * agent_.radius_m) * Vec3(1, 0, 1);
    foot = nearest_in({box.min + inset, box.max - inset}, at);
    if (plan_distance(foot, at) < 1.1 * agent_.radius_m) foot = {box.centre().x, box.max.y, box.centre().z};
  }
  const double past_top = std::max(2 * plan_distance(foot, at) / leap_m() - 1, 0.0);
  if (past_top > 1 || foot.y > at.y + agent_.jump_height_m * (1 - past_top * past_top)) return std::nullopt;
  const double top = std::max(at.y, foot.y);
  const std::array way{at, Vec3(at.x, top, at.z), Vec3(foot.x, top, foot.z), foot};
  if (!builder_.has_room(agent_, way) || marks_.hazards->kill_along(agent_, way)) return std::nullopt;
  if (needs_landing && is_over_death(foot) && !lands_past(at, foot)) return std::nullopt;
  const Vec3 chest = foot + upward * (agent_.height_m / 2);
  const std::vector<std::uint32_t> gates = builder_.gates_on(agent_, way);
  if (survey_.tile.is_barred(gates, shut_) || !needs_along(std::array{chest, short_of(chest, nearest_in(box, chest))}))
    return std::nullopt;
  return signals_for(gates);
}

void Toucher::touch_box(std::uint32_t mark, const Box& box) {
  const bool may_be_wet = !marks_.water_tree.touching(stretched(box.grown(1), agent_.height_m + 1, 0)).empty();
  const Box region =
      stretched(widened(box, leap_m()), may_be_wet ? sight_m : agent_.height_m + agent_.jump_height_m, sight_m);
  std::map<std::uint32_t, int> tries;
  for (const Spot& spot : spots_near(box, region)) {
    int& tried = tries[spot.zone];
    if (tried >= most_tries) continue;
    std::optional<std::vector<Signal>> needs = reach_from_ground(spot, box);
    if (!needs && tried < most_tries_in_flight) needs = reach_in_flight(spot, box, !marks_.needs_no_landing[mark]);
    tried = needs && needs->empty() ? most_tries : tried + 1;
    if (needs) survey_.graph.touches.push_back({spot.zone, mark, spot.distance_m, std::move(*needs)});
  }
}

void Toucher::touch_by_sight(std::uint32_t mark) {
  const Box box = marks_.all[mark].box();
  std::map<std::uint32_t, int> tries;
  for (const Spot& spot : spots_near(box, box.grown(sight_m))) {
    int& tried = tries[spot.zone];
    if (tried++ >= most_tries) continue;
    const Vec3 eye = spot.at + upward * (0.85 * agent_.height_m);
    // Its face may be in a wall's.
    const Range inside = shares_in(box, eye, box.centre());
    auto needs = needs_along(std::array{eye, short_of(eye, glm::mix(eye, box.centre(), inside.low))});
    if (!needs) needs = needs_along(std::array{eye, short_of(eye, nearest_in(box, eye))});
    if (needs && needs->empty()) tried = most_tries;
    if (needs) survey_.graph.touches.push_back({spot.zone, mark, spot.distance_m, std::move(*needs)});
  }
}

void Toucher::touch_by_standing(std::uint32_t mark) {
  const Box box = marks_.all[mark].box();
  for (const Spot& spot : spots_near(box, box)) {
    if (box.touches({spot.at, spot.at})) survey_.graph.touches.push_back({spot.zone, mark});
  }
}

bool Toucher::touch_along(const Link& link) {
  if (link.kind == LinkKind::teleporter) return false;
  const std::vector<Vec3> way = way_of(link);
  bool ends_level = false;
  for (const std::uint32_t mark : marks_.tree.touching(plan_of(bounds_of(way)).grown(agent_.radius_m))) {
    const Mark& own = marks_.all[mark];
    if (own.contact != Mark::Contact::hangs || !passes_through(way, feet_touching(own.box(), agent_))) continue;
    survey_.graph.touches.push_back({survey_.zone_of[link.from.poly], mark, 0, signals_for(link.gates)});
    ends_level = ends_level || (marks_.is_goal(mark) && marks_.play.goals_end_it);
  }
  return ends_level;
}

void Toucher::land(const Ride& pad) {
  const OffMeshLink* link = &pad.link.value();
  Vec3 at(link->from.centre().x, std::max(link->from.min.y, link->from.centre().y - agent_.height_m / 2),
          link->from.centre().z);
  std::vector<const OffMeshLink*> passed;
  while (link != nullptr && link->kind == LinkKind::jump_pad && passed.size() < most_pads_in_a_flight) {
    passed.push_back(link);
    const std::vector<Vec3> arc = builder_.flight(agent_, *link, at);
    link = nullptr;
    for (std::size_t index = 0; index < arc.size() && link == nullptr; ++index) {
      at = arc[index];
      const auto next = std::ranges::find_if(marks_.play.rides, [&](const Ride& ride) {
        return ride.link && feet_touching(ride.link->from, agent_).touches({at, at}) &&
               std::ranges::count(passed, &*ride.link) == 0;
      });
      if (next != marks_.play.rides.end()) link = &next->link.value();
    }
  }
  const std::uint32_t zone = survey_.zone_at(link != nullptr ? link->to : at, infinity, shut_);
  if (zone != no_zone) survey_.graph.touches.push_back({zone, marks_.first_place() + pad.to});
}

void Toucher::touch_all() {
  using enum Mark::Contact;
  const Rect& tile = builder_.input().tile;
  for (const std::uint32_t index : marks_.tree.touching(tile.grown(leap_m()))) {
    const Mark& mark = marks_.all[index];
    if (mark.contact == seen) touch_by_sight(index);
    if (mark.contact == stood_on) touch_by_standing(index);
    if (mark.contact == hangs) touch_box(index, mark.box());
    if (mark.contact != falls) continue;
    if (mark.half_size == Vec3(0)) {
      touch_fallen_point(index);
      continue;
    }
    const Vec3 foot = builder_.floor_under(mark.at);
    const Vec3 fall = upward * (std::isfinite(foot.y) ? foot.y - mark.box().min.y : 0);
    touch_box(index, {mark.box().min + fall, mark.box().max + fall});
  }
  for (const Ride& ride : marks_.play.rides) {
    if (ride.link && ride.link->kind == LinkKind::jump_pad && tile.contains(flatten(ride.link->from.centre())))
      land(ride);
  }
}

bool Toucher::has_marks_near(const Fall& fall) const {
  return !marks_.tree.touching(Rect::around(flatten(fall.from), leap_m())).empty();
}

void Toucher::touch_over_the_gap(const Fall& fall) {
  const Vec3 chest = fall.from + upward * (agent_.height_m / 2);
  for (const std::uint32_t mark : marks_.tree.touching(Rect::around(flatten(fall.from), leap_m()))) {
    const Vec3& at = marks_.all[mark].at;
    if (marks_.all[mark].contact != Mark::Contact::falls || mark >= marks_.first_place() ||
        plan_distance(at, chest) > leap_m() || at.y > fall.from.y + agent_.height_m + agent_.jump_height_m)
      continue;
    if (!is_over_death(at) || !(marks_.is_goal(mark) || lands_past(fall.from, at))) continue;
    std::optional<std::vector<Signal>> needs = needs_along(std::array{chest, at});
    if (needs && !marks_.hazards->kill_along(ray(), std::array{chest, at}))
      survey_.graph.touches.push_back({survey_.zone_of[fall.poly], mark, glm::distance(at, chest), std::move(*needs)});
  }
}

}  // namespace underfoot
