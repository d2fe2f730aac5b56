#include "audit/deck.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "audit/crossing.hpp"
#include "audit/tree_of.hpp"
#include "base/groups.hpp"
#include "base/hash.hpp"
#include "geometry/boundary.hpp"
#include "geometry/plan.hpp"

namespace underfoot {
namespace {

/// There is room to stand between two tops that are so far apart.
constexpr double storey_m = 1.5;
/// What is lower is stepped over.
constexpr double lowest_wall_m = 0.6;
/// A deck ends this far short of its walls. So it joins no ground through one, and each way past one is a link.
constexpr double wall_margin_m = 0.3;
constexpr double stride_m = 0.05;
/// Of the largest room on a deck.
constexpr double least_room_share = 0.1;

/// The level faces of a shape at one height.
struct Level {
  /// Those that look up.
  std::vector<Polygon> faces;
  Box bounds;
  double area_m2 = 0;
  /// Of those that look down, and so rest on the others or are a ceiling.
  double covered_m2 = 0;
  double y = 0;

  [[nodiscard]] bool is_top() const { return area_m2 > 1.01 * covered_m2; }
};

Polygon corners_of(const Mesh& shape, std::size_t triangle) {
  return {shape.corner(triangle, 0), shape.corner(triangle, 1), shape.corner(triangle, 2)};
}

/// From the lowest up. A slanting hatch would stand in the way of its own opening, and has none.
std::vector<Level> levels_of(const Mesh& shape) {
  std::map<std::int64_t, Level> by_height;
  for (const double facing : {1, -1}) {
    for (std::size_t triangle = 0; triangle < shape.triangle_count(); ++triangle) {
      const Vec3 area = shape.face_normal(triangle) * (facing / 2);
      if (area.y <= 0.85 * glm::length(area)) continue;
      Polygon corners = corners_of(shape, triangle);
      const Box bounds = bounds_of(corners);
      const std::int64_t height = 2 * floor_to_int(bounds.max.y * 20 + 0.37);
      // The underside of a thin plate is as good as level with its top, and does not cover that.
      const bool is_underside = facing < 0 && bounds.max.y < by_height[height].bounds.min.y - seam_m;
      Level& own = by_height[is_underside ? height - 1 : height];
      own.y = bounds.max.y;
      (facing > 0 ? own.area_m2 : own.covered_m2) += area.y;
      if (facing < 0) continue;
      own.bounds.include(bounds);
      own.faces.push_back(std::move(corners));
    }
  }
  std::vector<Level> levels;
  levels.reserve(by_height.size());
  for (auto& [height, own] : by_height) levels.push_back(std::move(own));
  return levels;
}

double distance_between(const Polygon& floor, const Vec3& foot) {
  const Vec3 normal = glm::normalize(area_vector(floor));
  return glm::distance(nearest_in_plan(floor, {normal, glm::dot(normal, floor[0])}, foot), foot);
}

/// Whether the pieces of a floor fall into two parts that count. A hut on a wide deck does not, nor a gap between
/// planks.
bool has_two_rooms(const std::vector<Polygon>& floors) {
  const BoxTree tree = tree_of(floors, [](const Polygon& floor) { return bounds_of(floor).grown(wall_margin_m); });
  Groups rooms(floors.size());
  for (std::uint32_t floor = 0; floor < floors.size(); ++floor) {
    for (const Vec3& corner : floors[floor]) {
      tree.for_each_touching({corner, corner}, [&](std::uint32_t other) {
        if (rooms.of(floor) != rooms.of(other) && distance_between(floors[other], corner) < wall_margin_m)
          rooms.join(floor, other);
      });
    }
  }
  std::vector<double> areas_m2(floors.size() + 2);
  for (std::uint32_t floor = 0; floor < floors.size(); ++floor)
    areas_m2[rooms.of(floor)] += area_vector(floors[floor]).y;
  std::ranges::sort(areas_m2, std::greater());
  return areas_m2[1] > least_room_share * areas_m2[0];
}

/// Cuts floors back from walls, and notes which walls those were.
class Cutter {
 public:
  explicit Cutter(std::vector<DeckWall> walls)
      : walls_(std::move(walls)), stands_(walls_.size()), tree_(tree_of(walls_, box_round)) {}

