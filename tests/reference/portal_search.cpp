#include "reference/route.hpp"

namespace underfoot::test {

Route route_by_portals(const NavMesh& mesh, const NavPoint& from, const NavPoint& to, const Shutters& shutters) {
  struct Arrival {
    float distance = std::numeric_limits<float>::infinity();
    /// Where the polygon before was left, and where this one is entered.
    NavPoint exit;
    Waypoint entry;
  };
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ends;
  for (std::uint32_t link = 0; link < mesh.links.size(); ++link) {
    ends.emplace_back(mesh.links[link].from.poly, 2 * link);
    if (mesh.links[link].two_way) ends.emplace_back(mesh.links[link].to.poly, 2 * link + 1);
  }
  const Lists<std::uint32_t> ends_on(mesh.polys.size(), ends);
  std::vector<Arrival> arrivals(mesh.polys.size());
  arrivals[from.poly] = {0, from, {from}};
  CornerQueue queue;
  queue.emplace(0, from.poly);
  while (!queue.empty() && queue.top().second != to.poly) {
    const auto [distance, poly] = queue.top();
    queue.pop();
    if (distance > arrivals[poly].distance) continue;
    const auto go = [&, so_far = distance, here = poly](const Vec3& exit, const Waypoint& entry, double length) {
      const float total = so_far + static_cast<float>(glm::distance(arrivals[here].entry.spot.at, exit) + length);
      if (total >= arrivals[entry.spot.poly].distance || shutters.bar(mesh.polys[entry.spot.poly].gates)) return;
      arrivals[entry.spot.poly] = {total, {here, exit}, entry};
      queue.emplace(total, entry.spot.poly);
    };
    for (const Portal& portal : mesh.polys[poly].portals) {
      const Vec3 middle = (portal.from + portal.to) / 2.0;
      go(middle, {{portal.beyond, dropped_on(mesh.polys[portal.beyond].floor, middle)}}, 0);
    }
    for (const std::uint32_t end : ends_on[poly]) {
      const Link& link = mesh.links[end / 2];
      const bool is_forward = end % 2 == 0;
      if (!shutters.bar(link.gates))
        go((is_forward ? link.from : link.to).at, {is_forward ? link.to : link.from, end / 2}, length_of(link));
    }
  }
  if (queue.empty()) return {};
  Route route{{to}};
  for (std::uint32_t poly = to.poly; poly != from.poly; poly = arrivals[poly].exit.poly) {
    route.push_back(arrivals[poly].entry);
    if (route.back().link != no_index) route.push_back({arrivals[poly].exit});
  }
  route.push_back({from});
  std::ranges::reverse(route);
  return route;
}

}  // namespace underfoot::test
