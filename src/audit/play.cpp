#include "audit/play.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "geometry/boundary.hpp"
#include "geometry/plan.hpp"
#include "underfoot/base/error.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

/// There is room to stand between two tops that are so far apart.
constexpr double storey_m = 1.5;

/// The level faces of a deck at one height.
struct Top {
  Mesh faces;
  Box bounds;
  double area_m2 = 0;
  /// Of the faces that look down at that height, and so rest on these.
  double covered_m2 = 0;
};

/// From the lowest up. A slanting hatch would stand in the way of its own opening, and has none.
std::vector<Top> tops_of(const Mesh& shape) {
  std::map<std::int64_t, Top> by_height;
  for (std::size_t triangle = 0; triangle < shape.triangle_count(); ++triangle) {
    const Vec3 area = shape.face_normal(triangle) / 2.0;
    if (std::abs(area.y) <= 0.85 * glm::length(area)) continue;
    const Polygon corners{shape.corner(triangle, 0), shape.corner(triangle, 1), shape.corner(triangle, 2)};
    Top& top = by_height[floor_to_int(bounds_of(corners).max.y * 20 + 0.37)];
    (area.y > 0 ? top.area_m2 : top.covered_m2) += std::abs(area.y);
    if (area.y < 0) continue;
    append_polygon(top.faces, corners);
    top.bounds.include(bounds_of(corners));
  }
  std::vector<Top> tops;
  for (auto& [height, top] : by_height) {
    if (top.area_m2 > 1.01 * top.covered_m2) tops.push_back(std::move(top));
  }
  return tops;
}

/// The signal that is sent once the mechanism has what it needs. Nothing if it needs nothing.
std::optional<Signal> add_needs(const Mechanism& mechanism, const Names& names, Signal first, Play& play) {
  std::set<Signal> needed;
  for (const std::string& need : mechanism.needs) {
    const std::optional<std::size_t> index = names.find(need);
    if (!index)
      throw Error(mechanism.mark.name, fmt::format(R"(its "needs" has the unknown key or lock "{}")", need),
                  names.suggest(need));
    needed.insert(first + static_cast<Signal>(*index));
  }
  if (mechanism.count > needed.size()) {
    throw Error(mechanism.mark.name,
                fmt::format(R"(its count is {}, and its "needs" has only {})", mechanism.count, needed.size()),
                "lower the count, or name more");
  }
  if (needed.empty()) return std::nullopt;
  const Signal tally = play.add_signal();
  const Signal ready = play.add_signal();
  for (const Signal need : needed) play.switches.push_back({.hears = need, .sends = {tally}});
  const auto count = mechanism.count > 0 ? mechanism.count : static_cast<std::uint32_t>(needed.size());
  play.switches.push_back({.hears = tally, .count = count, .sends = {ready}});
  return ready;
}

std::string words_for_needs(const Mechanism& lock) {
  constexpr std::size_t listed = 4;
  const std::size_t more = lock.needs.size() - std::min(lock.needs.size(), listed);
  return fmt::format("It needs {}{}{}", lock.count > 0 ? fmt::format("{} of ", lock.count) : "",
                     fmt::join(std::span(lock.needs).first(lock.needs.size() - more), ", "),
                     more > 0 ? fmt::format(" and {} more", more) : "");
}

/// A lock that lies flat is floor.
void add_hatch(const std::string& name, std::span<const Polytope> leaves, Play& play, NavScene& scene) {
  Box bounds;
  for (const Polytope& leaf : leaves) bounds.include(bounds_of(leaf.points));
  if (leaves.empty() || bounds.size().y > std::min(bounds.size().x, bounds.size().z) / 2) return;
  Mesh shape;
  for (const Polytope& leaf : leaves) append_shape(shape, triangles_of(Solid{leaf}));
  if (const std::optional<std::uint32_t> deck = play.add_deck(name, shape, scene)) play.hatches.push_back(*deck);
}

void add_platform(const MovingPlatform& platform, std::optional<Signal> needs, Play& play, NavScene& scene) {
  const std::optional<std::uint32_t> first = play.add_deck(platform.name, platform.shape, scene);
  if (!first) return;
  std::vector decks{*first};
  const auto add_track = [&](const std::vector<std::uint32_t>& there) {
    play.tracks.insert(play.tracks.end(), {{there, needs}, {{there.rbegin(), there.rend()}, needs}});
  };
  for (const Transform& stop : platform.stops) {
    const std::optional<std::uint32_t> next = play.add_deck(platform.name, transformed(platform.shape, stop), scene);
    if (!next) continue;
    if (needs) play.keep_off(*next, *first, *needs, scene);
    // No stop is listed twice, so a way that forks goes on from an earlier one.
    const std::uint32_t nearest = std::ranges::min(
        decks, {}, [&](std::uint32_t deck) { return glm::distance(play.places[deck].at, play.places[*next].at); });
    if (nearest != decks.back()) add_track({nearest, *next});
    decks.push_back(*next);
  }
  add_track(decks);
}

}  // namespace