  /// Adds what is left of the top to `left`. Gives the distance from its middle to the nearest wall on it.
  double cut(const Level& top, std::vector<Polygon>& left) {
    double nearest_m = infinity;
    for (const Polygon& face : top.faces) {
      Box over = bounds_of(face);
      over.min.y = over.max.y + lowest_wall_m;
      over.max.y += storey_m;
      std::vector<std::uint32_t> walls = tree_.touching(over);
      std::erase_if(walls, [&](std::uint32_t wall) {
        std::vector<Polygon> outside;
        return carve(face, margin_of(walls_[wall]), outside).empty();
      });
      for (const std::uint32_t wall : walls) {
        stands_[wall] = true;
        nearest_m = std::min(nearest_m, walls_[wall].distance_to(top.bounds.centre()));
      }
      cut(face, std::move(walls), left);
    }
    return nearest_m;
  }

  [[nodiscard]] std::vector<DeckWall> standing() const {
    std::vector<DeckWall> walls;
    for (std::size_t wall = 0; wall < walls_.size(); ++wall) {
      if (stands_[wall]) walls.push_back(walls_[wall]);
    }
    return walls;
  }

 private:
  static Box box_round(const DeckWall& wall) { return widened(wall.box(), 2 * wall_margin_m); }

  static std::array<Plane, 4> margin_of(const DeckWall& wall) {
    const Vec3 along = glm::normalize(level(wall.high - wall.low));
    const auto side = [](const Vec3& out, const Vec3& at) { return Plane{out, glm::dot(out, at) + wall_margin_m}; };
    return {side(right_of(along), wall.low), side(left_of(along), wall.low), side(along, wall.high),
            side(-along, wall.low)};
  }

  /// Each piece goes on with only the walls that are near it.
  void cut(const Polygon& face, std::vector<std::uint32_t> all, std::vector<Polygon>& left) const {
    std::vector<std::pair<Polygon, std::vector<std::uint32_t>>> open{{face, std::move(all)}};
    while (!open.empty()) {
      auto [piece, walls] = std::move(open.back());
      open.pop_back();
      std::vector<Polygon> outside;
      bool is_cut = false;
      while (!is_cut && !walls.empty()) {
        std::swap(walls[hash(walls.size(), open.size()) % walls.size()], walls.back());
        is_cut = !carve(piece, margin_of(walls_[walls.back()]), outside).empty();
        walls.pop_back();
      }
      if (!is_cut) left.push_back(std::move(piece));
      for (Polygon& part : outside) {
        const Rect plan = plan_of(bounds_of(part));
        std::ranges::copy_if(walls, std::back_inserter(open.emplace_back(std::move(part), 0).second),
                             [&](std::uint32_t wall) { return plan.touches(plan_of(box_round(walls_[wall]))); });
      }
    }
  }

