#pragma once

#include "nav/navigation.hpp"

namespace underfoot {

/// Which patches are outside a sealed level, as `NavScene::indoors` defines that. Empty if it is not sealed.
std::vector<bool> outside_of(const std::vector<Patch>& patches, std::span<const Vec3> indoors);

}  // namespace underfoot
