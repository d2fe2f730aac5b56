#include "nav/decks.hpp"

#include "base/fingerprint.hpp"

namespace underfoot {
namespace {

/// Steps on and off are tried this far apart along a platform's edge.
constexpr double step_spacing_m = 0.5;
constexpr double most_steps_on_an_edge = 200;

/// A crack may be as wide as the radius. Any wider, and ground behind a thin wall would count.
double widest_gap_m(const AgentProfile& agent) { return std::max(agent.radius_m, 2 * agent.ledge_m + 0.04); }

/// Nothing if it is tilted too far to stand on.
std::optional<NavTile> moved(NavTile tile, const Transform& transform, std::uint64_t key) {
  if ((transform.basis * upward).y < sin_cos_deg(std::min(tile.mesh.agent.slope_deg, ground_limit_deg)).cos)
    return std::nullopt;
  for (NavPolygon& poly : tile.mesh.polys) {
    for (Vec3& corner : poly.polygon) corner = transform * corner;
    poly.floor =
        Plane::through(transform * (poly.floor.normal * poly.floor.offset), transform.basis * poly.floor.normal);
    if (poly.floor.normal.y < 0.01) return std::nullopt;
    poly.platform = key;
    for (Portal& portal : poly.portals) {
      portal.from = transform * portal.from;
      portal.to = transform * portal.to;
    }
  }
  for (Link& link : tile.mesh.links) {
    for (Vec3* end : {&link.from.at, &link.to.at}) *end = transform * *end;
    for (Vec3& point : link.arc) point = transform * point;
  }
  return tile;
}

void append(NavTile& tile, const NavTile& part) {
  const auto first = static_cast<std::uint32_t>(tile.mesh.polys.size());
  const auto renumber = [count =
                             static_cast<std::uint32_t>(tile.gate_names.size())](std::vector<std::uint32_t>& gates) {
    for (std::uint32_t& gate : gates) gate += count;
  };
  for (const NavPolygon& poly : part.mesh.polys) {
    NavPolygon& own = tile.mesh.polys.emplace_back(poly);
    renumber(own.gates);
    for (Portal& portal : own.portals) portal.beyond += first;
  }
  for (const Exit& exit : part.exits) tile.exits.emplace_back(exit).poly += first;
  for (const Link& link : part.mesh.links) {
    Link& own = tile.mesh.links.emplace_back(link);
    renumber(own.gates);
    own.from.poly += first;
    if (own.to.poly != no_poly) own.to.poly += first;
  }
  tile.gate_names.insert(tile.gate_names.end(), part.gate_names.begin(), part.gate_names.end());
  tile.base_polys.resize(tile.mesh.polys.size(), no_poly);
}

}  // namespace

Decks::Decks(const TiledNavMesh& ground, std::size_t agent_index, const decltype(NavModifiers::platforms)& platforms) {
  std::map<std::uint64_t, std::vector<Border>> borders;
  for (const auto& [key, platform] : platforms) {
    if (agent_index >= platform->tiles->size()) continue;
    std::optional<NavTile> whole = moved((*platform->tiles)[agent_index], platform->transform, key);
    if (!whole || whole->mesh.polys.empty()) continue;
    borders[key] = borders_of(whole->mesh.polys);
    Rect& own = bounds_.emplace_back();
    Fingerprint print;
    for (const NavPolygon& poly : whole->mesh.polys) {
      own.include(plan_of(bounds_of(poly.polygon)).grown(widest_gap_m(ground.agent)));
      for (const Vec3& corner : poly.polygon) print.add(corner.x, corner.y, corner.z);
    }
    for (auto& [cell, tile] : cut_into_tiles(std::move(*whole), ground.grid)) {
      parts_[cell].tiles.push_back(std::move(tile));
      parts_[cell].fingerprint = hash(hash(parts_[cell].fingerprint, key), print.value());
    }
  }
  for (const auto& [key, own] : borders) {
    for (const Border& border : own) dock(ground, key, platforms.at(key)->name, border);
  }
}

std::optional<NavPlace> Decks::landing_for(const TiledNavMesh& ground, std::uint64_t key, const Vec3& brink,
                                           const Vec3& out) const {
  const double step_m = ground.agent.step_m + seam_m;
  double least_m = widest_gap_m(ground.agent) - seam_m;
  const Box near = stretched(widened({brink, brink}, least_m), step_m, step_m);
  std::optional<NavPlace> best;
  const auto try_on = [&](const NavTile& tile) {
    tile.tree.for_each_touching(near, [&](std::uint32_t index) {
      const NavPolygon& poly = tile.mesh.polys[index];
      const Vec3 at = tile.on_floor(index, nearest_in_plan(poly.polygon, poly.floor, brink + out * 0.02));
      if (poly.platform == key || plan_distance(at, brink) >= least_m || std::abs(at.y - brink.y) > step_m) return;
      least_m = plan_distance(at, brink);
      best = {&tile, {index, at}};
    });
  };
  const CellBlock cells = ground.grid.covering(plan_of(near));
  for (std::size_t index = 0; index < cells.count(); ++index) {
    if (const NavTile* tile = ground.tile_at(cells[index])) try_on(*tile);
    if (const auto part = parts_.find(cells[index]); part != parts_.end())
      std::ranges::for_each(part->second.tiles, try_on);
  }
  return best;
}

void Decks::dock(const TiledNavMesh& ground, std::uint64_t key, const std::string& name, const Border& border) {
  const Vec3 out = right_of(direction_of(border));
  const double count =
      std::min(std::ceil(plan_distance(border.from, border.to) / step_spacing_m), most_steps_on_an_edge);
  for (int sample = 0; sample < count; ++sample) {
    const Vec3 brink = glm::mix(border.from, border.to, (sample + 0.5) / count) - out * (2 * seam_m);
    const std::optional<NavPlace> landing = landing_for(ground, key, brink, out);
    if (!landing) continue;
    const auto add = [&](const Cell& cell, std::uint64_t on, const Vec3& from, const Vec3& to) {
      Fingerprint print;
      print.add(name, from.x, from.y, from.z, to.x, to.y, to.z);
      parts_[cell].steps.emplace_back(on, Link{LinkKind::step, name, {no_poly, from}, {no_poly, to}});
      parts_[cell].fingerprint = hash(parts_[cell].fingerprint, print.value());
    };
    add(ground.grid.holding(flatten(brink)), key, brink, landing->spot.at);
    add(landing->tile->cell, landing->polygon().platform, landing->spot.at, brink);
  }
}

std::uint64_t Decks::fingerprint(const Cell& cell) const {
  const auto part = parts_.find(cell);
  return part != parts_.end() ? part->second.fingerprint : 0;
}

void Decks::add_to(NavTile& tile) const {
  const auto part = parts_.find(tile.cell);
  if (part == parts_.end()) return;
  for (const NavTile& own : part->second.tiles) append(tile, own);
  tile.finish();
  const double reach_m = stand_reach_m(tile.mesh.agent);
  for (const auto& [platform, step] : part->second.steps) {
    Link link = step;
    // The platform's own solids may have taken the ground at its very edge.
    double least_m = reach_m;
    tile.tree.for_each_touching(Box{step.from.at, step.from.at}.grown(reach_m),
                                [&, on = platform, from = step.from.at](std::uint32_t index) {
                                  const NavPolygon& poly = tile.mesh.polys[index];
                                  const Vec3 at = tile.on_floor(index, nearest_in_plan(poly.polygon, poly.floor, from));
                                  if (poly.platform != on || glm::distance(at, from) >= least_m) return;
                                  least_m = glm::distance(at, from);
                                  link.from = {index, at};
                                });
    if (link.from.poly != no_poly) tile.mesh.links.push_back(std::move(link));
  }
}

}  // namespace underfoot
