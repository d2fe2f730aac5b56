#pragma once

#include <vector>

#include "underfoot/geometry/mesh.hpp"

namespace underfoot::rock {

/// Cuts a closed mesh into charts: parts that lie flat, with no overlap, when seen along one direction.
/// Each has normals, tangents, and UVs in metres from its low corner. Normals are smooth within a chart only.
std::vector<Mesh> cut_charts(const Mesh& closed);

}  // namespace underfoot::rock
