#include "audit/site.hpp"

#include <algorithm>

#include "underfoot/base/names.hpp"
#include "underfoot/geometry/heightfield.hpp"

namespace underfoot {

Needs both(Needs one, const Needs& other) {
  if (!one || !other) return std::nullopt;
  add_needs(*one, *other);
  return one;
}

Site::Site(const TileBuilder& own_builder, const MarkList& own_marks, const ShutGates& own_shut,
           const PlayerBody& own_body)
    : builder(own_builder), marks(own_marks), shut(own_shut), body(own_body) {
  for (const Gate& gate : builder.air().navigation().gates) {
    const std::string name = lower_case(gate.name);
    const auto lock = marks.locks_by_gate.find(name);
    gates_.push_back({is_shut(name, shut), lock != marks.locks_by_gate.end() ? lock->second : nullptr});
  }
}

Needs Site::needs_of(std::span<const std::uint32_t> gates) const {
  std::vector<Signal> needs;
  for (const std::uint32_t gate : gates) {
    const auto& [is_shut, lock] = gates_[gate];
    if (is_shut) return std::nullopt;
    if (lock != nullptr && !lock->is_deck) add_need(needs, lock->opened_by);
  }
  return needs;
}

Needs Site::needs_on(const NavPolygon& poly) const {
  Needs needs = needs_of(poly.gates);
  for (const std::uint32_t gate : poly.gates) {
    const Lock* lock = gates_[gate].lock;
    if (needs && lock != nullptr && lock->is_deck && is_on(poly, *lock)) add_need(*needs, lock->opened_by);
  }
  return needs;
}

Needs Site::needs_on(const Link& link) const {
  const Needs needs = needs_of(link.gates);
  return link.kind > LinkKind::jump || marks.play.walls.empty() ? needs : both(needs, needs_to_board(way_of(link)));
}

std::set<std::uint32_t> Site::decks_under(const Vec3& foot) const {
  std::set<std::uint32_t> decks = marks.walled_decks_at(foot);
  if (!decks.empty() && is_firm(foot)) decks.clear();
  return decks;
}

Needs Site::needs_to_board(std::span<const Vec3> way) const {
  const std::set<std::uint32_t> first = decks_under(way.front());
  const std::set<std::uint32_t> last = decks_under(way.back());
  // A leap from one of its stops to another would get a body past the wall that parts it.
  if (!first.empty() && !last.empty() && std::ranges::find_first_of(first, last) == first.end() &&
      marks.play.are_parted_stops(*first.begin(), *last.begin()))
    return std::nullopt;
  return both(needs_at(first, way.front(), way.back(), way), needs_at(last, way.back(), way.front(), way));
}

// Stops overlap, and the body waits for the one that suits it.
Needs Site::needs_at(const std::set<std::uint32_t>& decks, const Vec3& end, const Vec3& other,
                     std::span<const Vec3> way) const {
  if (decks.empty()) return std::vector<Signal>();
  Needs easiest;
  for (const std::uint32_t deck : decks) {
    const Box box = marks.play.places[deck].box();
    const bool is_under = other.y < box.min.y && plan_of(box).grown(-0.02).contains(flatten(other));
    if (const Needs own = is_under ? std::nullopt : needs_past_walls(deck, way, end)) easiest = own;
    if (easiest && easiest->empty()) break;
  }
  return easiest;
}

Needs Site::needs_past_walls(std::uint32_t deck, std::span<const Vec3> way, const std::optional<Vec3>& aboard) const {
  std::vector<Signal> needs;
  const Box swept = stretched(widened(bounds_of(way), body.walker.radius_m), 0, body.walker.height_m);
  for (const std::uint32_t index : marks.wall_tree.touching(swept)) {
    const DeckWall& wall = marks.play.walls[index];
    if (wall.deck != deck || !wall.stops(body.walker, way, aboard)) continue;
    if (!wall.opened_by) return std::nullopt;
    add_need(needs, *wall.opened_by);
  }
  return needs;
}

bool Site::is_on(const NavPolygon& poly, const Lock& deck) const {
  return std::abs(middle_of(poly.polygon).y - deck.door.at.y) < deck.door.half_size.y - 0.1 && is_deck(poly);
}

bool Site::can_open(const NavPolygon& poly) const {
  return std::ranges::any_of(poly.gates, [&](std::uint32_t gate) {
    const Lock* lock = gates_[gate].lock;
    return lock != nullptr && lock->until && is_on(poly, *lock);
  });
}

bool Site::can_jump_any() const {
  return std::ranges::any_of(gates_,
                             [](const GateState& gate) { return gate.lock != nullptr && gate.lock->can_be_jumped; });
}

bool Site::can_jump(std::span<const std::uint32_t> gates) const {
  return std::ranges::any_of(
      gates, [&](std::uint32_t gate) { return gates_[gate].lock != nullptr && gates_[gate].lock->can_be_jumped; });
}

bool Site::is_firm(const Vec3& foot) const {
  const Heightfield* ground = builder.input().contents.ground.get();
  const double depth_m = body.walker.step_m + 0.01;
  // A deck stops no ray, and a floor does.
  return (ground != nullptr && std::abs(foot.y - ground->at(flatten(foot)).height) < depth_m) ||
         !builder.air().is_clear(foot + upward * 0.01, foot - upward * depth_m);
}

bool Site::is_deck(const NavPolygon& poly) const { return !poly.is_draped && !is_firm(middle_of(poly.polygon)); }

Needs Site::needs_along(std::span<const Vec3> line) const {
  static const AgentProfile ray{.radius_m = 0.01, .height_m = 0.01};
  for (std::size_t end = 1; end < line.size(); ++end) {
    if (line[end - 1] != line[end] && !builder.air().is_clear(line[end - 1], line[end])) return std::nullopt;
  }
  if (!is_over_ground(line, 0.05)) return std::nullopt;
  return marks.play.locks.empty() && shut.empty() ? std::vector<Signal>() : needs_of(builder.air().gates_on(ray, line));
}

Needs Site::needs_to_shoot(const Vec3& from, const Vec3& to) const {
  std::vector<Range> skipped{{1, 1}};
  marks.clip_tree.for_each_touching({glm::min(from, to), glm::max(from, to)}, [&](std::uint32_t clip) {
    Range inside{0, 1};
    for (const Plane& plane : marks.play.clips[clip].planes)
      keep_behind(inside, from, to, {plane.normal, plane.offset + 4 * seam_m});
    if (inside.low < inside.high) skipped.push_back(inside);
  });
  std::ranges::sort(skipped, {}, &Range::low);
  std::vector<Signal> needs;
  double done = 0;
  for (const Range& clip : skipped) {
    const Needs own = clip.low > done ? needs_along(std::array{glm::mix(from, to, done), glm::mix(from, to, clip.low)})
                                      : std::vector<Signal>();
    if (!own) return std::nullopt;
    add_needs(needs, *own);
    done = std::max(done, clip.high);
  }
  return needs;
}

Needs Site::needs_to_pass(const AgentProfile& agent, std::span<const Vec3> way) const {
  return has_room(agent, way) ? needs_to_slide(agent, way) : std::nullopt;
}

Needs Site::needs_to_slide(const AgentProfile& agent, std::span<const Vec3> way) const {
  return marks.hazards->kill_along(agent, way) ? std::nullopt : needs_of(builder.air().gates_on(agent, way));
}

bool Site::has_room(const AgentProfile& agent, std::span<const Vec3> way) const {
  // Most ways that are blocked stop a ray too, which costs far less.
  for (const double height : {agent.step_m + 0.01, agent.height_m - 0.01}) {
    for (std::size_t end = 1; end < way.size(); ++end) {
      if (!builder.air().is_clear(way[end - 1] + upward * height, way[end] + upward * height)) return false;
    }
  }
  return is_over_ground(way, 0.05) && builder.air().has_room(agent, way, Air::Middle::foot_and_shins);
}

// Open ground is no obstruction, since it is not measured. A way that begins or ends under it is in a cave.
bool Site::is_over_ground(std::span<const Vec3> way, double slack_m) const {
  const Heightfield* ground = builder.input().contents.ground.get();
  const auto is_under = [&](const Vec3& point) { return ground->at(flatten(point)).height > point.y + slack_m; };
  if (ground == nullptr || is_under(way.front()) || is_under(way.back())) return true;
  for (std::size_t end = 1; end < way.size(); ++end) {
    const auto count = static_cast<int>(std::clamp(2 * plan_distance(way[end - 1], way[end]), 1.0, 128.0));
    for (int sample = 1; sample <= count; ++sample) {
      if (is_under(glm::mix(way[end - 1], way[end], 1.0 * sample / count))) return false;
    }
  }
  return true;
}

double Site::swims_up_to(const Vec3& foot) const {
  if (!body.profile.swims) return -infinity;
  double surface = -infinity;
  // A pool may be of several brushes, one on another.
  for (Vec3 at = foot + upward * 0.05; at.y > surface;) {
    marks.water_tree.for_each_touching(
        {at, at}, [&](std::uint32_t water) { surface = std::max(surface, marks.play.waters[water].max.y); });
    if (surface < at.y) break;
    at.y = surface + 0.05;
  }
  return surface + marks.play.swim_out_m;
}

}  // namespace underfoot
