#include "audit/reached_ground.hpp"

#include "audit/zone_map.hpp"

namespace underfoot {

Reach ReachedGround::reach_of(const Tile& tile, std::uint32_t poly) const {
  const std::uint32_t zone = tile.survey->zone_of[poly];
  return zone == no_zone ? Reach::cut_off : reach[tile.first_zone + zone];
}

bool ReachedGround::is_safe(const Vec3& foot) const {
  const auto found = tiles.find(grid.holding(flatten(foot)));
  if (found == tiles.end()) return false;
  const Survey& survey = *found->second.survey;
  const std::optional<NavTile::Stand> stand = survey.tile.stand(foot, 0.2, shut);
  // One that only stands beside such ground may be under a brink.
  if (!stand || glm::distance(stand->spot.at, foot) > 0.2 || survey.zone_of[stand->spot.poly] == no_zone) return false;
  return leads_home[found->second.first_zone + survey.zone_of[stand->spot.poly]];
}

ReachMap ReachedGround::map_of(const Rect& region, double ceiling_m, int pixels) const {
  ZoneMap map(region, pixels, ceiling_m);
  const CellBlock cells = grid.covering(region);
  for (std::size_t index = 0; index < cells.count(); ++index) {
    if (const auto found = tiles.find(cells[index]); found != tiles.end())
      map.draw(*found->second.survey, found->second.first_zone);
  }
  return std::move(map).finish(reach);
}

}  // namespace underfoot
