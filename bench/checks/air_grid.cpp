#include "air_grid.hpp"

#include <algorithm>

#include "geometry/boundary.hpp"

namespace underfoot::bench {
namespace {

/// A player is a box 1 m wide, so wherever it goes it holds the middle of a cell, with this much room round that.
constexpr double cell_m = 0.5;
constexpr double room_m = 0.25;

}  // namespace

template <typename Visit>
void AirGrid::for_each_cell_in(const Box& box, const Visit& visit) const {
  const glm::ivec3 first = glm::max(glm::ivec3(glm::ceil((box.min - bounds_.min) / cell_m)), 1);
  const glm::ivec3 last = glm::min(glm::ivec3(glm::floor((box.max - bounds_.min) / cell_m)), counts_ - 2);
  for (int z = first.z; z <= last.z; ++z) {
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x)
        visit((static_cast<std::size_t>(z) * counts_.y + y) * counts_.x + x, bounds_.min + Vec3(x, y, z) * cell_m);
    }
  }
}

AirGrid::AirGrid(const NavScene& scene, const Vec3& start) : start_(start) {
  for (const Box& box : obstruction_bounds(scene)) bounds_.include(box);
  bounds_ = bounds_.grown(1.23);
  counts_ = glm::ivec3(bounds_.size() / cell_m) + 1;
  // The cells at its sides stay blocked, so a flood never leaves it.
  is_blocked_.assign(static_cast<std::size_t>(counts_.x) * counts_.y * counts_.z, true);
  for_each_cell_in(bounds_, [&](std::size_t cell, const Vec3& /*at*/) { is_blocked_[cell] = false; });
  for (const Solid& solid : scene.solids) {
    if (const auto* polytope = std::get_if<Polytope>(&solid.shape)) block(*polytope);
  }
  std::ranges::copy_if(scene.links, std::back_inserter(teleporters_),
                       [](const OffMeshLink& link) { return link.kind == LinkKind::teleporter; });
}

void AirGrid::block(const Polytope& solid) {
  const std::vector<Face> faces = faces_of(solid);
  for_each_cell_in(bounds_of(solid.points).grown(room_m), [&](std::size_t cell, const Vec3& at) {
    if (std::ranges::all_of(faces, [&](const Face& face) {
          const Vec3 slant = glm::abs(face.plane.normal);
          return face.plane.distance_to(at) <= room_m * (slant.x + slant.y + slant.z);
        }))
      is_blocked_[cell] = true;
  });
}

bool AirGrid::is_blocked(const Vec3& point) const {
  bool is_met = false;
  for_each_cell_in(Box{point, point}.grown(cell_m / 2),
                   [&](std::size_t cell, const Vec3& /*at*/) { is_met = is_met || is_blocked_[cell]; });
  return is_met;
}

std::vector<bool> AirGrid::reaches(std::span<const Box> boxes) const {
  std::vector<bool> is_reached(is_blocked_.size());
  const auto flood = [&](const Vec3& from) {
    std::vector<std::size_t> open;
    for_each_cell_in(Box{from + Vec3(0, 0.5, 0), from + Vec3(0, 1, 0)}.grown(cell_m / 2),
                     [&](std::size_t cell, const Vec3& /*at*/) { open.push_back(cell); });
    while (!open.empty()) {
      const std::size_t cell = open.back();
      open.pop_back();
      if (is_reached[cell] || is_blocked_[cell]) continue;
      is_reached[cell] = true;
      for (const int stride : {1, counts_.x, counts_.x * counts_.y})
        open.insert(open.end(), {cell - stride, cell + stride});
    }
  };
  const auto touches = [&](const Box& box) {
    bool is_met = false;
    for_each_cell_in(box.grown(0.75),
                     [&](std::size_t cell, const Vec3& /*at*/) { is_met = is_met || is_reached[cell]; });
    return is_met;
  };
  flood(start_);
  for (std::size_t round = 0; round < teleporters_.size(); ++round) {
    for (const OffMeshLink& link : teleporters_) {
      if (touches(link.from)) flood(link.to);
    }
  }
  std::vector<bool> reached;
  std::ranges::transform(boxes, std::back_inserter(reached), touches);
  return reached;
}

}  // namespace underfoot::bench
