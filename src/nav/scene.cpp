#include "underfoot/nav/scene.hpp"

#include <array>

#include "underfoot/base/names.hpp"
#include "underfoot/geometry/heightfield.hpp"
#include "underfoot/geometry/polygon.hpp"
#include "underfoot/geometry/triangle_surface.hpp"

namespace underfoot {
namespace {

bool obstructs(NavRole role) { return role == NavRole::obstacle || role == NavRole::both; }

struct BoundsOf {
  Box operator()(const Polytope& polytope) const { return bounds_of(polytope.points); }
  Box operator()(const std::shared_ptr<const TriangleSurface>& surface) const { return bounds_of(surface->mesh()); }
  Box operator()(const std::shared_ptr<const Heightfield>& field) const {
    Box bounds;
    for (int row = 0; row < field->heights_m().rows; ++row) {
      for (int column = 0; column < field->heights_m().columns; ++column) {
        if (!std::isnan(field->heights_m().at(column, row))) bounds.include(field->sample(column, row));
      }
    }
    return bounds;
  }
};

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
  constexpr std::array<std::string_view, 8> names{"step", "drop", "jump", "lift", "jump_pad", "teleporter", "ladder", "custom"};
  return names[static_cast<std::size_t>(kind)];
}

std::vector<Box> obstruction_bounds(const NavScene& scene) {
  std::vector<Box> bounds;
  for (const Solid& solid : scene.solids) {
    if (obstructs(solid.nav_role)) bounds.push_back(std::visit(BoundsOf(), solid.shape));
  }
  for (const Prop& prop : scene.props) {
    if (obstructs(prop.role.value_or(NavRole::ignore))) bounds.push_back(bounds_of(prop.mesh));
  }
  std::erase_if(bounds, [](const Box& box) { return box.is_empty(); });
  return bounds;
}

}  // namespace underfoot
