#include "nav/mesh_cutter.hpp"

#include <utility>

namespace underfoot {
namespace {

/// Where the line crosses the plane, if it clearly does.
std::optional<double> share_at(const Vec3& from, const Vec3& to, const Plane& plane) {
  const double start = plane.distance_to(from);
  const double end = plane.distance_to(to);
  if (std::min(start, end) >= -epsilon_m || std::max(start, end) <= epsilon_m) return std::nullopt;
  return start / (start - end);
}

/// Leaves a portal or an exit with what comes before `point`, and returns the rest.
template <typename Stretch>
Stretch part_at(Stretch& first, const Vec3& point) {
  Stretch second = first;
  first.to = second.from = point;
  first.turns[1] = second.turns[0] = false;
  return second;
}

bool is_in_front(const auto& stretch, const Plane& plane) {
  return plane.distance_to(stretch.from) + plane.distance_to(stretch.to) > 0;
}

}  // namespace

MeshCutter::MeshCutter(NavTile& tile) : tile_(&tile), polys_(tile.mesh.polys) {
  pieces_.reserve(polys_.size());
  for (const NavPolygon& poly : polys_) pieces_.push_back({plan_of(bounds_of(poly.polygon))});
  for (const Exit& exit : std::exchange(tile.exits, {})) pieces_[exit.poly].exits.push_back(exit);
}

MeshCutter::Halves MeshCutter::cut(std::uint32_t poly, const Plane& plane) {
  const Side side = side_of(polys_[poly].polygon, plane);
  if (side != Side::both) return side == Side::front ? Halves{no_poly, poly} : Halves{poly, no_poly};
  const auto front = static_cast<std::uint32_t>(polys_.size());
  NavPolygon& own = polys_[poly];
  polys_.push_back(
      {cut_off(own.polygon, plane), own.floor, {}, own.gates, own.no_step, own.is_draped, own.cost, own.platform});
  pieces_.push_back({.next = std::exchange(pieces_[poly].next, front)});
  if (!tile_->base_polys.empty()) tile_->base_polys.push_back(tile_->base_polys[poly]);
  for (const std::uint32_t half : {poly, front}) {
    pieces_[half].bounds = plan_of(bounds_of(polys_[half].polygon));
    if (!polys_[half].is_draped) continue;
    for (Vec3& corner : polys_[half].polygon) corner = tile_->on_floor(half, corner);
  }
  share_portals(poly, front, plane);
  share_exits(poly, front, plane);

  const Vec3 along = left_of(plane.normal);
  Range reach{infinity, -infinity};
  Portal seam{.beyond = front, .back = static_cast<std::uint32_t>(polys_[front].portals.size()), .turns = {}};
  for (const Vec3& corner : polys_[poly].polygon) {
    if (plane.distance_to(corner) < -epsilon_m) continue;
    const double distance = glm::dot(corner, along);
    if (distance < reach.low) seam.from = corner;
    if (distance > reach.high) seam.to = corner;
    reach = {std::min(reach.low, distance), std::max(reach.high, distance)};
  }
  seam.turns = {turns_at(seam.from, {poly, front}), turns_at(seam.to, {poly, front})};
  polys_[front].portals.push_back({seam.to, seam.from, 0, 0, {seam.turns[1], seam.turns[0]}});
  attach(poly, seam);
  return {poly, front};
}

bool MeshCutter::turns_at(const Vec3& end, std::array<std::uint32_t, 2> halves) const {
  return std::ranges::any_of(halves, [&](std::uint32_t half) {
    return std::ranges::none_of(polys_[half].portals, [&](const Portal& portal) {
      return !pieces_[portal.beyond].is_gone && polys_[portal.beyond].gates == polys_[half].gates &&
             ((!portal.turns[0] && plan_distance(portal.from, end) < 4 * seam_m) ||
              (!portal.turns[1] && plan_distance(portal.to, end) < 4 * seam_m));
    });
  });
}

void MeshCutter::share_portals(std::uint32_t poly, std::uint32_t front, const Plane& plane) {
  for (Portal portal : std::exchange(polys_[poly].portals, {})) {
    if (const std::optional<double> share = share_at(portal.from, portal.to, plane)) {
      Portal rest = part_at(portal, glm::mix(portal.from, portal.to, *share));
      // The portal that leads back runs the other way.
      std::vector<Portal>& beyond = polys_[portal.beyond].portals;
      Portal& back = beyond[portal.back];
      beyond.push_back(part_at(back, glm::mix(back.from, back.to, share_nearest(back.from, back.to, portal.to))));
      portal.back = static_cast<std::uint32_t>(beyond.size() - 1);
      attach(is_in_front(rest, plane) ? front : poly, rest);
    }
    attach(is_in_front(portal, plane) ? front : poly, portal);
  }
}

void MeshCutter::share_exits(std::uint32_t poly, std::uint32_t front, const Plane& plane) {
  const auto add = [&](const Exit& exit) { pieces_[is_in_front(exit, plane) ? front : poly].exits.push_back(exit); };
  for (Exit exit : std::exchange(pieces_[poly].exits, {})) {
    if (const std::optional<double> share = share_at(exit.from, exit.to, plane)) {
      Exit rest = part_at(exit, glm::mix(exit.from, exit.to, *share));
      exit.beyond_m.high = rest.beyond_m.low = exit.beyond_m.at(*share);
      add(rest);
    }
    add(exit);
  }
}

void MeshCutter::attach(std::uint32_t poly, const Portal& portal) {
  Portal& back = polys_[portal.beyond].portals[portal.back];
  back.beyond = poly;
  back.back = static_cast<std::uint32_t>(polys_[poly].portals.size());
  polys_[poly].portals.push_back(portal);
}

void MeshCutter::cut_along_grid(std::uint32_t poly, const Vec2& origin, const Vec2& size) {
  const Rect inner = pieces_[poly].bounds.grown(-2 * epsilon_m);
  const Vec2 first = glm::floor((inner.min - origin) / size);
  const Vec2 lines = glm::floor((inner.max - origin) / size) - first;
  const int axis = lines.x >= lines.y ? 0 : 1;
  if (!(lines[axis] > 0)) return;
  const double offset = origin[axis] + size[axis] * (first[axis] + std::ceil(lines[axis] / 2));
  const Halves halves = cut(poly, {axis == 0 ? Vec3(1, 0, 0) : Vec3(0, 0, 1), offset});
  if (halves.behind == no_poly || halves.in_front == no_poly) return;
  cut_along_grid(halves.behind, origin, size);
  cut_along_grid(halves.in_front, origin, size);
}

std::uint32_t MeshCutter::cut_out(std::uint32_t poly, const Prism& prism) {
  inside_ = polys_[poly].polygon;
  for (const Plane& plane : prism.sides) {
    clip(inside_, plane);
    if (inside_.empty()) return no_poly;
  }
  if (!prism.floors_m.contains(tile_->on_floor(poly, middle_of(inside_)).y)) return no_poly;
  for (const Plane& plane : prism.sides) {
    // A plane that does not border the inside would only make more pieces.
    const auto is_on = [&](const Vec3& corner) { return plane.distance_to(corner) > -2 * epsilon_m; };
    if (poly != no_poly && std::ranges::count_if(inside_, is_on) > 1) poly = cut(poly, plane).behind;
  }
  return poly;
}

void MeshCutter::apply(const Prism& prism) {
  const auto count = static_cast<std::uint32_t>(polys_.size());
  for (std::uint32_t poly = 0; poly < count; ++poly) {
    if (pieces_[poly].is_gone || !pieces_[poly].bounds.touches(prism.bounds)) continue;
    const std::uint32_t inside = cut_out(poly, prism);
    if (inside == no_poly) continue;
    pieces_[inside].is_gone = prism.is_obstacle();
    polys_[inside].cost = static_cast<float>(prism.cost);
  }
  if (prism.is_obstacle()) mark_turns_round(prism);
}

void MeshCutter::mark_turns_round(const Prism& obstacle) {
  const auto mark = [&](auto& stretch) {
    stretch.turns[0] = stretch.turns[0] || obstacle.is_over(stretch.from, 4 * seam_m);
    stretch.turns[1] = stretch.turns[1] || obstacle.is_over(stretch.to, 4 * seam_m);
  };
  for (std::uint32_t poly = 0; poly < polys_.size(); ++poly) {
    if (!pieces_[poly].bounds.touches(obstacle.bounds)) continue;
    std::ranges::for_each(polys_[poly].portals, mark);
    std::ranges::for_each(pieces_[poly].exits, mark);
  }
}

void MeshCutter::move_to_piece(NavPoint& point) const {
  if (point.poly == no_poly || pieces_[point.poly].next == no_poly) return;
  double least = infinity;
  for (std::uint32_t piece = point.poly; piece != no_poly; piece = pieces_[piece].next) {
    const double gap = plan_distance(nearest_in_plan(polys_[piece].polygon, polys_[piece].floor, point.at), point.at) +
                       (pieces_[piece].is_gone ? seam_m : 0);
    if (gap < least) point.poly = piece;
    least = std::min(least, gap);
  }
}

void MeshCutter::finish() {
  std::vector<std::uint32_t> numbers(polys_.size(), no_poly);
  std::uint32_t count = 0;
  for (std::uint32_t poly = 0; poly < polys_.size(); ++poly) {
    if (pieces_[poly].is_gone) continue;
    numbers[poly] = count++;
    for (const Portal& portal : std::exchange(polys_[poly].portals, {})) {
      if (!pieces_[portal.beyond].is_gone) attach(poly, portal);
    }
    for (const Exit& exit : pieces_[poly].exits) tile_->exits.emplace_back(exit).poly = numbers[poly];
  }
  for (Link& link : tile_->mesh.links) {
    move_to_piece(link.from);
    move_to_piece(link.to);
  }
  std::erase_if(tile_->mesh.links, [&](const Link& link) {
    return pieces_[link.from.poly].is_gone || (link.to.poly != no_poly && pieces_[link.to.poly].is_gone);
  });
  for (Link& link : tile_->mesh.links) {
    link.from.poly = numbers[link.from.poly];
    if (link.to.poly != no_poly) link.to.poly = numbers[link.to.poly];
  }
  for (std::uint32_t poly = 0; poly < numbers.size(); ++poly) {
    if (numbers[poly] == no_poly) continue;
    for (Portal& portal : polys_[poly].portals) portal.beyond = numbers[portal.beyond];
    if (numbers[poly] == poly) continue;
    polys_[numbers[poly]] = std::move(polys_[poly]);
    if (!tile_->base_polys.empty()) tile_->base_polys[numbers[poly]] = tile_->base_polys[poly];
  }
  polys_.resize(count);
  if (!tile_->base_polys.empty()) tile_->base_polys.resize(count);
  tile_->finish();
}

}  // namespace underfoot