void Play::move_all_after(const Counts& kept, const Transform& transform) {
  if (transform == Transform()) return;
  const auto move = [&](Mark& mark) { mark = Mark::round(mark.name, bounds_of(mark.box(), transform), mark.contact); };
  std::ranges::for_each(std::span(cargoes).subspan(kept.cargoes), move, &Cargo::mark);
  for (Polytope& clip : std::span(clips).subspan(kept.clips)) clip = transformed(std::move(clip), transform);
  std::ranges::for_each(std::span(places).subspan(kept.places), move);
  std::ranges::for_each(std::span(locks).subspan(kept.locks), move, &Lock::door);
  for (Box& water : std::span(waters).subspan(kept.waters)) water = bounds_of(water, transform);
  for (Ride& ride : std::span(rides).subspan(kept.rides)) {
    if (ride.link) ride.link = transformed(NavScene{.links = {*ride.link}}, transform).links[0];
  }
}

std::uint32_t Play::add_place(Mark mark) {
  places.push_back(std::move(mark));
  return static_cast<std::uint32_t>(places.size() - 1);
}

Lock& Play::add_lock(const Mark& door, std::vector<Polytope> leaves, Signal opened_by, NavScene& scene) {
  Lock& lock = locks.emplace_back(Lock{"", opened_by, door});
  if (leaves.empty()) return lock;
  lock.gate = "lock " + std::to_string(locks.size()) + "/" + lower_case(door.name);
  scene.gates.push_back({lock.gate, std::move(leaves)});
  return lock;
}

std::optional<std::uint32_t> Play::add_deck(const std::string& name, const Mesh& shape, NavScene& scene) {
  const std::vector<Top> tops = tops_of(shape);
  if (tops.empty()) return std::nullopt;
  const Top& widest = *std::ranges::max_element(tops, {}, &Top::area_m2);
  // A cage is stood in as well as on, and a rail is not.
  Box stood = widest.bounds;
  Mesh storey;
  for (std::size_t index = 0; index < tops.size(); ++index) {
    if (tops[index].area_m2 > widest.area_m2 / 2) stood.include(tops[index].bounds);
    append_shape(storey, tops[index].faces);
    // A prop's top hides all of it that is lower.
    if (index + 1 == tops.size() || tops[index + 1].bounds.min.y > tops[index].bounds.max.y + storey_m)
      scene.props.push_back({std::exchange(storey, {}), NavRole::walkable_top});
  }
  return add_place(Mark::round(name, stretched(stood, 0.15, 0.15), Mark::Contact::stood_on));
}

void Play::keep_off(std::uint32_t deck, std::uint32_t present, Signal until, NavScene& scene) {
  const Mark top = places[deck];
  if (places[present].box().touches({top.at, top.at})) return;
  add_lock(top, {transformed(box_polytope(top.box().size()), {.origin = top.at})}, until, scene).is_deck = true;
}

void add_mechanisms(Marks& marks, std::span<const MovingPlatform> platforms, Play& play, NavScene& scene) {
  std::vector<std::string> all;
  std::map<std::string, Signal> locks;
  all.reserve(marks.mechanisms.size());
  for (const Mechanism& mechanism : marks.mechanisms) all.push_back(mechanism.mark.name);
  const Names names("key or lock", all);
  const Signal first = play.signal_count;
  play.signal_count += static_cast<Signal>(all.size());
  for (Signal own = first; const Mechanism& mechanism : marks.mechanisms) {
    const Mark& mark = mechanism.mark;
    const std::optional<Signal> ready = add_needs(mechanism, names, first, play);
    if (mechanism.kind == Mechanism::Kind::key) {
      play.switches.push_back({.place = play.add_place(mark), .needs = ready, .sends = {own++}, .can_be_missed = true});
      marks.points.push_back(mark);
      continue;
    }
    if (!ready) throw Error(mark.name, "this lock needs nothing, so nothing opens it", "name its key in its \"needs\"");
    play.switches.push_back({.hears = ready, .sends = {own}});
    std::vector<Polytope> leaves;
    leaves.reserve(mechanism.leaves.size());
    for (const Polytope& leaf : mechanism.leaves) leaves.push_back(transformed(leaf, {.origin = mark.at}));
    add_hatch(mark.name, leaves, play, scene);
    Lock& lock = play.add_lock(mark, std::move(leaves), own, scene);
    lock.opener = words_for_needs(mechanism);
    lock.can_be_jumped = true;
    locks[mark.name] = own++;
  }
  for (const MovingPlatform& platform : platforms) {
    const auto lock = locks.find(platform.name);
    add_platform(platform, lock != locks.end() ? std::optional(lock->second) : std::nullopt, play, scene);
  }
}

}  // namespace underfoot
