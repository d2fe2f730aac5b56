#include "nav/zones.hpp"

#include "base/groups.hpp"

namespace underfoot {

std::vector<std::uint32_t> zones_of(const std::vector<NavPolygon>& polys, bool by_gates) {
  Groups groups(polys.size());
  std::vector<std::uint32_t> zones(polys.size());
  for (std::uint32_t poly = 0; poly < polys.size(); ++poly) {
    for (const Portal& portal : polys[poly].portals) {
      if (!by_gates || polys[portal.beyond].gates == polys[poly].gates) groups.join(poly, portal.beyond);
    }
  }
  for (std::uint32_t poly = 0; poly < polys.size(); ++poly) zones[poly] = groups.of(poly);
  return zones;
}

Zones::Zones(const NavMesh& mesh) : zone_of_(zones_of(mesh.polys, true)) {
  // A zone is named by its first polygon, which has its new number before the others are met.
  for (std::uint32_t poly = 0; poly < zone_of_.size(); ++poly) {
    if (zone_of_[poly] == poly) {
      zone_of_[poly] = static_cast<std::uint32_t>(ways_.size());
      ways_.emplace_back();
    } else {
      zone_of_[poly] = zone_of_[zone_of_[poly]];
    }
  }
  const auto add = [&](std::uint32_t from, std::uint32_t to, std::vector<std::uint32_t> gates) {
    if (zone_of_[from] == zone_of_[to]) return;
    gates.insert(gates.end(), mesh.polys[to].gates.begin(), mesh.polys[to].gates.end());
    ways_[zone_of_[from]].push_back({zone_of_[to], std::move(gates)});
  };
  for (std::uint32_t poly = 0; poly < zone_of_.size(); ++poly) {
    for (const Portal& portal : mesh.polys[poly].portals) add(poly, portal.beyond, {});
  }
  for (const Link& link : mesh.links) {
    add(link.from.poly, link.to.poly, link.gates);
    if (link.two_way) add(link.to.poly, link.from.poly, link.gates);
  }
  for (std::vector<Way>& ways : ways_) {
    std::ranges::sort(ways);
    ways.erase(std::ranges::unique(ways).begin(), ways.end());
  }
}

bool Zones::leads(std::uint32_t from_poly, std::uint32_t to_poly, const Shutters& shutters) const {
  std::vector<bool> is_reached(ways_.size());
  std::vector<std::uint32_t> waiting{zone_of_[from_poly]};
  is_reached[waiting[0]] = true;
  while (!waiting.empty() && !is_reached[zone_of_[to_poly]]) {
    const std::uint32_t zone = waiting.back();
    waiting.pop_back();
    for (const Way& way : ways_[zone]) {
      if (is_reached[way.to] || shutters.bar(way.gates)) continue;
      is_reached[way.to] = true;
      waiting.push_back(way.to);
    }
  }
  return is_reached[zone_of_[to_poly]];
}

}  // namespace underfoot
