#include "scatter_values.hpp"

#include <numeric>

#include "mesh_values.hpp"

namespace underfoot::godot {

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

}  // namespace underfoot::godot
