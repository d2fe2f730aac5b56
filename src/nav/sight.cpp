#include "nav/sight.hpp"

namespace underfoot {

Sight::Sight(const std::vector<Tread>& treads) : starts_{0}, is_entered_(treads.size()), entries_(treads.size()) {
  for (const Tread& tread : treads) {
    for (const Portal& portal : tread.portals)
      doors_.push_back({flatten(portal.from), flatten(portal.to), portal.beyond});
    starts_.push_back(static_cast<std::uint32_t>(doors_.size()));
  }
}

}  // namespace underfoot
