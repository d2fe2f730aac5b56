#include "audit/flood.hpp"

namespace underfoot {

Flood::Flood(const ZoneGraph& graph, Heading heading) : count_(graph.zones.size()), heading_(heading) {
  std::vector<std::pair<std::uint32_t, const Way*>> entries;
  for (const Way& way : graph.ways) {
    if (heading == Heading::out && way.move == Move::slide) continue;
    entries.emplace_back(heading == Heading::home ? way.to : way.from, &way);
  }
  ways_ = {count_, entries};
}

std::vector<std::uint32_t> Flood::spread(std::uint32_t seed, std::vector<bool>& is_marked) const {
  return spread(seed, is_marked, false);
}

std::vector<std::uint32_t> Flood::spread(std::uint32_t seed, std::vector<bool>& is_marked, bool takes_doubts) const {
  std::vector<std::uint32_t> found;
  const auto reach = [&](std::uint32_t zone) {
    if (!is_marked[zone]) found.push_back(zone);
    is_marked[zone] = true;
  };
  reach(seed);
  for (std::size_t done = 0; done < found.size();) {
    for (const Way* way : ways_[found[done++]]) {
      if (takes_doubts || !way->doubt) reach(end_of(*way));
    }
  }
  return found;
}

std::vector<bool> Flood::from(std::span<const std::uint32_t> seeds, bool takes_doubts) const {
  std::vector<bool> is_marked(count_);
  for (const std::uint32_t seed : seeds) spread(seed, is_marked, takes_doubts);
  return is_marked;
}

const Touch* start_touch(const ZoneGraph& graph, const MarkList& marks) {
  const Touch* nearest = nullptr;
  for (const Touch& touch : graph.touches) {
    if (marks.is_start(touch.mark) && (nearest == nullptr || touch.distance_m < nearest->distance_m)) nearest = &touch;
  }
  return nearest;
}

std::vector<std::uint32_t> start_zones(const ZoneGraph& graph, const MarkList& marks) {
  const Touch* start = start_touch(graph, marks);
  return start != nullptr ? std::vector{start->zone} : std::vector<std::uint32_t>();
}

std::vector<std::uint32_t> home_zones(const ZoneGraph& graph, const MarkList& marks, bool is_part) {
  std::vector<std::uint32_t> zones = start_zones(graph, marks);
  for (const Touch& touch : graph.touches) {
    if (marks.is_goal(touch.mark)) zones.push_back(touch.zone);
  }
  for (std::uint32_t zone = 0; zone < graph.zones.size(); ++zone) {
    if (graph.zones[zone].is_deadly || (is_part && graph.zones[zone].leads_out)) zones.push_back(zone);
  }
  return zones;
}

}  // namespace underfoot
