// Pulls a string through the portals with the funnel of Lee and Preparata (1984), and lays it on the ground.
#include "nav/corridor.hpp"

#include "geometry/plan.hpp"
#include "underfoot/geometry/heightfield.hpp"

namespace underfoot {
namespace {

Vec3 on_floor(const Passage& passage, const Vec2& point) {
  return passage.tile->on_floor(passage.poly, {point.x, 0, point.y});
}

Vec2 crossing_of(const Passage& passage, const Vec2& from, const Vec2& to) {
  const Vec2 portal = passage.left - passage.right;
  if (portal == Vec2(0)) return passage.right;
  const double across = turn(to - from, portal);
  const double share = std::abs(across) > 1e-12 ? turn(to - from, from - passage.right) / across
                                                : glm::dot(from - passage.right, portal) / length_squared(portal);
  return passage.right + portal * std::clamp(share, 0.0, 1.0);
}

/// Whether a path goes from one to the other with no step and no bend.
bool are_flush(const Passage& one, const Passage& other) {
  const NavPolygon& here = one.tile->mesh.polys[one.poly];
  const NavPolygon& there = other.tile->mesh.polys[other.poly];
  if (here.is_draped || there.is_draped) return false;
  const Vec3 apart = here.floor.normal - there.floor.normal;
  const Vec3 portal(other.right.x, 0, other.right.y);
  return here.floor == there.floor ||
         (glm::dot(apart, apart) < 1e-12 && std::abs(there.floor.distance_to(dropped_on(here.floor, portal))) < seam_m);
}

bool is_bent(const Vec2& before, const Vec2& at, const Vec2& after) {
  const double area = turn(at - before, after - before);
  return area * area > 1e-14 * length_squared(after - before) || glm::dot(at - before, after - at) <= 0;
}

}  // namespace

void Funnel::find_turns(std::span<const Passage> walk, const Vec2& end) {
  turns_.assign({{0, walk[0].right}});
  std::array<Turn, 2> sides{turns_[0], turns_[0]};
  for (std::size_t index = 1; index <= walk.size(); ++index) {
    const std::array ends =
        index < walk.size() ? std::array{walk[index].right, walk[index].left} : std::array{end, end};
    for (const std::size_t side : {0, 1}) {
      const Vec2 apex = turns_.back().at;
      const auto inward = [&](const Vec2& from) { return turn(from - apex, ends[side] - apex) * (side == 0 ? 1 : -1); };
      // A side that is still at the apex limits nothing.
      const auto is_set = [&](const Vec2& point) { return length_squared(point - apex) > 4 * seam_m * seam_m; };
      // A portal may be in line with the apex, and rounding must not then send the path to its far end.
      const auto crosses = [&](const Vec2& other) {
        const Vec2 way = other - apex;
        return inward(other) > 0 && (glm::dot(way, ends[side] - other) > 0 ||
                                     inward(other) * inward(other) > 16 * seam_m * seam_m * length_squared(way));
      };
      if (inward(sides[side].at) < 0 && is_set(ends[side]) && is_set(sides[side].at)) continue;
      if (crosses(sides[1 - side].at) && is_set(ends[side]) && is_set(sides[1 - side].at)) {
        turns_.push_back(sides[1 - side]);
        sides.fill(turns_.back());
        index = turns_.back().portal;
        break;
      }
      sides[side] = {index, ends[side]};
    }
  }
  turns_.push_back({walk.size(), end});
}

void Funnel::take_turns(std::span<const Passage> walk, const Vec2& end) {
  turns_.assign({{0, walk[0].right}});
  for (std::size_t index = 1; index < walk.size(); ++index) {
    if (walk[index].right == walk[index].left && walk[index].right != turns_.back().at)
      turns_.push_back({index, walk[index].right});
  }
  turns_.push_back({walk.size(), end});
}

void Funnel::add(const Vec3& point) {
  if (points_.size() > pinned_) {
    const Vec3& before = points_[points_.size() - 2];
    const Vec3 aside = glm::mix(before, point, share_nearest(before, point, points_.back())) - points_.back();
    if (glm::dot(aside, aside) < epsilon_m * epsilon_m) points_.pop_back();
  }
  const Vec3 step = point - points_.back();
  if (points_.size() > pinned_ && glm::dot(step, step) < 4 * seam_m * seam_m) points_.pop_back();
  points_.push_back(point);
}

void Funnel::walk_to(const Passage& on, const Vec3& to) {
  const Vec2 from = flatten(points_.back());
  if (on.tile->mesh.polys[on.poly].is_draped) {
    const double count = std::ceil(glm::length((flatten(to) - from) * on.tile->ground->samples_per_m()));
    for (int sample = 1; sample < count; ++sample) add(on_floor(on, glm::mix(from, flatten(to), sample / count)));
  }
  add(to);
}

void Funnel::add_walk(std::span<const Passage> walk, const Vec3& end) {
  std::size_t next = 1;
  Vec2 last_bend = turns_[0].at;
  for (std::size_t index = 1; index < walk.size(); ++index) {
    while (turns_[next].portal < index) ++next;
    const bool turns = turns_[next].portal == index && is_bent(last_bend, turns_[next].at, turns_[next + 1].at);
    if (turns) last_bend = turns_[next].at;
    if (!turns && are_flush(walk[index - 1], walk[index])) continue;
    const Vec2 at = turns ? turns_[next].at : crossing_of(walk[index], turns_[next - 1].at, turns_[next].at);
    const Vec3 here = on_floor(walk[index - 1], at);
    const Vec3 there = on_floor(walk[index], at);
    walk_to(walk[index - 1], here.y > there.y ? here : there);
    if (std::abs(here.y - there.y) > 4 * seam_m) pinned_ = points_.size();
  }
  walk_to(walk.back(), end);
}

Path Funnel::path_through(std::span<const Passage> corridor, const Vec3& end) { return lay(corridor, end, false); }
Path Funnel::path_along(std::span<const Passage> corridor, const Vec3& end) { return lay(corridor, end, true); }

Path Funnel::lay(std::span<const Passage> corridor, const Vec3& end, bool is_taut) {
  Path path{.platform = corridor[0].tile->mesh.polys[corridor[0].poly].platform};
  points_.assign({on_floor(corridor[0], corridor[0].right)});
  pinned_ = 1;
  for (auto first = corridor.begin(); first != corridor.end();) {
    const auto last = std::find_if(first + 1, corridor.end(), [](const Passage& one) { return one.link != nullptr; });
    const Vec3& until = last == corridor.end() ? end : last->link->from.at;
    if (is_taut) {
      take_turns({first, last}, flatten(until));
    } else {
      find_turns({first, last}, flatten(until));
    }
    add_walk({first, last}, until);
    first = last;
    if (last == corridor.end()) break;
    const std::size_t start = points_.size() - 1;
    points_.insert(points_.end(), last->link->arc.begin(), last->link->arc.end());
    points_.push_back(on_floor(*last, last->right));
    path.links.push_back({last->link->kind, last->link->name, start, points_.size() - 1});
    if (last->tile->mesh.polys[last->poly].platform != path.platform) path.platform = 0;
    pinned_ = points_.size();
  }
  path.points = points_;
  path.measure();
  return path;
}

}  // namespace underfoot