  std::vector<DeckWall> walls_;
  std::vector<bool> stands_;
  BoxTree tree_;
};

}  // namespace

double DeckWall::distance_to(const Vec3& point) const {
  return plan_distance(glm::mix(low, high, share_nearest(low, high, point)), point);
}

bool DeckWall::stops(const AgentProfile& agent, std::span<const Vec3> way, const std::optional<Vec3>& aboard) const {
  const double radius_m = std::max(std::min(agent.radius_m, aboard ? distance_to(*aboard) : infinity) - 0.02, stride_m);
  const Box feet = stretched(widened(box(), radius_m), agent.height_m - 0.01, -0.1);
  for (std::size_t end = 1; end < way.size(); ++end) {
    const Range shares = shares_in(feet, way[end - 1], way[end]);
    const double length_m = (shares.high - shares.low) * plan_distance(way[end - 1], way[end]);
    const int count = shares.low > shares.high ? 0 : 1 + static_cast<int>(std::min(length_m / stride_m, 1e4));
    for (int stride = 0; stride < count; ++stride) {
      if (distance_to(glm::mix(way[end - 1], way[end], shares.at((stride + 0.5) / count))) < radius_m) return true;
    }
  }
  return false;
}

bool DeckFloor::bears(const Vec3& foot) const { return distance_between(polygon, foot) < 0.02; }

std::vector<DeckWall> walls_of(const Mesh& shape, std::optional<Signal> opened_by) {
  std::vector<DeckWall> walls;
  for (std::size_t triangle = 0; triangle < shape.triangle_count(); ++triangle) {
    const Vec3 normal = shape.face_normal(triangle);
    if (!(std::abs(normal.y) < 0.5 * glm::length(normal))) continue;
    const Polygon corners = corners_of(shape, triangle);
    DeckWall wall{.opened_by = opened_by};
    for_each_edge(corners, [&](const Vec3& from, const Vec3& to) {
      if (plan_distance(from, to) > plan_distance(wall.low, wall.high)) wall = {from, to, opened_by};
    });
    wall.low.y = bounds_of(corners).min.y;
    wall.high.y = bounds_of(corners).max.y;
    // Both triangles of a quad give the same one.
    const bool is_known = !walls.empty() && walls.back().box().min == wall.box().min &&
                          walls.back().box().max == wall.box().max && walls.back().distance_to(wall.low) < seam_m;
    if (!is_known && plan_distance(wall.low, wall.high) > seam_m) walls.push_back(wall);
  }
  return walls;
}

std::optional<Deck> deck_of(const Mesh& shape, std::span<const DeckWall> doors) {
  const std::vector<Level> levels = levels_of(shape);
  double widest_m2 = 0;
  for (const Level& own : levels) widest_m2 = std::max(widest_m2, own.is_top() ? own.area_m2 : 0);
  if (widest_m2 == 0) return std::nullopt;
  std::vector<DeckWall> walls = walls_of(shape);
  walls.insert(walls.end(), doors.begin(), doors.end());
  Cutter cutter(std::move(walls));
  Deck deck;
  const Level* room = nullptr;
  bool has_roof = false;
  double last_y = -infinity;
  for (const Level& own : levels) {
    has_roof =
        has_roof || (room != nullptr && own.y > room->y + storey_m && own.covered_m2 - own.area_m2 > room->area_m2 / 2);
    // A cage's roof at one stop would be level with its floor at another, and so let a body out through its walls.
    if (!own.is_top() || (has_roof && plan_of(room->bounds).contains(flatten(own.bounds.centre())))) continue;
    // A prop's top hides all of it that is lower.
    if (own.bounds.min.y > last_y + storey_m) deck.storeys.emplace_back();
    last_y = own.bounds.max.y;
    std::vector<Polygon> floors;
    const double wall_m = cutter.cut(own, floors);
    std::ranges::copy(floors, std::back_inserter(deck.storeys.back()));
    // A rail is not ridden on.
    if (own.area_m2 <= widest_m2 / 2) continue;
    deck.stood.include(own.bounds);
    if (wall_m == infinity) continue;
    deck.is_parted = deck.is_parted || has_two_rooms(floors);
    // A wall in its middle is a pillar's, unless that parts it.
    const double middle_m = std::min(own.bounds.size().x, own.bounds.size().z) / 4 + seam_m;
    if (room == nullptr && (wall_m > middle_m || deck.is_parted)) room = &own;
  }
  std::erase_if(deck.storeys, [](const std::vector<Polygon>& storey) { return storey.empty(); });
  deck.walls = cutter.standing();
  return deck;
}

}  // namespace underfoot
