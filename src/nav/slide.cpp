// Of the polygons that a short move can come to, it takes the point nearest to where the move would end.
#include "nav/slide.hpp"

#include "geometry/plan.hpp"

namespace underfoot {
namespace {

/// A longer stride could go round the end of a thin wall.
constexpr double longest_stride_m = 0.2;
constexpr double most_strides = 512;

bool is_over(const Polygon& polygon, const Vec2& point) {
  Vec2 from = flatten(polygon.back());
  for (const Vec3& corner : polygon) {
    if (turn(flatten(corner) - from, point - from) < 0) return false;
    from = flatten(corner);
  }
  return true;
}

class Stride {
 public:
  Stride(const TiledNavMesh& mesh, const ShutGates& shut, const NavPlace& start, const Vec3& end)
      : mesh_(mesh),
        shut_(shut),
        end_(end),
        middle_((start.spot.at + end) / 2.0),
        reach_m_(plan_distance(start.spot.at, end) / 2 + 2 * seam_m) {
    near_[0] = {start.tile, start.spot.poly};
  }

  NavPlace nearest() {
    NavPlace best;
    double least = infinity;
    for (std::size_t index = 0; index < count_ && least > 0; ++index) {
      const auto [tile, poly] = near_[index];
      const NavPolygon& own = tile->mesh.polys[poly];
      const Vec3 at = nearest_in_plan(own.polygon, own.floor, end_);
      if (const double squared = length_squared(flatten(at - end_)); squared < least) {
        least = squared;
        best = {tile, {poly, at}};
      }
      if (least > 0) add_neighbours(*tile, poly);
    }
    best.spot.at = best.tile->on_floor(best.spot.poly, best.spot.at);
    return best;
  }

 private:
  [[nodiscard]] bool reaches(const Vec3& from, const Vec3& to) const {
    return length_squared(flatten(glm::mix(from, to, share_nearest(from, to, middle_)) - middle_)) <=
           reach_m_ * reach_m_;
  }

  void add(const NavTile* tile, std::uint32_t poly) {
    const std::pair one{tile, poly};
    if (count_ == near_.size() || std::find(near_.begin(), near_.begin() + count_, one) != near_.begin() + count_)
      return;
    if (shut_.empty() || !tile->is_barred(tile->mesh.polys[poly].gates, shut_)) near_[count_++] = one;
  }

  void add_neighbours(const NavTile& tile, std::uint32_t poly) {
    for (const Portal& portal : tile.mesh.polys[poly].portals) {
      if (reaches(portal.from, portal.to)) add(&tile, portal.beyond);
    }
    for (const Exit& exit : std::ranges::equal_range(tile.exits, poly, {}, &Exit::poly)) {
      if (!reaches(exit.from, exit.to)) continue;
      const NavTile* next = mesh_.tile_at({tile.cell.column + exit.toward.column, tile.cell.row + exit.toward.row});
      if (next == nullptr) continue;
      for (const Exit& other : next->exits) {
        if (other.toward.column != -exit.toward.column || other.toward.row != -exit.toward.row) continue;
        const std::optional<Range> shares = exit.through(other);
        if (shares && reaches(glm::mix(exit.from, exit.to, shares->low), glm::mix(exit.from, exit.to, shares->high)))
          add(next, other.poly);
      }
    }
  }

  const TiledNavMesh& mesh_;
  const ShutGates& shut_;
  Vec3 end_;
  /// The circle between the two ends holds every point that is nearer to the end than the start is, along a wall.
  Vec3 middle_;
  double reach_m_;
  std::array<std::pair<const NavTile*, std::uint32_t>, 32> near_;
  std::size_t count_ = 1;
};

}  // namespace

Vec2 slide(const TiledNavMesh& mesh, const ShutGates& shut, NavPlace& place, const Vec2& motion) {
  const Vec3 whole(motion.x, 0, motion.y);
  if (is_over(place.polygon().polygon, flatten(place.spot.at + whole))) {
    place.spot.at = place.tile->on_floor(place.spot.poly, place.spot.at + whole);
    return Vec2(0);
  }
  const double count = std::min(std::ceil(glm::length(motion) / longest_stride_m), most_strides);
  const Vec3 stride = whole * std::min(1 / count, longest_stride_m / glm::length(motion));
  Vec2 wall(0);
  for (int index = 0; index < count; ++index) {
    const Vec3 end = place.spot.at + stride;
    place = Stride(mesh, shut, place, end).nearest();
    const Vec2 back = flatten(place.spot.at - end);
    if (length_squared(back) > 1e-12) wall = glm::normalize(back);
  }
  return wall;
}

}  // namespace underfoot
