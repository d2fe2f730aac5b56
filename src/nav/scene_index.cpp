#include "nav/scene_index.hpp"

#include "geometry/plan.hpp"
#include "geometry/triangle_surface.hpp"
#include "underfoot/geometry/heightfield.hpp"

namespace underfoot {
namespace {

Rect plan_of(const Polytope& polytope) { return underfoot::plan_of(bounds_of(polytope.points)); }
Rect plan_of(const std::shared_ptr<const Surface>& surface) { return surface->bounds(); }

void add_part(const Solid& solid, const Rect& region, std::vector<Solid>& solids) {
  Solid& part = solids.emplace_back(solid);
  const auto* surface = std::get_if<std::shared_ptr<const TriangleSurface>>(&solid.shape);
  if (surface == nullptr) return;
  Mesh near = (*surface)->triangles_touching(region);
  if (near.triangle_count() < (*surface)->mesh().triangle_count())
    part.shape = std::make_shared<const TriangleSurface>(std::move(near));
}

}  // namespace

std::vector<Rect> plans_of(const NavScene& scene) {
  std::vector<Rect> plans;
  plans.reserve(scene.solids.size());
  for (const Solid& solid : scene.solids)
    plans.push_back(std::visit([](const auto& shape) { return plan_of(shape); }, solid.shape));
  for (const Prop& prop : scene.props) plans.push_back(plan_of(bounds_of(prop.mesh)));
  for (const Gate& gate : scene.gates) {
    Rect& plan = plans.emplace_back();
    for (const Polytope& leaf : gate.leaves) plan.include(plan_of(leaf));
  }
  for (const Face& water : scene.waters) plans.push_back(plan_of(bounds_of(water.polygon)));
  return plans;
}

SceneIndex::SceneIndex(NavScene scene) : scene_(std::move(scene)) {
  // The tree cannot place what has no extent.
  std::erase_if(scene_.solids, [](const Solid& solid) {
    return std::visit([](const auto& shape) { return plan_of(shape); }, solid.shape).min.x == infinity;
  });
  std::erase_if(scene_.props, [](const Prop& prop) { return prop.mesh.indices.empty(); });
  std::erase_if(scene_.gates, [](const Gate& gate) {
    return std::ranges::all_of(gate.leaves, [](const Polytope& leaf) { return leaf.points.empty(); });
  });
  tree_ = RectTree(plans_of(scene_));
  std::erase_if(scene_.kill_volumes, [](const Polytope& volume) { return volume.points.empty(); });
  std::vector<Rect> plans;
  plans.reserve(scene_.kill_volumes.size());
  for (const Polytope& volume : scene_.kill_volumes) plans.push_back(plan_of(volume));
  kill_tree_ = RectTree(plans);
}

void SceneIndex::add_to(NavScene& scene, const Rect& region) const {
  const std::size_t first_gate = scene_.solids.size() + scene_.props.size();
  const std::size_t first_water = first_gate + scene_.gates.size();
  for (const std::uint32_t item : tree_.touching(region)) {
    if (item < scene_.solids.size()) {
      add_part(scene_.solids[item], region, scene.solids);
    } else if (item < first_gate) {
      scene.props.push_back(scene_.props[item - scene_.solids.size()]);
    } else if (item < first_water) {
      scene.gates.push_back(scene_.gates[item - first_gate]);
    } else {
      scene.waters.push_back(scene_.waters[item - first_water]);
    }
  }
  for (const std::uint32_t volume : kill_tree_.touching(region))
    scene.kill_volumes.push_back(scene_.kill_volumes[volume]);
  for (const OffMeshLink& link : scene_.links) {
    const bool comes_back = link.two_way && region.contains(flatten(link.to));
    if (comes_back || region.touches(plan_of(link.from))) scene.links.push_back(link);
  }
}

}  // namespace underfoot
