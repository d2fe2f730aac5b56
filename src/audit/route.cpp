#include "audit/route.hpp"

namespace underfoot {

double AuditRoute::length_m() const {
  double length = 0;
  for (const std::vector<Vec3>& line : lines()) {
    for (std::size_t end = 1; end < line.size(); ++end) length += glm::distance(line[end - 1], line[end]);
  }
  return length;
}

std::vector<std::vector<Vec3>> AuditRoute::lines() const {
  std::vector<std::vector<Vec3>> parts;
  auto first = points.begin();
  for (const Leg& leg : legs) {
    if (leg.move != Move::teleporter) continue;
    parts.emplace_back(first, points.begin() + static_cast<std::ptrdiff_t>(leg.first) + 1);
    first = points.begin() + static_cast<std::ptrdiff_t>(leg.last);
  }
  parts.emplace_back(first, points.end());
  return parts;
}

}  // namespace underfoot
