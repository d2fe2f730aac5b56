#include "scatter_values.hpp"

#include <numeric>

#include "mesh_values.hpp"

namespace underfoot::godot {
namespace {

Value placements_value(const Scatter& scatter, const std::vector<Placement>& placements) {
  return Value::array(placements, [&](const Placement& placement) { return placement_value(scatter, placement); });
}

Value body_value(const Scatter& scatter, const CellBody& body) {
  const auto transform_of = [&](const Placement& placement) {
    return Transform{.origin = -body.origin} * scatter.transform_of(placement);
  };
  return Value::dictionary(
      {{"id", body.id},
       {"class", lower_case(scatter.classes()[body.piece_class].name)},
       {"origin", body.origin},
       {"placements", placements_value(scatter, body.placements)},
       {"pieces", Value::array(body.placements, [](const Placement& placement) { return placement.piece; })},
       {"transforms", Value::array(body.placements, transform_of)}});
}

Value batch_value(const Scatter& scatter, const Batch& batch) {
  if (batch.is_live)
    return Value::dictionary(
        {{"id", batch.id}, {"piece", batch.piece}, {"live", placements_value(scatter, batch.live)}});
  return Value::dictionary({{"id", batch.id},
                            {"piece", batch.piece},
                            {"level", batch.level},
                            {"origin", batch.origin},
                            {"buffer", Value(batch.transforms)},
                            {"bounds", batch.transforms.empty() ? Box{Vec3(0), Vec3(0)} : batch.bounds},
                            {"has_same_instances", batch.has_same_instances},
                            {"largest_scale", batch.largest_scale}});
}

}  // namespace

Value placement_value(const Scatter& scatter, const std::optional<Placement>& placement) {
  if (!placement) return Value::dictionary();
  Value value = Value::dictionary({{"key", scatter.key_of(*placement)},
                                   {"surface", scatter.surface_id()},
                                   {"piece", scatter.kit()[placement->piece].id},
                                   {"class", scatter.classes()[placement->piece_class].name},
                                   {"at", placement->at},
                                   {"yaw_deg", placement->yaw_deg},
                                   {"scale", placement->scale},
                                   {"pose", placement->pose},
                                   {"radius_m", placement->radius_m},
                                   {"blocks", placement->blocks},
                                   {"biome", scatter.biomes().all()[placement->biome].name},
                                   {"transform", scatter.transform_of(*placement)}});
  if (placement->is_attached()) value.set("host", scatter.host_key_of(*placement));
  if (placement->is_spawned()) value.set("spawner", scatter.spawner_of(*placement));
  if (const std::string cluster = scatter.cluster_of(*placement); !cluster.empty()) value.set("cluster", cluster);
  return value;
}

Value changes_value(const Scatter& scatter, const StreamChanges& changes) {
  const auto group_value = [&](const std::vector<Batch>& group) {
    return Value::array(group, [&](const Batch& batch) { return batch_value(scatter, batch); });
  };
  return Value::dictionary(
      {{"bodies", Value::array(changes.bodies, [&](const CellBody& body) { return body_value(scatter, body); })},
       {"batch_groups", Value::array(changes.batch_groups, group_value)},
       {"is_complete", changes.is_complete},
       {"are_solids_complete", changes.are_solids_complete}});
}

Mesh mesh_of_faces(std::span<const glm::vec3> faces) {
  Mesh mesh{.positions = {faces.begin(), faces.end()}};
  for (const glm::vec3& position : faces) {
    require_within("", std::abs(position.x) + std::abs(position.y) + std::abs(position.z), {0, 3 * world_limit_m});
  }
  mesh.indices.resize(faces.size() - faces.size() % 3);
  std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
  // Godot's front faces are clockwise.
  std::ranges::reverse(mesh.indices);
  return mesh;
}

Value picture_value(const Grid<Color>& picture) {
  return Value::dictionary(
      {{"columns", picture.columns}, {"rows", picture.rows}, {"texels", bytes_of(picture.values)}});
}

Value islands_value(const LoadedWorld& loaded) {
  std::size_t index = 0;
  return Value::array(loaded.world.islands, [&](const PlacedIsland& island) {
    return Value::dictionary({{"name", island.name},
                              {"file", loaded.island_paths[index++]},
                              {"transform", island.transform},
                              {"moves", island.moves}});
  });
}

}  // namespace underfoot::godot
