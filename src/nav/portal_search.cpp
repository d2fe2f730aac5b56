#include "nav/route.hpp"

namespace underfoot {

Route route_by_portals(const WalkMesh& mesh, const Spot& from, const Spot& to, const Shutters& shutters) {
  struct Arrival {
    float distance = std::numeric_limits<float>::infinity();
    /// Where the tread before was left, and where this one is entered.
    Spot exit;
    Waypoint entry;
  };
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ends;
  for (std::uint32_t link = 0; link < mesh.links.size(); ++link) {
    ends.emplace_back(mesh.links[link].from.tread, 2 * link);
    if (mesh.links[link].two_way) ends.emplace_back(mesh.links[link].to.tread, 2 * link + 1);
  }
  const Lists<std::uint32_t> ends_on(mesh.treads.size(), ends);
  std::vector<Arrival> arrivals(mesh.treads.size());
  arrivals[from.tread] = {0, from, {from}};
  CornerQueue queue;
  queue.emplace(0, from.tread);
  while (!queue.empty() && queue.top().second != to.tread) {
    const auto [distance, tread] = queue.top();
    queue.pop();
    if (distance > arrivals[tread].distance) continue;
    const auto go = [&, so_far = distance, here = tread](const Vec3& exit, const Waypoint& entry, double length) {
      const float total = so_far + static_cast<float>(glm::distance(arrivals[here].entry.spot.at, exit) + length);
      if (total >= arrivals[entry.spot.tread].distance || shutters.bar(mesh.treads[entry.spot.tread].gates)) return;
      arrivals[entry.spot.tread] = {total, {here, exit}, entry};
      queue.emplace(total, entry.spot.tread);
    };
    for (const Portal& portal : mesh.treads[tread].portals) {
      const Vec3 middle = (portal.from + portal.to) / 2.0;
      go(middle, {{portal.beyond, dropped_on(mesh.treads[portal.beyond].floor, middle)}}, 0);
    }
    for (const std::uint32_t end : ends_on[tread]) {
      const Link& link = mesh.links[end / 2];
      const bool is_forward = end % 2 == 0;
      if (!shutters.bar(link.gates))
        go((is_forward ? link.from : link.to).at, {is_forward ? link.to : link.from, end / 2}, length_of(link));
    }
  }
  if (queue.empty()) return {};
  Route route{{to}};
  for (std::uint32_t tread = to.tread; tread != from.tread; tread = arrivals[tread].exit.tread) {
    route.push_back(arrivals[tread].entry);
    if (route.back().link != no_index) route.push_back({arrivals[tread].exit});
  }
  route.push_back({from});
  std::ranges::reverse(route);
  return route;
}

}  // namespace underfoot
