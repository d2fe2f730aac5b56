#pragma once

#include "audit/audit.hpp"
#include "underfoot/base/color.hpp"

namespace underfoot {

/// The audit's map, with a ring and a number at each finding, and a legend. With `as_in_editor` a map's x is to the
/// right and its y up. Otherwise x is to the right and z down.
Grid<Color> draw_audit(const Audit& audit, const Marks& marks, bool as_in_editor);

/// As the picture and the editor's markers show it.
Color color_of(FindingKind kind);

}  // namespace underfoot
