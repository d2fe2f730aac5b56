#include "audit/deck.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "audit/crossing.hpp"
#include "geometry/boundary.hpp"
#include "geometry/bounds_tree.hpp"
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

/// The level faces of a deck at one height.
struct Top {
  std::vector<Polygon> faces;
  Box bounds;
  double area_m2 = 0;
  /// Of the faces that look down at that height, and so rest on these.
  double covered_m2 = 0;
};

Polygon corners_of(const Mesh& shape, std::size_t triangle) {
  return {shape.corner(triangle, 0), shape.corner(triangle, 1), shape.corner(triangle, 2)};
}

/// From the lowest up. A slanting hatch would stand in the way of its own opening, and has none.
std::vector<Top> tops_of(const Mesh& shape) {
  std::map<std::int64_t, Top> by_height;
  for (std::size_t triangle = 0; triangle < shape.triangle_count(); ++triangle) {
    const Vec3 area = shape.face_normal(triangle) / 2.0;
    if (std::abs(area.y) <= 0.85 * glm::length(area)) continue;
    Polygon corners = corners_of(shape, triangle);
    Top& top = by_height[floor_to_int(bounds_of(corners).max.y * 20 + 0.37)];
    (area.y > 0 ? top.area_m2 : top.covered_m2) += std::abs(area.y);
    if (area.y < 0) continue;
    top.bounds.include(bounds_of(corners));
    top.faces.push_back(std::move(corners));
  }
  std::vector<Top> tops;
  for (auto& [height, top] : by_height) {
    if (top.area_m2 > 1.01 * top.covered_m2) tops.push_back(std::move(top));
  }
  return tops;
}

/// Cuts floors back from walls, and notes which walls those were.
class Cutter {
 public:
  explicit Cutter(std::vector<DeckWall> walls) : walls_(std::move(walls)), stands_(walls_.size()) {
    std::vector<Box> boxes;
    boxes.reserve(walls_.size());
    for (const DeckWall& wall : walls_) boxes.push_back(widened(wall.box(), wall_margin_m));
    tree_ = BoxTree(boxes);
  }

  /// Adds what is left of the top to `left`. True if it is a room's floor, with walls and a free middle.
  bool cut(const Top& top, Mesh& left) {
    bool has_walls = false;
    bool has_middle = true;
    for (const Polygon& face : top.faces) {
      std::vector<Polygon> pieces{face};
      Box over = bounds_of(face);
      over.min.y = over.max.y + lowest_wall_m;
      over.max.y += storey_m;
      for (const std::uint32_t wall : tree_.touching(over)) {
        if (!cut_by(walls_[wall], pieces)) continue;
        has_walls = stands_[wall] = true;
        has_middle = has_middle && !surrounds(walls_[wall], top.bounds);
      }
      for (const Polygon& piece : pieces) append_polygon(left, piece);
    }
    return has_walls && has_middle;
  }

  [[nodiscard]] std::vector<DeckWall> standing() const {
    std::vector<DeckWall> walls;
    for (std::size_t wall = 0; wall < walls_.size(); ++wall) {
      if (stands_[wall]) walls.push_back(walls_[wall]);
    }
    return walls;
  }

 private:
  /// As a pillar's side does.
  static bool surrounds(const DeckWall& wall, const Box& floor) {
    return wall.distance_to(floor.centre()) < std::min(floor.size().x, floor.size().z) / 4 + seam_m;
  }

  static bool cut_by(const DeckWall& wall, std::vector<Polygon>& pieces) {
    const Vec3 along = glm::normalize(level(wall.high - wall.low));
    const auto side = [](const Vec3& out, const Vec3& at) { return Plane{out, glm::dot(out, at) + wall_margin_m}; };
    const std::array planes{side(right_of(along), wall.low), side(left_of(along), wall.low), side(along, wall.high),
                            side(-along, wall.low)};
    std::vector<Polygon> left;
    bool is_cut = false;
    for (Polygon& piece : pieces) {
      const bool is_met = !carve(piece, planes, left).empty();
      if (!is_met) left.push_back(std::move(piece));
      is_cut = is_cut || is_met;
    }
    pieces = std::move(left);
    return is_cut;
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
  // So near, it is on the deck of another stop.
  if (aboard && distance_to(*aboard) < wall_margin_m - 0.02 && low.y < aboard->y + storey_m &&
      high.y > aboard->y + lowest_wall_m)
    return true;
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
    if (plan_distance(wall.low, wall.high) > seam_m) walls.push_back(wall);
  }
  return walls;
}

std::optional<Deck> deck_of(const Mesh& shape, std::span<const DeckWall> doors) {
  const std::vector<Top> tops = tops_of(shape);
  if (tops.empty()) return std::nullopt;
  const double widest_m2 = std::ranges::max_element(tops, {}, &Top::area_m2)->area_m2;
  std::vector<DeckWall> walls = walls_of(shape);
  walls.insert(walls.end(), doors.begin(), doors.end());
  Cutter cutter(std::move(walls));
  Deck deck;
  std::optional<Box> cage;
  double last_y = -infinity;
  for (const Top& top : tops) {
    // A cage's roof at one stop would be level with its floor at another, and so let a body out through its walls.
    if (cage && cage->touches({top.bounds.centre(), top.bounds.centre()})) continue;
    // A prop's top hides all of it that is lower.
    if (top.bounds.min.y > last_y + storey_m) deck.storeys.emplace_back();
    last_y = top.bounds.max.y;
    const bool is_room = cutter.cut(top, deck.storeys.back());
    // A rail is not ridden on.
    if (top.area_m2 <= widest_m2 / 2) continue;
    deck.stood.include(top.bounds);
    if (is_room && !cage) cage = stretched(top.bounds, -(top.bounds.size().y + storey_m), infinity);
  }
  std::erase_if(deck.storeys, [](const Mesh& storey) { return storey.indices.empty(); });
  deck.walls = cutter.standing();
  return deck;
}

}  // namespace underfoot
