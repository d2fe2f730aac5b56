#pragma once

#include "geometry/polygon.hpp"

namespace underfoot {

struct Face {
  /// Its normal points out of the body.
  Plane plane;
  Polygon polygon;
};

}  // namespace underfoot
