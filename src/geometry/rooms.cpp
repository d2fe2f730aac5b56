#include "geometry/rooms.hpp"

#include "geometry/triangle_surface.hpp"

namespace underfoot {

std::optional<Solid> walls_of(std::span<const Polytope> rooms, unsigned threads, Progress& progress) {
  std::vector<Boundary> bodies;
  bodies.reserve(rooms.size());
  for (const Polytope& room : rooms) bodies.push_back({Boundary::Kind::room, faces_of(room)});
  Mesh mesh;
  for (const std::vector<Exposure>& exposures : expose(bodies, threads, progress)) {
    for (const Exposure& exposure : exposures) {
      for (const Polygon& polygon : exposure.open) append_polygon(mesh, polygon);
    }
  }
  if (mesh.indices.empty()) return std::nullopt;
  return Solid{std::make_shared<const TriangleSurface>(std::move(mesh))};
}

}  // namespace underfoot
