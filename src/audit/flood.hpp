#pragma once

#include "audit/mark_list.hpp"
#include "audit/zones.hpp"
#include "base/lists.hpp"

namespace underfoot {

/// A graph's ways, as they lead away from the start or back to it.
class Flood {
 public:
  enum class Heading : std::uint8_t { out, out_with_slides, home };

  /// `graph` must outlive it.
  Flood(const ZoneGraph& graph, Heading heading);

  /// Marks `seed` and all that sure ways lead to from it, and returns those that were not marked before.
  std::vector<std::uint32_t> spread(std::uint32_t seed, std::vector<bool>& is_marked) const;
  [[nodiscard]] std::vector<bool> from(std::span<const std::uint32_t> seeds, bool takes_doubts = false) const;

  [[nodiscard]] std::span<const Way* const> ways_of(std::uint32_t zone) const { return ways_[zone]; }
  [[nodiscard]] std::uint32_t end_of(const Way& way) const { return heading_ == Heading::home ? way.from : way.to; }

 private:
  std::vector<std::uint32_t> spread(std::uint32_t seed, std::vector<bool>& is_marked, bool takes_doubts) const;

  std::size_t count_;
  Heading heading_;
  Lists<const Way*> ways_;
};

/// Where the agent stands at the start. Null if there is no start, or no room at it.
const Touch* start_touch(const ZoneGraph& graph, const MarkList& marks);
/// The start's zone, if that is not null.
std::vector<std::uint32_t> start_zones(const ZoneGraph& graph, const MarkList& marks);

/// The zones from which an agent need get no further: the start's, the goals', and those that kill.
std::vector<std::uint32_t> home_zones(const ZoneGraph& graph, const MarkList& marks, bool is_part);

}  // namespace underfoot
