#include "nav/scene.hpp"

#include <array>

#include "geometry/boundary.hpp"
#include "geometry/plan.hpp"
#include "geometry/triangle_surface.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

bool obstructs(NavRole role) { return role == NavRole::obstacle || role == NavRole::both; }

Box bounds_of_solid(const Solid& solid) {
  const auto* polytope = std::get_if<Polytope>(&solid.shape);
  return polytope != nullptr ? bounds_of(polytope->points) : bounds_of(triangles_of(solid));
}

Face transformed(Face face, const Transform& transform) {
  Polytope moved = transformed(Polytope{std::move(face.polygon), {face.plane}}, transform);
  return {moved.planes[0], std::move(moved.points)};
}

}  // namespace

std::optional<NavRole> nav_role_named(std::string_view text) {
  constexpr std::array<std::string_view, 4> names{"ignore", "obstacle", "walkable_top", "both"};
  std::string word = lower_case(text);
  std::erase_if(word, [](char letter) { return letter == ' ' || letter == '\t'; });
  for (std::size_t index = 0; index < names.size(); ++index) {
    const std::string number = std::to_string(index);
    if (word == names[index] || word == number || word == number + ".0") return static_cast<NavRole>(index);
  }
  return std::nullopt;
}

std::string_view name_of(LinkKind kind) {
  constexpr std::array<std::string_view, 8> names{"step",     "drop",       "jump",   "lift",
                                                  "jump_pad", "teleporter", "ladder", "custom"};
  return names[static_cast<std::size_t>(kind)];
}

bool steps_alike(const NavScene& scene, std::size_t agent, std::size_t other) {
  return std::ranges::all_of(scene.solids,
                             [&](const Solid& solid) { return solid.no_step.has(agent) == solid.no_step.has(other); });
}

void mark_as_barrier(NavScene& scene, const std::string& name) {
  if (name.empty()) return;
  for (Solid& solid : scene.solids) {
    solid.barrier = true;
    solid.name = name;
  }
}

void append(NavScene& scene, NavScene other, const Transform& transform) {
  for (Solid& solid : other.solids) {
    if (auto* polytope = std::get_if<Polytope>(&solid.shape)) {
      *polytope = transformed(std::move(*polytope), transform);
    } else {
      solid.shape = std::make_shared<const TriangleSurface>(transformed(triangles_of(solid), transform));
    }
    scene.solids.push_back(std::move(solid));
  }
  for (Polytope& room : other.rooms) scene.rooms.push_back(transformed(std::move(room), transform));
  for (Prop& prop : other.props) scene.props.push_back({transformed(std::move(prop.mesh), transform), prop.role});
  for (Gate& gate : other.gates) {
    for (Polytope& leaf : gate.leaves) leaf = transformed(std::move(leaf), transform);
    scene.gates.push_back(std::move(gate));
  }
  for (OffMeshLink& link : other.links) {
    link.from = bounds_of(link.from, transform);
    link.to = transform * link.to;
    link.velocity = transform.basis * link.velocity;
    scene.links.push_back(std::move(link));
  }
  for (Face& face : other.ground) scene.ground.push_back(transformed(std::move(face), transform));
  for (Face& face : other.waters) scene.waters.push_back(transformed(std::move(face), transform));
  for (Polytope& volume : other.kill_volumes) scene.kill_volumes.push_back(transformed(std::move(volume), transform));
  if (std::isfinite(other.kill_height_m))
    scene.kill_height_m = std::max(scene.kill_height_m, (transform * (upward * other.kill_height_m)).y);
  if (!other.indoors) scene.indoors.reset();
  if (!scene.indoors) return;
  for (const Vec3& point : *other.indoors) scene.indoors->push_back(transform * point);
}

NavScene transformed(NavScene scene, const Transform& transform) {
  NavScene moved{.indoors = std::vector<Vec3>(), .chasms = std::move(scene.chasms)};
  for (Rect& chasm : moved.chasms ? std::span(*moved.chasms) : std::span<Rect>())
    chasm = plan_of(bounds_of(bounds_of(level_polygon(chasm, 0)), transform));
  append(moved, std::move(scene), transform);
  return moved;
}

std::vector<Box> obstruction_bounds(const NavScene& scene) {
  std::vector<Box> bounds;
  for (const Solid& solid : scene.solids) {
    if (obstructs(solid.nav_role)) bounds.push_back(bounds_of_solid(solid));
  }
  for (const Prop& prop : scene.props) {
    if (obstructs(prop.role.value_or(NavRole::ignore))) bounds.push_back(bounds_of(prop.mesh));
  }
  std::erase_if(bounds, [](const Box& box) { return box.is_empty(); });
  return bounds;
}

}  // namespace underfoot
