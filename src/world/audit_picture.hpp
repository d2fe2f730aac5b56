#pragma once

#include "audit/audit.hpp"
#include "underfoot/base/color.hpp"

namespace underfoot {

/// The audit's map, with its routes, a ring and a number at each finding, and a legend. With `as_in_editor` a map's x
/// is to the right and its y up. Otherwise x is to the right and z down.
Grid<Color> draw_audit(const Audit& audit, const Marks& marks, bool as_in_editor);

/// The ground round the finding of that index, without the storeys above it. It is empty if the finding has no place.
Grid<Color> draw_finding(const Audit& audit, std::size_t index, const Marks& marks, bool as_in_editor);

/// As the picture and the editor's markers show it.
Color color_of(FindingKind kind);
Color color_of(Reach reach);

}  // namespace underfoot
