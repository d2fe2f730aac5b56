#include "nav/zones.hpp"

#include "underfoot/base/groups.hpp"

namespace underfoot {

std::vector<std::uint32_t> zones_of(const std::vector<Tread>& treads, bool by_gates) {
  Groups groups(treads.size());
  std::vector<std::uint32_t> zones(treads.size());
  for (std::uint32_t tread = 0; tread < treads.size(); ++tread) {
    for (const Portal& portal : treads[tread].portals) {
      if (!by_gates || treads[portal.beyond].gates == treads[tread].gates) groups.join(tread, portal.beyond);
    }
  }
  for (std::uint32_t tread = 0; tread < treads.size(); ++tread) zones[tread] = groups.of(tread);
  return zones;
}

Zones::Zones(const WalkMesh& mesh) : zone_of_(zones_of(mesh.treads, true)) {
  // A zone is named by its first tread, which has its new number before the others are met.
  for (std::uint32_t tread = 0; tread < zone_of_.size(); ++tread) {
    if (zone_of_[tread] == tread) {
      zone_of_[tread] = static_cast<std::uint32_t>(ways_.size());
      ways_.emplace_back();
    } else {
      zone_of_[tread] = zone_of_[zone_of_[tread]];
    }
  }
  const auto add = [&](std::uint32_t from, std::uint32_t to, std::vector<std::uint32_t> gates) {
    if (zone_of_[from] == zone_of_[to]) return;
    gates.insert(gates.end(), mesh.treads[to].gates.begin(), mesh.treads[to].gates.end());
    ways_[zone_of_[from]].push_back({zone_of_[to], std::move(gates)});
  };
  for (std::uint32_t tread = 0; tread < zone_of_.size(); ++tread) {
    for (const Portal& portal : mesh.treads[tread].portals) add(tread, portal.beyond, {});
  }
  for (const Link& link : mesh.links) {
    add(link.from.tread, link.to.tread, link.gates);
    if (link.two_way) add(link.to.tread, link.from.tread, link.gates);
  }
  for (std::vector<Way>& ways : ways_) {
    std::ranges::sort(ways);
    ways.erase(std::ranges::unique(ways).begin(), ways.end());
  }
}

bool Zones::leads(std::uint32_t from_tread, std::uint32_t to_tread, const Shutters& shutters) const {
  std::vector<bool> is_reached(ways_.size());
  std::vector<std::uint32_t> waiting{zone_of_[from_tread]};
  is_reached[waiting[0]] = true;
  while (!waiting.empty() && !is_reached[zone_of_[to_tread]]) {
    const std::uint32_t zone = waiting.back();
    waiting.pop_back();
    for (const Way& way : ways_[zone]) {
      if (is_reached[way.to] || shutters.bar(way.gates)) continue;
      is_reached[way.to] = true;
      waiting.push_back(way.to);
    }
  }
  return is_reached[zone_of_[to_tread]];
}

}  // namespace underfoot
