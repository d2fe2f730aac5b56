#pragma once

#include "nav/navigation.hpp"
#include "underfoot/geometry/agent.hpp"

namespace underfoot {

/// What one patch is to one agent.
struct Footing {
  enum class Kind : std::uint8_t {
    none,
    floor,
    /// Too steep to stand on, but all of it is within one step of the floor at its foot, like a stair's chamfer.
    bevel,
  };

  Kind kind = Kind::none;
  /// Of a bevel: the floor at its foot, and its own top.
  Range heights{};
};

/// One for each patch.
std::vector<Footing> footings_of(const std::vector<Patch>& patches, const AgentProfile& agent);

}  // namespace underfoot
