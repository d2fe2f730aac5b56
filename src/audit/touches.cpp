#include "audit/touches.hpp"

#include <algorithm>
#include <map>
#include <numbers>
#include <set>

#include "audit/crossing.hpp"
#include "audit/swimming.hpp"
#include "geometry/plan.hpp"
#include "nav/links.hpp"

namespace underfoot {
namespace {

/// Of the polygons of one zone, only so many of the nearest are tried.
constexpr int most_tries = 24;
constexpr int far_sight_stride = 4;
constexpr int most_tries_in_flight = 6;
constexpr int most_pads_in_a_flight = 16;
/// After a touch in flight, landings are tried in so many directions, and at so many distances in each.
constexpr int headings_tried = 8;
constexpr int distances_tried = 6;
constexpr int most_decks_in_a_fall = 4;

Vec3 nearest_in(const Box& box, const Vec3& point) { return glm::clamp(point, box.min, box.max); }

/// Just short of `to`, which may be on a solid's face.
Vec3 short_of(const Vec3& from, const Vec3& to) {
  return glm::mix(to, from, std::min(1.0, 0.01 / (glm::distance(from, to) + 1e-9)));
}

}  // namespace

Box Toucher::feet_touching(const Box& box) const {
  return stretched(widened(box, agent_.radius_m), body_.profile.height_m, 0);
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

bool Toucher::is_over_death(const Vec3& at) const {
  const Vec3 foot = site_.builder.floor_under(at);
  return !std::isfinite(foot.y) || marks_.hazards->kill_along(agent_, std::array{at, foot});
}

bool Toucher::flies_on(const Vec3& from, const Vec3& at, const Vec3& to) const {
  const double on_m = plan_distance(at, to);
  return on_m <= seam_m || plan_distance(from, at) + on_m <= body_.reach_m(to.y - from.y) + stand_reach_m(agent_);
}

bool Toucher::steers_back(const Vec3& from, const Vec3& at) const {
  return body_.profile.air_control && at.y >= from.y && flies_on(from, at, from);
}

bool Toucher::lands_past(const Vec3& from, const Vec3& at) const {
  const double passed_m = std::max(plan_distance(from, at), 0.01);
  constexpr int steps = 32;
  for (int step = 1; step <= steps; ++step) {
    const Vec3 foot = site_.builder.floor_under(at + level(at - from) * ((leap_m() / passed_m - 1) * step / steps));
    if (std::isfinite(foot.y) && plan_distance(from, foot) <= body_.reach_m(foot.y - from.y) + stand_reach_m(agent_) &&
        !marks_.hazards->kill_along(agent_, std::array{foot + upward * 0.01, foot}))
      return true;
  }
  return false;
}

void Toucher::touch_fallen(std::uint32_t mark, const Box& box) {
  Vec3 foot = site_.builder.floor_under(box.centre());
  if (box.min != box.max) {
    // It rests on any part of its base.
    for (const Vec3& corner : level_polygon(plan_of(box).grown(-0.01), box.centre().y)) {
      const double height = site_.builder.floor_under(corner).y;
      if (height <= box.centre().y && foot.y < height) foot.y = height;
    }
    const Vec3 fall = upward * (std::isfinite(foot.y) ? foot.y - box.min.y : 0);
    touch_box(mark, {box.min + fall, box.max + fall});
    return;
  }
  if (std::isfinite(foot.y)) touch_fallen_point(mark, foot);
  // With nothing to land on, it is taken to hang.
  if (!marks_.is_start(mark) && mark < marks_.first_place() && is_over_death(box.min)) touch_box(mark, box);
}

void Toucher::touch_fallen_point(std::uint32_t mark, const Vec3& foot) {
  if (!marks_.is_goal(mark) && marks_.hazards->contain(foot + upward * 0.01)) return;
  const double reach = stand_reach_m(agent_);
  const Box near = stretched(widened({foot, foot}, reach), body_.profile.height_m, agent_.step_m + reach);
  for (const Spot& spot : spots_near({foot, foot}, near)) {
    if (!near.touches({spot.at, spot.at}) || spot.distance_m > reach) continue;
    for (const double height : {agent_.step_m + 0.01, body_.profile.height_m * 0.9}) {
      Needs needs = site_.needs_along(std::array{spot.at + upward * height, foot + upward * 0.05});
      if (!needs) continue;
      survey_.graph.touches.push_back({spot.zone, mark, {spot.at}, glm::distance(spot.at, foot), std::move(*needs)});
      break;
    }
  }
}

std::optional<Touch> Toucher::reach_from_ground(const Spot& spot, const Box& box) const {
  const Vec3& at = spot.at;
  const double tall_m = body_.profile.height_m;
  const double jump_m = body_.climb_m() - body_.profile.grab_height_m;
  const double top = std::max(at.y + jump_m, site_.swims_up_to(at)) + tall_m;
  if (spot.distance_m > stand_reach_m(agent_) || box.min.y > top || box.max.y < at.y - 0.01) return std::nullopt;
  for (const double share : {0.5, 0.95}) {
    const double height = std::max(std::clamp(at.y + share * tall_m, box.min.y, box.max.y), at.y + 0.02);
    const Vec3 hand(at.x, height, at.z);
    const Vec3 hips(at.x, std::min(height, at.y + agent_.step_m + 0.01), at.z);
    const Vec3 touched = nearest_in(box, hand);
    const Needs needs =
        site_.needs_along(std::array{hips, short_of(hips, hand), short_of(hand, {touched.x, height, touched.z})});
    if (!needs) continue;
    Touch touch{.line = {at}, .needs = *needs};
    if (height > at.y + tall_m) touch.line.push_back(hand - upward * tall_m);
    return touch;
  }
  return std::nullopt;
}

std::optional<Touch> Toucher::reach_in_flight(const Spot& spot, const Box& box, bool needs_landing) const {
  const Vec3& at = spot.at;
  const bool is_below = box.max.y < at.y;
  Vec3 foot = nearest_in(feet_touching(box), at);
  if (is_below) {
    // It must be clear of the brink before it can fall.
    const Vec3 inset = glm::min(box.size() / 2.0, Vec3(1.1, 0, 1.1) * agent_.radius_m) * Vec3(1, 0, 1);
    foot = nearest_in({box.min + inset, box.max - inset}, at);
    if (plan_distance(foot, at) < 1.1 * agent_.radius_m) foot = {box.centre().x, box.max.y, box.centre().z};
  }
  const double carry_m = body_.carry_m(foot.y - at.y);
  if (carry_m < 0 || plan_distance(foot, at) > carry_m + stand_reach_m(agent_)) return std::nullopt;
  const Vec3 chest = foot + upward * (body_.profile.height_m / 2);
  if (!site_.needs_along(std::array{chest, short_of(chest, nearest_in(box, chest))})) return std::nullopt;
  if (needs_landing && is_over_death(foot) && !steers_back(at, foot) && !lands_past(at, foot)) return std::nullopt;
  std::optional<Touch> touch;
  const auto take = [&](std::span<const Vec3> way) {
    Needs needs = site_.needs_to_pass(agent_, way);
    if (needs) needs = both(needs, site_.needs_to_board(way));
    if (needs) touch = {.line = {way.begin(), way.end()}, .needs = std::move(*needs)};
    return touch.has_value();
  };
  const double top = std::max(at.y, foot.y);
  if (!take(std::array{at, Vec3(at.x, top, at.z), Vec3(foot.x, top, foot.z), foot}) &&
      site_.needs_along(std::array{at + upward * (0.9 * agent_.height_m), chest}))
    body_.try_flights(std::array{at, foot}, take);
  return touch;
}

bool Toucher::add_landed(Way way, std::uint32_t mark, double distance_m) {
  const Vec3 to = way.line.back();
  if (!site_.builder.input().tile.contains(flatten(to))) {
    survey_.leaps.push_back({std::move(way), to, agent_.step_m, mark});
    return false;
  }
  way.to = survey_.zone_at(to, agent_.step_m, site_.shut);
  if (way.to == no_zone) return false;
  survey_.graph.touches.push_back(Touch::on(std::move(way), mark, distance_m));
  return true;
}

std::optional<Way> Toucher::way_down(const Touch& flight, const Vec3& floor, const Vec3& rest) const {
  const Vec3& foot = flight.line.back();
  const bool slides = plan_distance(floor, rest) > 0;
  const Vec3 top = upward * std::max(foot.y, floor.y);
  const Vec3 over = level(floor) + top;
  // A body meets a steep face before its foot does.
  Needs needs =
      both(flight.needs, site_.needs_to_pass(agent_, std::array{foot, level(foot) + top, over, slides ? over : floor}));
  if (slides) needs = both(needs, site_.needs_to_slide(agent_, std::array{over, floor, rest}));
  if (!needs) return std::nullopt;
  Way way{flight.zone, no_zone, Move::touch, flight.line, std::move(*needs)};
  way.line.push_back(floor);
  if (slides) way.line.push_back(rest);
  return way;
}

bool Toucher::add_landings(const Touch& flight) {
  const Vec3 from = flight.line.front();
  const Vec3 foot = flight.line.back();
  const double gone_m = plan_distance(from, foot);
  std::set<std::uint32_t> zones;
  const auto land_on = [&](const Vec3& floor) {
    if (!flies_on(from, foot, floor)) return;
    const Vec3 rest = floor == from ? from : site_.builder.slide_from(floor, agent_);
    if (!std::isfinite(rest.y)) return;
    const std::uint32_t zone = survey_.zone_at(rest, agent_.step_m, site_.shut);
    if (zones.contains(zone) || (zone == no_zone && site_.builder.input().tile.contains(flatten(rest)))) return;
    std::optional<Way> way = way_down(flight, floor, rest);
    if (way && add_landed(std::move(*way), flight.mark, flight.distance_m)) zones.insert(zone);
  };
  const auto fall_from = [&](Vec3 over) {
    // A deck may be elsewhere by then.
    for (int deck = 0; deck < most_decks_in_a_fall; ++deck) {
      const Vec3 floor = site_.builder.floor_under(over + upward * 0.01);
      if (std::isfinite(floor.y)) land_on(floor);
      if (!std::isfinite(floor.y) || site_.is_firm(floor)) break;
      over = floor - upward * 0.05;
    }
  };
  fall_from(foot);
  const Vec3 ahead = gone_m > seam_m ? level(foot - from) / gone_m : Vec3(1, 0, 0);
  for (int heading = body_.profile.air_control ? headings_tried : 1; heading > 0; --heading) {
    const double angle = 2 * std::numbers::pi * (heading - 1) / headings_tried;
    const Vec3 out = ahead * std::cos(angle) + right_of(ahead) * std::sin(angle);
    // Where it can get back, all other landings are ordinary jumps.
    for (int step = 1; step <= distances_tried && !zones.contains(flight.zone); ++step) {
      const double share = 1.0 * step / distances_tried;
      fall_from(foot + upward * agent_.step_m + out * (std::max(leap_m() - gone_m, 0.0) * share * share));
    }
  }
  if (steers_back(from, foot)) land_on(from);
  return !zones.empty();
}

void Toucher::touch_box(std::uint32_t mark, const Box& box) {
  const double tall_m = body_.profile.height_m;
  const bool may_be_wet = !marks_.water_tree.touching(stretched(box.grown(1), tall_m + 1, 0)).empty();
  const Box region = stretched(widened(box, leap_m()), may_be_wet ? sight_m : tall_m + body_.climb_m(), sight_m);
  std::map<std::uint32_t, int> tries;
  for (const Spot& spot : spots_near(box, region)) {
    int& tried = tries[spot.zone];
    if (tried >= most_tries) continue;
    std::optional<Touch> touch = reach_from_ground(spot, box);
    const bool flies = !touch;
    if (flies && tried < most_tries_in_flight) touch = reach_in_flight(spot, box, !marks_.needs_no_landing(mark));
    ++tried;
    if (!touch) continue;
    Touch made{spot.zone, mark, touch->line, spot.distance_m, touch->needs};
    if (flies && marks_.leads_on(mark)) {
      if (!add_landings(made)) continue;
    } else {
      survey_.graph.touches.push_back(std::move(made));
    }
    if (touch->needs.empty()) tried = most_tries;
  }
}

void Toucher::touch_by_sight(std::uint32_t mark) {
  // A ray must end clear of a door's own leaf.
  const Box box = marks_.all[mark].box().grown(0.02);
  std::map<std::uint32_t, int> tries;
  for (const Spot& spot : spots_near(box, box.grown(sight_m))) {
    int& tried = tries[spot.zone];
    // The nearest may all be behind a wall.
    if (tried < 0) continue;
    ++tried;
    if (tried > most_tries && tried % far_sight_stride != 0) continue;
    const Vec3 eye = spot.at + upward * (0.85 * body_.profile.height_m);
    // Its face may be in a wall's.
    const Range inside = shares_in(box, eye, box.centre());
    Needs needs = site_.needs_to_shoot(eye, short_of(eye, glm::mix(eye, box.centre(), inside.low)));
    if (!needs) needs = site_.needs_to_shoot(eye, short_of(eye, nearest_in(box, eye)));
    if (needs && needs->empty()) tried = -1;
    if (needs) survey_.graph.touches.push_back({spot.zone, mark, {spot.at}, spot.distance_m, std::move(*needs)});
  }
}

void Toucher::touch_by_standing(std::uint32_t mark) {
  const Box box = marks_.all[mark].box();
  for (const Spot& spot : spots_near(box, box)) {
    if (box.touches({spot.at, spot.at})) survey_.graph.touches.push_back({spot.zone, mark, {spot.at}});
  }
}

std::vector<std::uint32_t> Toucher::marks_along(std::span<const Vec3> way) const {
  std::vector<std::uint32_t> met = marks_.tree.touching(plan_of(bounds_of(way)).grown(agent_.radius_m));
  std::erase_if(met, [&](std::uint32_t mark) {
    return marks_.all[mark].contact != Mark::Contact::hangs ||
           !passes_through(way, feet_touching(marks_.all[mark].box()));
  });
  return met;
}

void Toucher::touch_along(const Way& link) {
  if (link.move == Move::teleporter) return;
  for (const std::uint32_t mark : marks_along(link.line)) {
    if (marks_.leads_on(mark)) {
      add_landed(link.move > Move::jump ? link : Way{link.from, no_zone, Move::touch, link.line, link.needs}, mark, 0);
    } else {
      survey_.graph.touches.push_back({link.from, mark, link.line, 0, link.needs});
    }
  }
}

bool Toucher::cut_at_death(std::vector<Vec3>& way) const {
  const auto kills = [&](const Vec3& from, const Vec3& to) {
    return marks_.hazards->kill_along(agent_, std::array{from, to});
  };
  const auto last = std::ranges::adjacent_find(way, kills);
  if (last == way.end()) return false;
  Vec3 alive = *last;
  for (Vec3 dead = last[1]; glm::distance(alive, dead) > 0.01;) {
    const Vec3 middle = (alive + dead) / 2.0;
    (kills(*last, middle) ? dead : alive) = middle;
  }
  way.erase(last + 1, way.end());
  way.push_back(alive);
  return true;
}

void Toucher::drop(const Ride& teleporter) {
  const Vec3& top = teleporter.link.to;
  const double floor = site_.builder.floor_under(top).y;
  std::vector way{top, Vec3(top.x, std::isnan(floor) ? top.y : std::max(floor, -world_limit_m), top.z)};
  cut_at_death(way);
  fly_by(teleporter, way);
}

void Toucher::fly_by(const Ride& ride, std::span<const Vec3> way) {
  for (const std::uint32_t mark : marks_along(way)) {
    const Box feet = feet_touching(marks_.all[mark].box());
    std::size_t before = 1;
    while (!passes_through(way.subspan(before - 1, 2), feet)) ++before;
    if (Needs needs = site_.needs_to_slide(agent_, way.first(before)))
      survey_.graph.flybys.push_back({marks_.first_place() + ride.from, mark, std::move(*needs)});
  }
}

void Toucher::land(const Ride& pad) {
  const OffMeshLink* link = &pad.link;
  const Vec3 at(link->from.centre().x, std::max(link->from.min.y, link->from.centre().y - agent_.height_m / 2),
                link->from.centre().z);
  std::vector<const OffMeshLink*> passed;
  std::vector<Vec3> flight{at};
  while (link != nullptr && link->kind == LinkKind::jump_pad && passed.size() < most_pads_in_a_flight) {
    passed.push_back(link);
    const std::vector<Vec3> arc = flight_of(site_.builder.air(), agent_, *link, flight.back()).arc;
    link = nullptr;
    for (std::size_t index = 0; index < arc.size() && link == nullptr; ++index) {
      const Vec3& foot = flight.emplace_back(arc[index]);
      for (const std::uint32_t mark : marks_.tree.touching(Rect::around(flatten(foot), agent_.radius_m))) {
        const OffMeshLink* next = marks_.link_at(mark);
        if (next != nullptr && feet_touching(next->from).touches({foot, foot}) && std::ranges::count(passed, next) == 0)
          link = next;
      }
    }
  }
  const bool dies = cut_at_death(flight);
  fly_by(pad, flight);
  const Needs needs = dies ? std::nullopt : site_.needs_to_slide(agent_, flight);
  if (!needs) return;
  // The walls of a wind tunnel lead the body on to the next push, however they bend.
  const OffMeshLink& wind = pad.link;
  for (const std::uint32_t mark :
       wind.is_steady ? marks_.tree.touching(plan_of(wind.from)) : std::vector<std::uint32_t>()) {
    const OffMeshLink* next = marks_.link_at(mark);
    if (next != nullptr && next->from.touches(wind.from) &&
        glm::dot(next->from.centre() - wind.from.centre(), wind.velocity) > 0)
      survey_.graph.flybys.push_back({marks_.first_place() + pad.from, mark});
  }
  const std::uint32_t end = marks_.first_place() + pad.to;
  if (link != nullptr) flight.push_back(link->to);
  const Vec3& thrown = passed.back()->velocity;
  if (link == nullptr && body_.profile.air_control && glm::length(flatten(thrown)) < 0.2 * thrown.y)
    steer(end, flight, *needs);
  const std::uint32_t zone = survey_.zone_at(flight.back(), infinity, site_.shut);
  if (zone == no_zone) return;
  const Vec3 floor = site_.builder.floor_under(flight.back());
  if (std::isfinite(floor.y)) flight.push_back(floor);
  survey_.graph.touches.push_back({zone, end, std::move(flight), 0, *needs});
}

// A body that is thrown straight up steers from the top of its flight.
void Toucher::steer(std::uint32_t mark, std::vector<Vec3> flight, const std::vector<Signal>& to_fly) {
  // It bobs there for as long as a steady wind blows.
  const double highest = std::ranges::max(flight, {}, [](const Vec3& point) { return point.y; }).y;
  flight.erase(std::ranges::find_if(flight, [&](const Vec3& point) { return point.y > highest - 0.05; }) + 1,
               flight.end());
  const Vec3 top = flight.back();
  const double reach_m = std::max(body_.profile.jump_distance_m, 4 * agent_.radius_m);
  std::map<std::uint32_t, int> tries;
  for (const Spot& spot : spots_near({top, top}, stretched(widened({top, top}, reach_m), sight_m, 0))) {
    int& tried = tries[spot.zone];
    if (spot.distance_m > reach_m || spot.at.y > top.y || tried++ >= most_tries_in_flight) continue;
    const std::array way{top, Vec3(spot.at.x, top.y, spot.at.z), spot.at};
    Needs needs = both(to_fly, site_.needs_to_pass(agent_, way));
    if (!needs) continue;
    tried = most_tries;
    survey_.graph.touches.push_back({spot.zone, mark, flight, 0, std::move(*needs)});
    survey_.graph.touches.back().line.insert(survey_.graph.touches.back().line.end(), {way[1], way[2]});
  }
}

void Toucher::touch_all() {
  using enum Mark::Contact;
  const Rect& tile = site_.builder.input().tile;
  for (const std::uint32_t index : marks_.tree.touching(tile.grown(std::max(leap_m(), sight_m)))) {
    const Mark& mark = marks_.all[index];
    if (mark.contact != seen && !tile.grown(leap_m()).touches(plan_of(mark.box()))) continue;
    const Vec3 dive = upward * dive_to(mark.at, site_);
    const Box box{mark.box().min + dive, mark.box().max + dive};
    if (mark.contact == seen) touch_by_sight(index);
    if (mark.contact == stood_on && !marks_.is_arrival[index]) touch_by_standing(index);
    if (mark.contact == hangs) touch_box(index, box);
    if (mark.contact == falls && !(marks_.is_arrival[index] && is_over_death(box.min))) touch_fallen(index, box);
  }
  for (const Ride& ride : marks_.play.rides) {
    const OffMeshLink& link = ride.link;
    if (link.kind == LinkKind::jump_pad && tile.contains(flatten(link.from.centre()))) land(ride);
    if (link.kind == LinkKind::teleporter && tile.contains(flatten(link.to))) drop(ride);
  }
}

}  // namespace underfoot
