#include "nav/path.hpp"

#include <array>

namespace underfoot {

std::string_view reason_of(Path::Outcome outcome) {
  constexpr std::array<std::string_view, 7> reasons{"",
                                                    "the start is off the ground",
                                                    "the end is off the ground",
                                                    "the start and the end are both off the ground",
                                                    "the two points are not connected",
                                                    "the way may lead where navigation is not built",
                                                    "no way is as short as was asked for"};
  return reasons[static_cast<std::size_t>(outcome)];
}

}  // namespace underfoot
