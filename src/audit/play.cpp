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

/// No body walks from one stop onto another that is so far away, or whose place is so much higher.
constexpr double stop_gap_m = 0.6;
constexpr double stop_rise_m = 0.45;

Mesh shape_of(std::span<const Polytope> leaves) {
  Mesh shape;
  for (const Polytope& leaf : leaves) append_shape(shape, triangles_of(Solid{leaf}));
  return shape;
}

/// Makes it ground, and gives the place on it.
std::uint32_t lay(const Deck& deck, const std::string& name, Play& play, NavScene& scene) {
  const std::uint32_t place =
      play.add_place(Mark::round(name, stretched(deck.stood, 0.15, 0.15), Mark::Contact::stood_on));
  for (const DeckWall& wall : deck.walls) play.walls.emplace_back(wall).deck = place;
  for (const std::vector<Polygon>& storey : deck.storeys) {
    Mesh mesh;
    for (const Polygon& floor : storey) {
      append_polygon(mesh, floor);
      if (!deck.walls.empty()) play.floors.push_back({floor, place});
    }
    scene.props.push_back({std::move(mesh), NavRole::walkable_top});
  }
  if (deck.is_parted) play.parted.push_back(place);
  return place;
}

Lock& add_deck_lock(const Mark& top, Signal opened_by, Play& play, NavScene& scene) {
  Lock& lock = play.add_lock(top, {transformed(box_polytope(top.box().size()), {.origin = top.at})}, opened_by, scene);
  lock.is_deck = true;
  return lock;
}

/// The signal that is sent once the mechanism has what it needs. Nothing if it needs nothing.
std::optional<Signal> add_tally(const Mechanism& mechanism, const Names& names, Signal first, Play& play) {
  std::set<Signal> needed;
  for (const std::string& need : mechanism.needs)
    needed.insert(first + static_cast<Signal>(names.index_of(need, mechanism.mark.name + ".needs")));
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

/// Whether it begins, ends or turns a corner at that stop.
bool is_end(std::span<const Transform> stops, std::size_t stop, const Vec3& middle) {
  if (stop == 0 || stop + 1 == stops.size()) return true;
  const Vec3 before = stops[stop] * middle - stops[stop - 1] * middle;
  const Vec3 after = stops[stop + 1] * middle - stops[stop] * middle;
  return glm::dot(before, after) <= 0.7 * glm::length(before) * glm::length(after);
}

void add_platform(const MovingPlatform& platform, const std::map<std::string, Signal>& locks, Play& play,
                  NavScene& scene) {
  const auto opener_of = [&](const std::string& name) {
    const auto lock = locks.find(name);
    return lock != locks.end() ? std::optional(lock->second) : std::nullopt;
  };
  std::vector stops{Transform()};
  stops.insert(stops.end(), platform.stops.begin(), platform.stops.end());
  const Vec3 middle = bounds_of(platform.shape).centre();
  std::vector<std::optional<std::uint32_t>> places(stops.size());
  std::vector<std::uint32_t> laid;
  for (const bool ends : {true, false}) {
    for (std::size_t stop = 0; stop < stops.size() && (stop == 0 || places[0]); ++stop) {
      if (is_end(stops, stop, middle) != ends) continue;
      std::vector<DeckWall> doors;
      for (const Gate& door : platform.doors)
        std::ranges::copy(walls_of(transformed(shape_of(door.leaves), stops[stop]), opener_of(door.name)),
                          std::back_inserter(doors));
      const Mesh shape = transformed(platform.shape, stops[stop]);
      places[stop] = ends ? play.add_deck(platform.name, shape, scene, doors)
                          : play.add_deck_between(laid, platform.name, shape, scene, doors);
      if (const std::optional<std::uint32_t>& place = places[stop]) laid.push_back(*place);
    }
  }
  const std::optional<Signal> needs = opener_of(platform.name);
  const std::optional<std::uint32_t> first = places[0];
  if (!first) return;
  std::vector decks{*first};
  for (const std::optional<std::uint32_t>& next : std::span(places).subspan(1)) {
    if (!next) continue;
    if (needs) play.keep_off(*next, *first, *needs, scene);
    // No stop is listed twice, so a way that forks goes on from an earlier one.
    const std::uint32_t nearest = std::ranges::min(
        decks, {}, [&](std::uint32_t deck) { return glm::distance(play.places[deck].at, play.places[*next].at); });
    if (nearest != decks.back()) play.add_round_trip({{nearest, *next}, needs});
    decks.push_back(*next);
  }
  play.add_round_trip({decks, needs});
}

}  // namespace

std::span<const DeckWall> Play::walls_on(std::uint32_t deck) const {
  return std::ranges::equal_range(walls, deck, {}, &DeckWall::deck);
}

