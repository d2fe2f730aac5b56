#pragma once

#include "nav/locator.hpp"

namespace underfoot {

/// The steps over cracks, drops and jumps that leave from the brinks of the mesh's treads.
std::vector<Link> ledge_links(const Air& air, const WalkMesh& mesh, const Locator& locator, unsigned threads,
                              Progress& progress);

/// The navigation's given links as this agent can take them. Each that it cannot is named in `warnings`.
std::vector<Link> given_links(const Air& air, const WalkMesh& mesh, const Locator& locator, Warnings& warnings);

}  // namespace underfoot
