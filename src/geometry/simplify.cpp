// Quadric edge collapse (Garland and Heckbert, 1997), through meshoptimizer.
#include "geometry/simplify.hpp"

#include <meshoptimizer.h>

namespace underfoot {
namespace {

using Indices = std::vector<std::uint32_t>;

template <typename Value>
void add_stream(std::vector<meshopt_Stream>& streams, const std::vector<Value>& values) {
  if (!values.empty()) streams.push_back({values.data(), sizeof(Value), sizeof(Value)});
}

/// The mesh's indices, with one vertex standing for all that agree in `streams`.
Indices weld(const Mesh& mesh, const std::vector<meshopt_Stream>& streams) {
  Indices welded(mesh.indices.size());
  meshopt_generateShadowIndexBufferMulti(welded.data(), mesh.indices.data(), mesh.indices.size(), mesh.positions.size(),
                                         streams.data(), streams.size());
  return welded;
}

/// Gives each corner of `kept`, among the vertices that were welded into it, the one whose old face was most like
/// its new one. That brings back the right side of each crease and seam.
Indices unweld(const Mesh& mesh, const Indices& welded, Indices kept) {
  std::vector<Indices> corners_of(mesh.positions.size());
  for (std::uint32_t corner = 0; corner < welded.size(); ++corner) corners_of[welded[corner]].push_back(corner);
  const Mesh simplified{.positions = mesh.positions, .indices = kept};
  for (std::size_t corner = 0; corner < kept.size(); ++corner) {
    const Vec3 facing = simplified.face_normal(corner / 3);
    const auto likeness = [&](std::uint32_t old_corner) {
      const Vec3 normal = mesh.face_normal(old_corner / 3);
      return glm::dot(normal, facing) / (glm::length(normal) + 1e-30);
    };
    kept[corner] = mesh.indices[*std::ranges::max_element(corners_of[kept[corner]], {}, likeness)];
  }
  return kept;
}

bool is_flat_shaded(const Mesh& mesh) {
  if (mesh.normals.empty()) return false;
  for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
    if (glm::dot(mesh.normals[mesh.indices[corner]], mesh.normals[mesh.indices[corner - corner % 3]]) < 0.999F) {
      return false;
    }
  }
  return true;
}

}  // namespace

Indices collapse(const Mesh& mesh, const Indices& indices, std::size_t triangles, double error_m) {
  if (indices.size() <= triangles * 3) return indices;
  // meshoptimizer takes an unused twin of a vertex for a seam, so it is given only the used ones.
  const Mesh compact = with_indices(Mesh{.positions = mesh.positions}, indices);
  Indices original(compact.positions.size());
  for (std::size_t corner = 0; corner < indices.size(); ++corner) original[compact.indices[corner]] = indices[corner];

  const float* positions = &compact.positions.front().x;
  const double scale = meshopt_simplifyScale(positions, compact.positions.size(), sizeof(glm::vec3));
  Indices kept(indices.size());
  kept.resize(meshopt_simplify(kept.data(), compact.indices.data(), indices.size(), positions, compact.positions.size(),
                               sizeof(glm::vec3), triangles * 3, static_cast<float>(error_m / std::max(scale, 1e-9)), 0,
                               nullptr));
  for (std::uint32_t& index : kept) index = original[index];
  return kept;
}

Mesh simplify(const Mesh& mesh, std::size_t triangles, double error_m) {
  if (mesh.triangle_count() <= triangles) return mesh;
  std::vector<meshopt_Stream> streams;
  add_stream(streams, mesh.positions);
  add_stream(streams, mesh.uvs);
  add_stream(streams, mesh.colors);
  Indices welded = weld(mesh, streams);
  Indices kept = collapse(mesh, welded, triangles, error_m);

  // Seams cannot collapse, and a model coloured from a palette is all seams. Cross them only if they hold it up.
  if (kept.size() > mesh.indices.size() * 3 / 4) {
    streams.resize(1);
    welded = weld(mesh, streams);
    kept = collapse(mesh, welded, triangles, error_m);
  }
  if (kept.empty()) return mesh;
  const Mesh simplified = with_indices(mesh, unweld(mesh, welded, std::move(kept)));
  return is_flat_shaded(mesh) ? flat_shaded(simplified) : simplified;
}

}  // namespace underfoot
