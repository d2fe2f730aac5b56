#include "nav/sector.hpp"

#include <set>

#include "geometry/plan.hpp"

namespace underfoot {
namespace {

constexpr double height_tolerance_m = 0.1;
/// A way is left out if others, one after another, cost at most this many times as much (the greedy spanner of Althöfer
/// and others, 1993).
constexpr double spared_stretch = 1.01;
/// The time to make a sector grows with the cube of their number.
constexpr std::size_t most_waypoints = 1000;

Sector::Waypoint waypoint_at(const NavPlace& place) { return {place.tile->cell, place.spot.at, place.spot.poly}; }

/// Whether a straight line can stand for the points between the first and the last.
bool is_straight(std::span<const Vec3> points) {
  return std::ranges::all_of(points, [&](const Vec3& point) {
    const Vec3 on_line = glm::mix(points.front(), points.back(), share_nearest(points.front(), points.back(), point));
    return plan_distance(on_line, point) < epsilon_m && std::abs(on_line.y - point.y) < height_tolerance_m;
  });
}

/// Leaves out the points that only follow the ground a little more closely.
void thin(Path& path) {
  std::vector<bool> is_pinned(path.points.size());
  is_pinned.back() = true;
  for (const Path::Leg& leg : path.links)
    std::fill(is_pinned.begin() + leg.first, is_pinned.begin() + leg.last + 1, true);
  std::vector<Vec3> kept{path.points[0]};
  std::vector<std::size_t> places(path.points.size());
  for (std::size_t index = 1, last = 0; index < path.points.size(); ++index) {
    if (!is_pinned[index] && is_straight(std::span(path.points).subspan(last, index + 2 - last))) continue;
    places[last = index] = kept.size();
    kept.push_back(path.points[index]);
  }
  for (Path::Leg& leg : path.links) leg = {leg.kind, leg.name, places[leg.first], places[leg.last]};
  path.points = std::move(kept);
}

}  // namespace

Path Sector::path_of(std::uint32_t way) const {
  Path path;
  for (std::uint32_t index = way > 0 ? ways[way - 1].points_end : 0; index < ways[way].points_end; ++index)
    path.points.push_back(origin + Vec3(points[index]));
  for (const auto& entry : std::ranges::equal_range(legs, way, {}, &decltype(legs)::value_type::first))
    path.links.push_back(entry.second);
  path.measure();
  return path;
}

bool Sector::is_barred(std::uint32_t way, const ShutGates& shut) const {
  return std::ranges::any_of(gates, [&](const auto& gate) { return gate.first == way && is_shut(gate.second, shut); });
}

Rect bounds_of_sector(const TileGrid& grid, const Cell& sector) {
  return TileGrid{grid.origin, grid.size * double{Sector::side_tiles}}.bounds(sector);
}

CellBlock sectors_covering(const TileGrid& grid, const Rect& region) {
  return TileGrid{grid.origin, grid.size * double{Sector::side_tiles}}.covering(region);
}

struct SectorBuilder::Candidate {
  Sector::Way way;
  Corridor corridor;
};

SectorBuilder::SectorBuilder(TiledNavMesh mesh) : mesh_(std::move(mesh)) { graph_.use(mesh_, none_shut_, false); }

std::vector<SideCrossing> SectorBuilder::crossings_into(const Cell& cell) {
  const Rect near = bounds_of_sector(mesh_.grid, cell).grown(stand_reach_m(mesh_.agent));
  std::set<Cell> blocks;
  const auto add = [&](const Rect& entrances) {
    const CellBlock cells = mesh_.grid.covering(entrances.grown(ledge_link_reach_m(mesh_.agent)).clipped(mesh_.bounds));
    for (std::size_t index = 0; index < cells.count(); ++index) {
      if (sector_holding(cells[index]) != cell) blocks.insert(square_holding(cells[index], Crossings::block_tiles));
    }
  };
  add(near);
  for (const LinkSpan& link : *mesh_.links) {
    if (link.to.touches(near)) add(link.from);
  }
  std::vector<SideCrossing> all;
  for (const Cell& block : blocks) {
    std::ranges::copy(crossings_.from(block, [&](const Cell& tile) { return sector_holding(tile) == cell; }),
                      std::back_inserter(all));
  }
  return all;
}

std::vector<SectorBuilder::Candidate> SectorBuilder::ways_between(const Cell& cell, std::span<const NavPlace> places,
                                                                  const std::vector<bool>& are_entries,
                                                                  const std::vector<bool>& are_exits) {
  const std::size_t count = places.size();
  std::vector<Candidate> all;
  for (std::size_t from = 0; from < count; ++from) {
    if (!are_entries[from]) continue;
    search_.spread_within(graph_, places[from], tiles_of(cell));
    for (std::size_t to = 0; to < count; ++to) {
      Candidate one{{static_cast<std::uint16_t>(from), static_cast<std::uint16_t>(to)}};
      if (to == from || !are_exits[to]) continue;
      one.way.cost = static_cast<float>(search_.trace_to(places[to], one.corridor));
      if (std::isfinite(one.way.cost)) all.push_back(std::move(one));
    }
  }
  std::ranges::stable_sort(all, {}, [](const Candidate& one) { return one.way.cost; });
  std::vector<double> least(count * count, infinity);
  for (std::size_t index = 0; index < count; ++index) least[index * count + index] = 0;
  std::vector<Candidate> kept;
  for (Candidate& one : all) {
    const Sector::Way way = one.way;
    if (least[way.from * count + way.to] <= way.cost * spared_stretch) continue;
    kept.push_back(std::move(one));
    for (std::size_t from = 0; from < count; ++from) {
      const double before = least[from * count + way.from] + way.cost;
      for (std::size_t to = 0; before < least[from * count + way.to] + seam_m && to < count; ++to) {
        if (to != way.to)
          least[from * count + to] = std::min(least[from * count + to], before + least[way.to * count + to]);
      }
      least[from * count + way.to] = std::min(least[from * count + way.to], before);
    }
  }
  return kept;
}

void SectorBuilder::add_way(Sector& sector, Sector::Way way, const Corridor& corridor, const Vec3& end) {
  const auto number = static_cast<std::uint32_t>(sector.ways.size());
  Path path = funnel_.path_through(corridor, end);
  thin(path);
  for (const Vec3& point : path.points) sector.points.emplace_back(point - sector.origin);
  for (Path::Leg& leg : path.links) sector.legs.emplace_back(number, std::move(leg));
  std::set<std::string> gates;
  for (const Passage& passage : corridor) {
    for (const std::uint32_t gate : passage.tile->mesh.polys[passage.poly].gates)
      gates.insert(passage.tile->gate_names[gate]);
    if (passage.link == nullptr) continue;
    for (const std::uint32_t gate : passage.link->gates) gates.insert((&passage - 1)->tile->gate_names[gate]);
  }
  for (const std::string& gate : gates) sector.gates.emplace_back(number, gate);
  way.points_end = static_cast<std::uint32_t>(sector.points.size());
  sector.ways.push_back(way);
}

Sector SectorBuilder::build(const Cell& cell) {
  std::vector<NavPlace> places;
  std::vector<bool> are_entries;
  std::vector<bool> are_exits;
  const auto number_of = [&](const NavPlace& place, std::vector<bool>& marks) {
    const auto known = std::ranges::find_if(places, [&](const NavPlace& other) {
      return other.tile == place.tile && other.spot.poly == place.spot.poly &&
             glm::distance(other.spot.at, place.spot.at) < seam_m;
    });
    const auto number = static_cast<std::uint16_t>(known - places.begin());
    if (known == places.end()) places.push_back(place);
    require_at_most("", static_cast<double>(places.size()), most_waypoints, "ways into 64 m of ground",
                    "make it less broken");
    are_entries.resize(places.size());
    are_exits.resize(places.size());
    marks[number] = true;
    return number;
  };
  for (const SideCrossing& crossing : crossings_into(cell)) number_of(crossing.to, are_entries);
  std::vector<std::pair<std::uint16_t, SideCrossing>> leaving;
  const CellBlock blocks = cells_in(cell, Sector::side_tiles / Crossings::block_tiles);
  for (std::size_t index = 0; index < blocks.count(); ++index) {
    for (const SideCrossing& crossing :
         crossings_.from(blocks[index], [&](const Cell& tile) { return sector_holding(tile) != cell; }))
      leaving.emplace_back(number_of(crossing.from, are_exits), crossing);
  }

  Sector sector;
  if (!places.empty()) sector.origin = places[0].spot.at;
  std::ranges::transform(places, std::back_inserter(sector.waypoints), waypoint_at);
  for (const Candidate& one : ways_between(cell, places, are_entries, are_exits))
    add_way(sector, one.way, one.corridor, places[one.way.to].spot.at);
  for (const auto& [from, crossing] : leaving) {
    const std::array ends{flatten(crossing.from.spot.at), flatten(crossing.to.spot.at)};
    const Sector::Way way{from, static_cast<std::uint16_t>(places.size() + sector.exits.size()),
                          crossing.link != nullptr ? static_cast<float>(length_of(*crossing.link)) : 0};
    sector.exits.push_back(waypoint_at(crossing.to));
    add_way(sector, way,
            {{crossing.from.tile, crossing.from.spot.poly, ends[0], ends[0]},
             {crossing.to.tile, crossing.to.spot.poly, ends[1], ends[1], crossing.link}},
            crossing.to.spot.at);
  }
  sector.points.shrink_to_fit();
  return sector;
}

}  // namespace underfoot
