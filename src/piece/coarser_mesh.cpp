// Collapsing edges deletes whatever is smaller than the error, which is every leaf of a tree. So leaves are thinned
// out, and those that are left are grown to cover as much (Cook, Halstead, Planck and Ryu, 2007).
#include "piece/coarser_mesh.hpp"

#include <meshoptimizer.h>

#include <map>

#include "base/groups.hpp"
#include "geometry/measure.hpp"
#include "geometry/simplify.hpp"
#include "underfoot/geometry/model.hpp"

namespace underfoot {
namespace {

using Indices = std::vector<std::uint32_t>;

/// Fewer loose parts than this are each seen, and none can stand in for another.
constexpr std::size_t fewest_leaves = 32;

/// Triangles that hang together.
struct Component {
  Indices indices;
  Box bounds;
};

std::vector<Component> components_of(const Mesh& mesh) {
  Indices welded(mesh.indices.size());
  meshopt_generateShadowIndexBuffer(welded.data(), mesh.indices.data(), welded.size(), mesh.positions.data(),
                                    mesh.positions.size(), sizeof(glm::vec3), sizeof(glm::vec3));
  Groups groups(mesh.positions.size());
  for (std::size_t corner = 0; corner < welded.size(); ++corner)
    groups.join(welded[corner], welded[corner - corner % 3]);
  std::map<std::uint32_t, std::size_t> component_of;
  std::vector<Component> components;
  for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
    const auto [known, is_new] = component_of.try_emplace(groups.of(welded[triangle * 3]), components.size());
    Component& component = is_new ? components.emplace_back() : components[known->second];
    for (std::size_t corner = 0; corner < 3; ++corner) {
      component.indices.push_back(mesh.indices[triangle * 3 + corner]);
      component.bounds.include(mesh.corner(triangle, corner));
    }
  }
  return components;
}

/// With as much of the error as leaves most of the surface: fronds and twigs are long, but thinner than the error.
Mesh simplify_keeping_area(const Mesh& mesh, std::size_t triangles, double error_m) {
  const double area = area_of(mesh);
  for (int halvings = 0; halvings < 6; ++halvings, error_m /= 2) {
    Mesh simple = simplify(mesh, triangles, error_m);
    if (area_of(simple) >= 0.75 * area) return simple;
  }
  return mesh;
}

/// Adds some of the leaves to `model`, spread evenly through the crown.
void add_thinned(const Mesh& mesh, std::span<const Component> leaves, std::size_t level, double error_m, Model& model) {
  std::vector<glm::vec3> centres;
  centres.reserve(leaves.size());
  for (const Component& leaf : leaves) centres.emplace_back(leaf.bounds.centre());
  Indices ranks(leaves.size());
  meshopt_spatialSortRemap(ranks.data(), &centres.front().x, centres.size(), sizeof(glm::vec3));
  std::vector<const Component*> in_order(leaves.size());
  for (std::size_t index = 0; index < leaves.size(); ++index) in_order[ranks[index]] = &leaves[index];
  double owed = 0.5;
  for (const Component* leaf : in_order) {
    const double radius = glm::length(leaf->bounds.size()) / 2;
    const double growth = std::min(1.0 * (1U << level), 1 + error_m / std::max(radius, 1e-9));
    owed += 1 / (growth * growth);
    if (owed < 1) continue;
    owed -= 1;
    const Mesh simple = simplify_keeping_area(with_indices(mesh, leaf->indices),
                                              std::max<std::size_t>(leaf->indices.size() / 3 >> level, 8), radius / 8);
    model.parts.push_back({transformed(simple, {Mat3(growth), leaf->bounds.centre() * (1 - growth)})});
  }
}

}  // namespace

Mesh coarser_mesh(const Mesh& mesh, std::size_t level, double size_m, bool has_leaves) {
  const double error_m = size_m * 0.015 * (1U << level);
  const auto simplified = [&](const Mesh& fine) {
    return simplify_keeping_area(fine, std::max<std::size_t>(fine.triangle_count() >> (2 * level), 12), error_m);
  };
  if (!has_leaves) return simplified(mesh);
  std::vector<Component> leaves;
  Indices rest;
  for (Component& component : components_of(mesh)) {
    if (glm::length(component.bounds.size()) < size_m / 4) {
      leaves.push_back(std::move(component));
    } else {
      rest.insert(rest.end(), component.indices.begin(), component.indices.end());
    }
  }
  if (leaves.size() < fewest_leaves) return simplified(mesh);
  Model made;
  if (!rest.empty()) made.parts.push_back({simplified(with_indices(mesh, rest))});
  add_thinned(mesh, leaves, level, error_m, made);
  if (made.parts.empty()) return mesh;
  return std::move(merge_parts(std::move(made)).parts.front().mesh);
}

}  // namespace underfoot
