#pragma once

#include "nav/path.hpp"
#include "underfoot/base/color.hpp"
#include "underfoot/base/grid.hpp"

namespace underfoot {

/// Navigation from above, with higher ground over lower: patches coloured by headroom, the agent's polygons, its links
/// and `path`, and a legend. With `as_in_editor` a map's x is to the right and its y up. Otherwise x is to the right
/// and z down.
Grid<Color> draw_navigation(const Navigation& navigation, const NavMesh& mesh, const Path& path, bool as_in_editor);

/// As the picture and the editor's overlay show it.
Color color_of(LinkKind kind);

}  // namespace underfoot
