#pragma once

#include "audit/survey.hpp"

namespace underfoot {

/// The ways out of the survey's small zones over terrain that has no polygon. A body with a round foot walks along the
/// crease of a gully and the crest of a ridge, slides down between them, and jumps from one to the next.
std::vector<Leap> scrambles_from(const Survey& survey, const Site& site);

}  // namespace underfoot