bool Play::are_parted_stops(std::uint32_t deck, std::uint32_t other) const {
  return std::ranges::binary_search(parted, deck) && std::ranges::any_of(tracks, [&](const Track& track) {
           return std::ranges::count(track.decks, deck) > 0 && std::ranges::count(track.decks, other) > 0;
         });
}

void Play::move_all_after(const Counts& kept, const Transform& transform) {
  if (transform == Transform()) return;
  const auto move = [&](Mark& mark) { mark = Mark::round(mark.name, bounds_of(mark.box(), transform), mark.contact); };
  std::ranges::for_each(std::span(cargoes).subspan(kept.cargoes), move, &Cargo::mark);
  for (Polytope& clip : std::span(clips).subspan(kept.clips)) clip = transformed(std::move(clip), transform);
  std::ranges::for_each(std::span(places).subspan(kept.places), move);
  std::ranges::for_each(std::span(locks).subspan(kept.locks), move, &Lock::door);
  for (Box& water : std::span(waters).subspan(kept.waters)) water = bounds_of(water, transform);
  for (Ride& ride : std::span(rides).subspan(kept.rides))
    ride.link = transformed(NavScene{.links = {ride.link}}, transform).links[0];
  for (DeckWall& wall : std::span(walls).subspan(kept.walls)) {
    wall.low = transform * wall.low;
    wall.high = transform * wall.high;
  }
  for (DeckFloor& floor : std::span(floors).subspan(kept.floors)) {
    for (Vec3& corner : floor.polygon) corner = transform * corner;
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

std::optional<std::uint32_t> Play::add_deck(const std::string& name, const Mesh& shape, NavScene& scene,
                                            std::span<const DeckWall> doors) {
  const std::optional<Deck> deck = deck_of(shape, doors);
  return deck ? std::optional(lay(*deck, name, *this, scene)) : std::nullopt;
}

std::optional<std::uint32_t> Play::add_deck_between(std::span<const std::uint32_t> others, const std::string& name,
                                                    const Mesh& shape, NavScene& scene,
                                                    std::span<const DeckWall> doors) {
  const std::optional<Deck> deck = deck_of(shape, doors);
  if (!deck) return std::nullopt;
  const Box near = stretched(widened(deck->stood, stop_gap_m), stop_rise_m, stop_rise_m);
  const auto meets = [&](std::uint32_t other) { return places[other].box().touches(near); };
  if (deck->is_parted && std::ranges::any_of(others, meets)) return std::nullopt;
  return lay(*deck, name, *this, scene);
}

void Play::add_ride(const OffMeshLink& link) {
  if (link.kind != LinkKind::teleporter && link.kind != LinkKind::jump_pad) return;
  // Where a flight ends is found with the ground.
  const Mark end = link.kind == LinkKind::teleporter ? Mark{link.name, link.to}
                                                     : Mark{link.name, link.from.centre(), Mark::Contact::stood_on};
  rides.push_back({add_place(Mark::round(link.name, link.from, Mark::Contact::hangs)), add_place(end), link});
}

void Play::add_round_trip(Track track) {
  tracks.push_back(track);
  std::ranges::reverse(track.decks);
  tracks.push_back(std::move(track));
}

std::optional<std::uint32_t> Play::add_hatch(const std::string& name, const Mesh& shape,
                                             std::optional<Signal> leaves_at, NavScene& scene) {
  // In the plane of the floor round it, it would share that floor's polygons.
  const Transform raised{.origin = upward * (leaves_at ? 4 * seam_m : 0)};
  const std::optional<std::uint32_t> deck = add_deck(name, transformed(shape, raised), scene);
  if (deck) hatches.push_back(*deck);
  if (deck && leaves_at) add_deck_lock(places[*deck], add_signal(), *this, scene).until = leaves_at;
  return deck;
}

void Play::keep_off(std::uint32_t deck, std::uint32_t present, Signal until, NavScene& scene) {
  if (!places[present].box().touches({places[deck].at, places[deck].at}))
    add_deck_lock(places[deck], until, *this, scene);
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
    const std::optional<Signal> ready = add_tally(mechanism, names, first, play);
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
    const Mesh shape = shape_of(leaves);
    if (!leaves.empty() && lies_flat(bounds_of(shape))) play.add_hatch(mark.name, shape, own, scene);
    Lock& lock = play.add_lock(mark, std::move(leaves), own, scene);
    lock.opener = words_for_needs(mechanism);
    lock.can_be_jumped = true;
    locks[mark.name] = own++;
  }
  for (const MovingPlatform& platform : platforms) add_platform(platform, locks, play, scene);
}

}  // namespace underfoot
