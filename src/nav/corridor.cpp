// Pulls a string through the portals with the funnel of Lee and Preparata (1984), and lays it on the ground.
#include "nav/corridor.hpp"

#include "geometry/plan.hpp"
#include "underfoot/geometry/heightfield.hpp"

namespace underfoot {
namespace {

/// Where the string bends, and at which portal.
struct Turn {
  std::size_t portal = 0;
  Vec3 at{0};
};

std::vector<Turn> turns_of(std::span<const Passage> walk, const Vec3& end) {
  std::vector<Turn> turns{{0, walk[0].right}};
  std::array<Turn, 2> sides{turns[0], turns[0]};
  for (std::size_t index = 1; index <= walk.size(); ++index) {
    const std::array ends =
        index < walk.size() ? std::array{walk[index].right, walk[index].left} : std::array{end, end};
    for (const std::size_t side : {0, 1}) {
      const Vec3 apex = turns.back().at;
      const auto inward = [&](const Vec3& from) {
        return turn(flatten(from - apex), flatten(ends[side] - apex)) * (side == 0 ? 1 : -1);
      };
      // A side that is still at the apex limits nothing.
      const auto is_set = [&](const Vec3& point) { return plan_distance(point, apex) > 2 * seam_m; };
      if (is_set(ends[side]) && is_set(sides[side].at) && inward(sides[side].at) < 0) continue;
      if (is_set(ends[side]) && is_set(sides[1 - side].at) && inward(sides[1 - side].at) > 0) {
        turns.push_back(sides[1 - side]);
        sides.fill(turns.back());
        index = turns.back().portal;
        break;
      }
      sides[side] = {index, ends[side]};
    }
  }
  turns.push_back({walk.size(), end});
  return turns;
}

Vec3 crossing_of(const Passage& passage, const Vec3& from, const Vec3& to) {
  const Vec2 along = flatten(to - from);
  const double across = turn(along, flatten(passage.left - passage.right));
  const double share = std::abs(across) > 1e-12 ? turn(along, flatten(from - passage.right)) / across
                                                : share_nearest(passage.right, passage.left, from);
  return glm::mix(passage.right, passage.left, std::clamp(share, 0.0, 1.0));
}

class Layer {
 public:
  explicit Layer(Path& path) : points_(path.points) {}

  /// The points so far stay.
  void pin() { pinned_ = points_.size(); }

  /// From the last point, over one polygon.
  void walk(const Passage& on, const Vec3& to) {
    const Vec3 from = points_.back();
    if (on.tile->mesh.polys[on.poly].is_draped) {
      const double count = std::ceil(glm::length(flatten(to - from) * on.tile->ground->samples_per_m()));
      for (int sample = 1; sample < count; ++sample)
        add(on.tile->on_floor(on.poly, glm::mix(from, to, sample / count)));
    }
    add(to);
  }

 private:
  void add(const Vec3& point) {
    if (points_.size() > pinned_) {
      const Vec3& before = points_[points_.size() - 2];
      const Vec3 straight = glm::mix(before, point, share_nearest(before, point, points_.back()));
      if (glm::distance(straight, points_.back()) < epsilon_m) points_.pop_back();
    }
    if (points_.size() > pinned_ && glm::distance(point, points_.back()) < 2 * seam_m) points_.pop_back();
    points_.push_back(point);
  }

  std::vector<Vec3>& points_;
  std::size_t pinned_ = 1;
};

void add_walk(std::span<const Passage> walk, const Vec3& end, Layer& layer) {
  const std::vector<Turn> turns = turns_of(walk, end);
  std::size_t next = 1;
  for (std::size_t index = 1; index < walk.size(); ++index) {
    while (turns[next].portal < index) ++next;
    const Vec3 at =
        turns[next].portal == index ? turns[next].at : crossing_of(walk[index], turns[next - 1].at, turns[next].at);
    const Vec3 here = walk[index - 1].tile->on_floor(walk[index - 1].poly, at);
    const Vec3 there = walk[index].tile->on_floor(walk[index].poly, at);
    layer.walk(walk[index - 1], here.y > there.y ? here : there);
  }
  layer.walk(walk.back(), end);
}

}  // namespace

Path path_through(std::span<const Passage> corridor, const Vec3& end) {
  Path path{.points = {corridor[0].right}};
  Layer layer(path);
  for (auto first = corridor.begin(); first != corridor.end();) {
    const auto last = std::find_if(first + 1, corridor.end(), [](const Passage& one) { return one.link != nullptr; });
    add_walk({first, last}, last == corridor.end() ? end : last->link->from.at, layer);
    first = last;
    if (last == corridor.end()) break;
    const std::size_t start = path.points.size() - 1;
    path.points.insert(path.points.end(), last->link->arc.begin(), last->link->arc.end());
    path.points.push_back(last->right);
    path.links.push_back({last->link->kind, last->link->name, start, path.points.size() - 1});
    if (last->link->kind == LinkKind::teleporter) path.length_m -= glm::distance(path.points[start], last->right);
    layer.pin();
  }
  for (std::size_t index = 1; index < path.points.size(); ++index)
    path.length_m += glm::distance(path.points[index - 1], path.points[index]);
  return path;
}

}  // namespace underfoot
