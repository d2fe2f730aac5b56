// OpenVDB doing an island's CSG, blur and meshing, on one thread and with no noise. It reads flat lists of boxes,
// spheres and cylinders. Its headers take minutes to compile, so only scripts/bench builds it.
#include <openvdb/openvdb.h>
#include <openvdb/tools/Composite.h>
#include <openvdb/tools/Filter.h>
#include <openvdb/tools/VolumeToMesh.h>
#include <tbb/global_control.h>

#include <ctime>
#include <iostream>

#include "pipeline/island_file.hpp"
#include "underfoot/geometry/solid.hpp"
#include "underfoot/pipeline/disk.hpp"

namespace underfoot {
namespace {

double distance_from(const Shape& shape, const Vec3& point, double rounding) {
  if (shape.kind == Shape::Kind::sphere) return glm::length(point) - shape.radius;
  const Vec3 past = rounding + (shape.kind == Shape::Kind::box ? glm::abs(point) - shape.size / 2.0
                                                               : Vec3(glm::length(flatten(point)) - shape.radius,
                                                                      std::abs(point.y) - shape.height / 2, -1e9));
  return glm::length(glm::max(past, 0.0)) + std::min(std::max({past.x, past.y, past.z}), 0.0) - rounding;
}

/// A narrow band, sampled only in the leaves that it passes through.
openvdb::FloatGrid::Ptr level_set_of(const Shape& shape, const Whitebox& whitebox, float band) {
  const openvdb::FloatGrid::Ptr grid = openvdb::FloatGrid::create(band);
  grid->setGridClass(openvdb::GRID_LEVEL_SET);
  const double height = shape.kind == Shape::Kind::sphere ? 2 * shape.radius : shape.height;
  const Vec3 size = shape.kind == Shape::Kind::box ? shape.size : Vec3(2 * shape.radius, height, 2 * shape.radius);
  Box bounds;
  for (const Vec3& corner : transformed(box_polytope(size + 2.0 * band), shape.transform).points)
    bounds.include(corner / whitebox.voxel_m);
  const Mat3 to_local = glm::inverse(shape.transform.basis);
  const auto distance_at = [&](const openvdb::Coord& at) {
    const Vec3 point = Vec3(at.x(), at.y(), at.z()) * whitebox.voxel_m - shape.transform.origin;
    return static_cast<float>(distance_from(shape, to_local * point, whitebox.rounding_m));
  };
  const glm::ivec3 first = glm::floor(bounds.min / 8.0);
  const glm::ivec3 last = glm::floor(bounds.max / 8.0);
  for (const openvdb::Coord& leaf_at : openvdb::CoordBBox({first.x, first.y, first.z}, {last.x, last.y, last.z})) {
    const openvdb::Coord origin = leaf_at << 3;
    const float from_middle = distance_at(origin.offsetBy(4));
    if (std::abs(from_middle) > band + 7 * whitebox.voxel_m) {
      if (from_middle < 0) grid->tree().addTile(1, origin, -band, false);
      continue;
    }
    auto* leaf = grid->tree().touchLeaf(origin);
    for (openvdb::Index index = 0; index < 512; ++index) {
      const float distance = distance_at(leaf->offsetToGlobalCoord(index));
      leaf->setValueOnly(index, std::clamp(distance, -band, band));
      leaf->setActiveState(index, std::abs(distance) < band);
    }
  }
  return grid;
}

std::size_t triangles_of(const Whitebox& whitebox) {
  const auto band = static_cast<float>(4 * whitebox.voxel_m);
  const openvdb::FloatGrid::Ptr grid = level_set_of(whitebox.shapes.front(), whitebox, band);
  for (const Shape& shape : std::span(whitebox.shapes).subspan(1)) {
    const openvdb::FloatGrid::Ptr other = level_set_of(shape, whitebox, band);
    if (shape.operation == Operation::unite) openvdb::tools::csgUnion(*grid, *other);
    if (shape.operation == Operation::subtract) openvdb::tools::csgDifference(*grid, *other);
    if (shape.operation == Operation::intersect) openvdb::tools::csgIntersection(*grid, *other);
  }
  openvdb::tools::Filter<openvdb::FloatGrid>(*grid).mean(whitebox.blur.radius, whitebox.blur.passes);
  std::vector<openvdb::Vec3s> points;
  std::vector<openvdb::Vec4I> quads;
  openvdb::tools::volumeToMesh(*grid, points, quads);
  return quads.size() * 2;
}

}  // namespace
}  // namespace underfoot

int main(int argc, char** argv) try {
  const underfoot::Whitebox whitebox = underfoot::load_whitebox(argc > 1 ? argv[1] : "", underfoot::DiskReader());
  const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  for (int run = 0; run < 3; ++run) {
    const std::clock_t start = std::clock();
    const std::size_t triangles = underfoot::triangles_of(whitebox);
    std::cout << "OpenVDB: " << (std::clock() - start) * 1000 / CLOCKS_PER_SEC << " ms of CPU, " << triangles
              << " triangles\n";
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
