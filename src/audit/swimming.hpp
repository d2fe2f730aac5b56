#pragma once

#include "audit/touches.hpp"

namespace underfoot {

/// Ways through the water between the survey's zones that are under it, enough to join all that can be.
std::vector<Way> swims_in(const Survey& survey, const TileBuilder& builder, const MarkList& marks,
                          const Toucher& toucher, const ShutGates& shut);

}  // namespace underfoot
