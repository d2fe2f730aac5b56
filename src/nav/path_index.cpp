// The graph is the reduced visibility graph of Rohnert (1986): the straight walks that are tangent at both ends.
#include "nav/path_index.hpp"

#include "nav/straight_walk.hpp"

namespace underfoot {
namespace {

/// A stop stands off its corner, and so may be in a polygon that the taut path does not enter.
void drop_returns(Corridor& corridor) {
  std::size_t count = 0;
  for (const Passage& passage : corridor) {
    const bool returns = count >= 2 && passage.link == nullptr && corridor[count - 1].link == nullptr &&
                         passage.tile == corridor[count - 2].tile && passage.poly == corridor[count - 2].poly;
    if (returns) {
      --count;
    } else {
      corridor[count++] = passage;
    }
  }
  corridor.resize(count);
}

}  // namespace

std::uint32_t PathIndex::number_of(const NavPlace& place) const {
  const NavTile& tile = *place.tile;
  const std::uint32_t poly = tile.base != nullptr ? tile.base_polys[place.spot.poly] : place.spot.poly;
  const std::uint32_t first = graph_.known_first_of(tile.base != nullptr ? *tile.base : tile);
  return first == no_poly || poly == no_poly ? no_poly : first + poly;
}

PathIndex::Stop PathIndex::stop_at(const NavPlace& place) const {
  // No line of sight from a point slightly inside runs along an edge or through a corner.
  const Polygon& polygon = place.polygon().polygon;
  const Vec3 inward = middle_of(polygon) * 0.9137 + polygon[0] * 0.0863 - place.spot.at;
  return {{place.spot.at + inward * std::min(0.5, 1e-6 / glm::length(inward))}, number_of(place)};
}

void PathIndex::find_in_sight(const Stop& eye, Stop::Kind unwanted, std::vector<HubLabels::Arc>& seen) const {
  seen.clear();
  // A point between a corner and the stop that stands off it is on no tangent of that.
  stop_tree_.for_each_touching(Box{eye.corner.at, eye.corner.at}.grown(0.02), [&](std::uint32_t index) {
    const Stop& stop = stops_[index];
    if (stop.kind == Stop::Kind::corner)
      seen.push_back({stop.number, static_cast<float>(glm::distance(eye.corner.at, stop.corner.at))});
  });
  for (const Sighting& sighting : sightings_[eye.node]) {
    const Stop& stop = stops_[sighting.stop];
    const Vec3 way = eye.corner.at - stop.corner.at;
    if (bearing_of(flatten(way)) - sighting.first > sighting.width || stop.kind == unwanted) continue;
    seen.push_back(
        {stop.number, static_cast<float>(glm::length(way)) + stop.length_m, 0, stop.corner.side_of(flatten(way))});
  }
}

bool PathIndex::walk(const Stop& from, const Stop& to, Corridor& corridor) const {
  return StraightWalk(graph_, flatten(from.corner.at), flatten(to.corner.at)).from(from.node, to.node, corridor) ==
         to.node;
}

bool PathIndex::find(const NavPlace& start, const NavPlace& end, Scratch& scratch, Corridor& corridor) const {
  const Stop first = stop_at(start);
  const Stop last = stop_at(end);
  if (!labels_ || first.node == no_poly || last.node == no_poly || zones_[first.node] != zones_[last.node])
    return false;
  const auto enter = [&](std::uint32_t node, const Vec3& at, const Link* link) {
    corridor.push_back({graph_.nodes()[node].tile, graph_.nodes()[node].poly, flatten(at), flatten(at), link});
  };
  corridor.clear();
  enter(first.node, start.spot.at, nullptr);
  const bool is_in_sight = walk(first, last, corridor);
  if (is_in_sight && !has_teleporters_) return true;
  find_in_sight(first, Stop::Kind::exit, scratch.seen[0]);
  find_in_sight(last, Stop::Kind::entrance, scratch.seen[1]);
  const float length_m = labels_->find(scratch.seen[0], scratch.seen[1], scratch.distances, scratch.way);
  if (is_in_sight && glm::distance(start.spot.at, end.spot.at) < length_m + 4 * seam_m) return true;
  if (scratch.way.empty()) return false;
  corridor.resize(1);
  const Stop* here = &first;
  const std::size_t corner_count = stops_.size() - 2 * jumps_.size();
  for (const std::uint32_t number : scratch.way) {
    if (!walk(*here, stops_[number], corridor)) return false;
    here = &stops_[number < corner_count ? number : number + jumps_.size()];
    if (number >= corner_count)
      enter(here->node, jumps_[number - corner_count]->end, jumps_[number - corner_count]->link);
  }
  if (!walk(*here, last, corridor)) return false;
  drop_returns(corridor);
  return true;
}

}  // namespace underfoot
