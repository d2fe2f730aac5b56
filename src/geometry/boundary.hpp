#pragma once

#include "geometry/face.hpp"
#include "underfoot/base/progress.hpp"
#include "underfoot/geometry/mesh.hpp"
#include "underfoot/geometry/solid.hpp"

namespace underfoot {

/// The face that each plane has on the volume behind them all, as far as `within` reaches. It is empty for a plane
/// that repeats an earlier one or misses the volume.
std::vector<Face> faces_behind(std::span<const Plane> planes, const Box& within);
/// None if it has no volume.
std::vector<Face> faces_of(const Polytope& polytope);
/// Triangles with no area are left out, and neighbours in one plane are joined.
std::vector<Face> faces_of(const Mesh& mesh);

/// Adds the polygon's positions and triangles, and no other attribute.
void append_polygon(Mesh& mesh, const Polygon& polygon);
/// Only positions and triangles.
Mesh triangles_of(const Solid& solid);

/// A shape as its faces.
struct Boundary {
  enum class Kind : std::uint8_t {
    /// Convex, and hides whatever is inside it.
    block,
    /// Convex air. If there is any, all outside the rooms is rock.
    room,
    /// Any faces. They can be hidden, and hide nothing.
    skin,
  };

  Kind kind = Kind::block;
  std::vector<Face> faces;
};

/// What shows of one face of a body. A room's face is turned to look into the room.
struct Exposure {
  Plane plane;
  std::vector<Polygon> open;
  /// The parts that a block lies flat against.
  std::vector<Polygon> covered;
};

/// Where solid meets air, for each face of each body. Of faces that coincide, the earlier body's shows.
std::vector<std::vector<Exposure>> expose(std::span<const Boundary> bodies, unsigned threads, Progress& progress);

}  // namespace underfoot
