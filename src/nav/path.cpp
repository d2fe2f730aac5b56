#include "nav/path.hpp"

#include <array>

namespace underfoot {

void Path::measure() {
  length_m = 0;
  for (std::size_t index = 1; index < points.size(); ++index)
    length_m += glm::distance(points[index - 1], points[index]);
  for (const Leg& leg : links) {
    if (leg.kind == LinkKind::teleporter) length_m -= glm::distance(points[leg.first], points[leg.last]);
  }
}

void Path::append(const Path& other) {
  const std::size_t offset = points.size() - 1;
  for (const Leg& leg : other.links) links.push_back({leg.kind, leg.name, leg.first + offset, leg.last + offset});
  // A step to the next tile is a way of no length.
  if (other.length_m > 0.01 || !other.links.empty())
    points.insert(points.end(), other.points.begin() + 1, other.points.end());
  length_m += other.length_m;
  meets_unbuilt = meets_unbuilt || other.meets_unbuilt;
}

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
