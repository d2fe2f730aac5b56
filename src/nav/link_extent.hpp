#pragma once

#include "nav/scene.hpp"

namespace underfoot {

/// Holds the link's whole way, but not the far end of a teleporter.
Rect extent_of(const OffMeshLink& link);

}  // namespace underfoot
