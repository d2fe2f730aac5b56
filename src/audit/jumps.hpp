#pragma once

#include "audit/doubts.hpp"
#include "audit/site.hpp"
#include "nav/locator.hpp"

namespace underfoot {

/// The steps, drops and jumps by which a body leaves the brinks of the mesh. A jump is left out where it would only be
/// a short cut, since the body can surely get there without it. `doubter` may be null.
std::vector<Link> body_links(const Site& site, const NavMesh& mesh, const Locator& locator, const Doubter* doubter);

}  // namespace underfoot
