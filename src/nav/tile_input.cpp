#include "base/fingerprint.hpp"
#include "geometry/plan.hpp"
#include "geometry/triangle_surface.hpp"
#include "nav/ground_costs.hpp"
#include "nav/link_extent.hpp"
#include "nav/tile_builder.hpp"
#include "underfoot/geometry/heightfield.hpp"

namespace underfoot {
namespace {

void add(Fingerprint& print, std::span<const Vec3> points) {
  print.add(static_cast<double>(points.size()));
  for (const Vec3& point : points) print.add(point.x, point.y, point.z);
}
void add(Fingerprint& print, const Polytope& polytope) { add(print, polytope.points); }
void add(Fingerprint& print, const std::shared_ptr<const Surface>& surface) {
  print.add(std::to_string(surface->fingerprint()));
}

void add(Fingerprint& print, const Heightfield& field, const Rect& region) {
  const Vec2 origin = field.bounds().min;
  const Rect near{(region.min - origin) * field.samples_per_m(), (region.max - origin) * field.samples_per_m()};
  const CellBlock samples = CellBlock::covering(near.grown(2), 1).clipped({{}, field.samples().x, field.samples().y});
  print.add(origin.x, origin.y, field.samples_per_m().x, field.samples_per_m().y);
  for (std::size_t index = 0; index < samples.count(); ++index)
    print.add(field.height(static_cast<int>(samples[index].column), static_cast<int>(samples[index].row)));
}

}  // namespace

Rect extent_of(const OffMeshLink& link) {
  Rect extent = plan_of(link.from);
  if (link.kind == LinkKind::jump_pad) {
    // It may come down lower than it started, and steer.
    const double seconds = 2 * std::max(link.velocity.y, 0.0) / std::max(link.gravity, 0.1) + 2;
    const Vec2 flight = glm::clamp(flatten(link.velocity) * seconds, -200.0, 200.0);
    extent.include(Rect{extent.min + flight, extent.max + flight});
  } else if (link.kind != LinkKind::teleporter) {
    extent.include(flatten(link.to));
  }
  return extent.grown(4);
}

TileInput TileInput::of(const TiledLevel& level, const Cell& cell, std::vector<AgentProfile> agents) {
  TileInput input{level.grid.bounds(cell)};
  input.cell = cell;
  double link_m = 0;
  double wall_m = 0;
  double entrance_m = 0;
  for (const AgentProfile& agent : agents) {
    const std::string place = place_of(agent);
    validate(agent, place);
    link_m = std::max(link_m, ledge_link_reach_m(agent));
    wall_m = std::max(wall_m, 1.04 * (agent.radius_m + 2 * agent.ledge_m) + 0.02);
    entrance_m = std::max(entrance_m, 1.5 * (agent.radius_m + agent.ledge_m) + 0.02);
    if (level.grid != TileGrid())
      require_at_most(place, link_m + wall_m, tile_reach_limit_m, "metres of jump and width", "give a smaller agent");
  }
  input.agents = std::move(agents);
  input.wanted = input.tile.grown(link_m);
  input.region = input.wanted.grown(wall_m);
  input.contents = level.scene_in(input.region);

  std::vector<OffMeshLink> links = std::move(input.contents.scene.links);
  const Rect entered = input.tile.grown(entrance_m);
  std::erase_if(links, [&](const OffMeshLink& link) {
    return !entered.touches(plan_of(link.from)) && !(link.two_way && entered.contains(flatten(link.to)));
  });
  if (!links.empty() && level.grid != TileGrid()) {
    for (const OffMeshLink& link : links) input.wanted.include(extent_of(link).grown(entrance_m));
    input.region = input.wanted.grown(wall_m);
    input.contents = level.scene_in(input.region);
  }
  input.contents.scene.links = std::move(links);
  return input;
}

std::uint64_t TileInput::fingerprint() const {
  Fingerprint print;
  const NavScene& scene = contents.scene;
  print.add(tile.min.x, tile.min.y, tile.max.x, tile.max.y, static_cast<double>(scene.ground.size()));
  for (const AgentProfile& agent : agents) {
    print.add(agent.name, agent.radius_m, agent.height_m, agent.step_m, agent.slope_deg, agent.drop_m,
              agent.jump_height_m, agent.jump_distance_m, agent.ledge_m);
    for (const auto& [name, cost] : agent.costs) print.add(name, cost);
    for (const CostSample& sample : sample_costs(*this, agent).values)
      print.add(sample.cost, sample.changes[0], sample.changes[1]);
  }
  for (const Solid& solid : scene.solids) {
    print.add(std::to_string(solid.no_step.bits), static_cast<int>(solid.nav_role));
    std::visit([&](const auto& shape) { add(print, shape); }, solid.shape);
  }
  for (const Prop& prop : scene.props) {
    print.add(static_cast<int>(prop.role.value_or(NavRole::ignore)));
    add(print, std::vector<Vec3>(prop.mesh.positions.begin(), prop.mesh.positions.end()));
  }
  for (const Gate& gate : scene.gates) {
    print.add(gate.name);
    for (const Polytope& leaf : gate.leaves) add(print, leaf);
  }
  for (const OffMeshLink& link : scene.links) {
    print.add(link.name, static_cast<int>(link.kind), link.two_way, link.gravity, link.is_steady);
    add(print, std::array{link.from.min, link.from.max, link.to, link.velocity});
  }
  for (const Face& water : scene.waters) add(print, water.polygon);
  for (const Polytope& volume : scene.kill_volumes) add(print, volume);
  print.add(scene.kill_height_m);
  if (contents.ground) add(print, *contents.ground, region);
  if (contents.water) add(print, *contents.water, region);
  return print.value();
}

}  // namespace underfoot
