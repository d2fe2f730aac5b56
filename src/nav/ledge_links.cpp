#include <unordered_set>

#include "base/hash.hpp"
#include "nav/links.hpp"
#include "nav/portals.hpp"
#include "nav/zones.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

/// Tries the ground that can be reached from one point of a brink.
class Prober {
 public:
  Prober(const Air& air, const NavMesh& mesh, const AgentProfile& agent, const Locator& locator, const Hazards& hazards)
      : air_(air),
        hazards_(hazards),
        polys_(mesh.polys),
        agent_(agent),
        locator_(locator),
        zones_(zones_of(mesh.polys, false)) {}

  [[nodiscard]] double spacing() const { return std::max(2 * agent_.radius_m, 0.5); }
  [[nodiscard]] std::uint32_t zone_of(const NavPoint& spot) const { return zones_[spot.poly]; }

  [[nodiscard]] std::vector<Link> links_from(const Border& border) const {
    const double length = plan_distance(border.from, border.to);
    const Vec3 out = right_of(border.to - border.from) / length;
    std::vector<Link> links;
    bool is_blocked = false;
    const auto probe = [&](double share) {
      const NavPoint start = locator_.spot_on(border.poly, glm::mix(border.from, border.to, share));
      const std::vector<NavPoint> landings = landings_along(start, out);
      if (landings.empty() || (plan_distance(landings[0].at, start.at) > seam_m && is_walled(start.at, out))) return;
      is_blocked = !try_each(start, landings, links) || is_blocked;
    };
    const int count = static_cast<int>(std::clamp(std::ceil(length / spacing()), 1.0, 1e4));
    for (int sample = 0; sample < count; ++sample) probe((sample + 0.5) / count);
    // A hole that is little wider than the agent has room only a radius from its corners.
    const double inset = overhang() / length;
    for (const double share : {inset, 1 - inset, 0.5, 0.01, 0.99}) {
      if (is_blocked && links.empty() && share > 0 && share < 1) probe(share);
    }
    // The shortest jump between two platforms leaves from a corner of one.
    if (agent_.jump_distance_m > 0 && !is_walled(glm::mix(border.from, border.to, 0.5), out)) {
      const NavPoint corner = locator_.spot_on(border.poly, border.to);
      for (const std::vector<NavPoint>& landings : landings_by_zone(corner)) try_each(corner, landings, links);
    }
    return links;
  }

 private:
  /// From the middle to where the rim is clear of the brink.
  [[nodiscard]] double overhang() const { return agent_.radius_m + agent_.ledge_m + 4 * seam_m; }
  [[nodiscard]] double deepest() const {
    return std::max({agent_.drop_m, agent_.jump_height_m, agent_.step_m}) + seam_m;
  }
  [[nodiscard]] double highest() const { return std::max(agent_.jump_height_m, agent_.step_m) + seam_m; }
  [[nodiscard]] double longest() const { return agent_.jump_distance_m + 2 * agent_.ledge_m + seam_m; }

  [[nodiscard]] bool is_walled(const Vec3& point, const Vec3& out) const {
    return air_.floor_goes_on(point, out, agent_.ledge_m) && !hazards_.kill_just_past(agent_, point, out);
  }

  /// Nearest first.
  [[nodiscard]] std::vector<NavPoint> landings_along(const NavPoint& start, const Vec3& out) const {
    const double reach = std::max(longest(), 2 * overhang());
    const Vec3 end = start.at + out * reach;
    std::vector<NavPoint> landings;
    for (const std::uint32_t poly :
         locator_.tree().touching(stretched(bounds_of(std::array{start.at, end}), deepest(), highest()))) {
      Range shares = shares_over(polys_[poly].polygon, start.at, end);
      if (poly == start.poly || (shares.high - shares.low) * reach < seam_m) continue;
      const bool is_below =
          height_at(polys_[poly].floor, glm::mix(start.at, end, shares.low)) < start.at.y - agent_.step_m - seam_m;
      if (is_below) shares.low = std::max(shares.low, overhang() / reach);
      if (shares.low <= shares.high) landings.push_back(locator_.spot_on(poly, glm::mix(start.at, end, shares.low)));
    }
    std::ranges::stable_sort(landings, {}, [&](const NavPoint& spot) { return plan_distance(spot.at, start.at); });
    return landings;
  }

  /// The few nearest spots of each other zone in reach.
  [[nodiscard]] std::vector<std::vector<NavPoint>> landings_by_zone(const NavPoint& start) const {
    std::vector<NavPoint> spots;
    for (const std::uint32_t poly :
         locator_.tree().touching(stretched(widened({start.at, start.at}, longest()), deepest(), highest()))) {
      if (zones_[poly] == zone_of(start)) continue;
      const NavPoint spot = locator_.spot_on(poly, start.at);
      if (Range{overhang(), longest()}.contains(plan_distance(spot.at, start.at))) spots.push_back(spot);
    }
    std::ranges::stable_sort(
        spots, {}, [&](const NavPoint& spot) { return std::pair(zone_of(spot), plan_distance(spot.at, start.at)); });
    std::vector<std::vector<NavPoint>> lists;
    for (const NavPoint& spot : spots) {
      if (lists.empty() || zone_of(lists.back()[0]) != zone_of(spot)) lists.emplace_back();
      if (lists.back().size() < 3) lists.back().push_back(spot);
    }
    return lists;
  }

  /// Links the first landing on each level that can be. False if any was in reach and had no room.
  bool try_each(const NavPoint& start, const std::vector<NavPoint>& landings, std::vector<Link>& links) const {
    std::vector<double> levels;
    bool had_room = true;
    for (const NavPoint& landing : landings) {
      const auto is_same = [&](double height) { return std::abs(height - landing.at.y) <= agent_.step_m + seam_m; };
      if (std::ranges::any_of(levels, is_same) || (!kind_between(start, landing) && !kind_between(landing, start)))
        continue;
      if (try_link(start, landing, links)) {
        levels.push_back(landing.at.y);
      } else {
        had_room = false;
      }
    }
    return had_room;
  }

  /// How the agent would get from one to the other, if there were room.
  [[nodiscard]] std::optional<LinkKind> kind_between(const NavPoint& from, const NavPoint& to) const {
    const double gap = plan_distance(from.at, to.at);
    const double rise = to.at.y - from.at.y;
    const bool is_low = std::abs(rise) <= agent_.step_m + seam_m;
    const bool is_near = gap <= 2 * overhang();
    const bool is_barred = polys_[to.poly].no_step && rise > seam_m;
    if (is_low && !is_barred && gap <= agent_.radius_m + 2 * agent_.ledge_m) return LinkKind::step;
    const bool steps_off = is_low && polys_[from.poly].no_step && rise < -seam_m;
    if (is_near && (steps_off || (!is_low && rise < 0 && -rise <= agent_.drop_m + seam_m))) return LinkKind::drop;
    const bool jumps_up = is_near && (is_barred || (!is_low && rise > 0));
    const bool jumps_across =
        agent_.jump_distance_m > 0 && gap <= longest() && (is_low || rise > 0 || !is_near || agent_.jump_height_m > 0);
    if ((jumps_up || jumps_across) && rise <= agent_.jump_height_m + seam_m && -rise <= deepest())
      return LinkKind::jump;
    return std::nullopt;
  }

  /// From the higher end: level until the rim is off the brink, then a parabola that rises by `lift`.
  [[nodiscard]] std::vector<Vec3> arc_down(const Vec3& high, const Vec3& low, double lift) const {
    const double gap = plan_distance(high, low);
    const double fall = high.y - low.y;
    const Vec3 over(low.x, high.y, low.z);
    if (lift == 0 && gap <= 2 * overhang()) return fall > seam_m ? std::vector{over} : std::vector<Vec3>();
    std::vector<Vec3> arc;
    if (fall > agent_.step_m) arc.push_back(glm::mix(high, over, std::min(1.0, overhang() / gap)));
    const Vec3 start = arc.empty() ? high : arc[0];
    const Range times{-std::sqrt(lift), std::sqrt(lift + fall)};
    constexpr int pieces = 8;
    for (int piece = 1; piece < pieces; ++piece) {
      const double time = times.at(1.0 * piece / pieces);
      arc.push_back(glm::mix(start, over, 1.0 * piece / pieces) + upward * (lift - time * time));
    }
    return arc;
  }

  /// Gives the link a way that clears a low hazard from its very edge, as a body does that jumps a little sooner.
  bool hop_over(Link& down, double lift) const {
    const Vec3 top = down.from.at + upward * lift;
    down.arc = {top, {down.to.at.x, top.y, down.to.at.z}};
    return lift > 0 && !hazards_.kill_along(agent_, way_of(down)) && air_.has_room(agent_, way_of(down));
  }

  bool try_link(const NavPoint& start, const NavPoint& landing, std::vector<Link>& links) const {
    const bool starts_high = start.at.y >= landing.at.y;
    Link down{.from = starts_high ? start : landing, .to = starts_high ? landing : start};
    const std::optional<LinkKind> down_kind = kind_between(down.from, down.to);
    const std::optional<LinkKind> up_kind = kind_between(down.to, down.from);
    const double gap = plan_distance(start.at, landing.at);
    const double spare = agent_.jump_height_m - (up_kind ? down.from.at.y - down.to.at.y : 0);
    const double lift =
        gap > 2 * overhang() || (down_kind == LinkKind::jump && spare >= agent_.jump_height_m - agent_.step_m)
            ? std::clamp(spare, 0.0, gap / 4)
            : 0;
    down.arc = arc_down(down.from.at, down.to.at, lift);
    if (!air_.has_room(agent_, way_of(down))) {
      down.arc = arc_down(down.from.at, down.to.at, lift / 2);
      if (lift == 0 || !air_.has_room(agent_, way_of(down))) return false;
    }
    if (hazards_.kill_along(agent_, way_of(down)) && !(down_kind == LinkKind::jump && hop_over(down, spare)))
      return false;
    down.gates = air_.gates_on(agent_, way_of(down));
    down.two_way = down_kind == up_kind;
    if (up_kind && !down.two_way)
      links.push_back({*up_kind, "", down.to, down.from, false, {down.arc.rbegin(), down.arc.rend()}, down.gates});
    down.kind = down_kind.value_or(LinkKind::step);
    if (down_kind) links.push_back(std::move(down));
    return true;
  }

  const Air& air_;
  const Hazards& hazards_;
  const std::vector<NavPolygon>& polys_;
  const AgentProfile& agent_;
  const Locator& locator_;
  std::vector<std::uint32_t> zones_;
};

/// Equal for links that do the same job in the same place.
std::uint64_t job_of(const Link& link, const Prober& prober, const NavMesh& mesh) {
  const Vec3 place = (link.from.at + link.to.at) / (2 * prober.spacing()) + 0.013;
  const std::uint64_t from = hash(1, prober.zone_of(link.from));
  const std::uint64_t to = hash(link.two_way ? 1 : 2, prober.zone_of(link.to));
  std::uint64_t key = hash(hash(from + to, static_cast<int>(link.kind), floor_to_int(place.y)), floor_to_int(place.x),
                           floor_to_int(place.z));
  for (const std::uint32_t gate : gates_shutting(link, mesh)) key = hash(key, gate);
  return key;
}

}  // namespace

std::vector<Link> ledge_links(const Air& air, const NavMesh& mesh, const AgentProfile& agent, const Locator& locator,
                              const Tiling& tiling, unsigned threads, Progress& progress) {
  const Prober prober(air, mesh, agent, locator, *tiling.hazards);
  const Rect& tile = tiling.tile;
  const std::vector<Border> borders = borders_of(mesh.polys);
  std::vector<std::vector<Link>> lists(borders.size());
  progress.begin("finding links", borders.size());
  parallel_for(borders.size(), threads, [&](std::size_t border) {
    if (!mesh.polys[borders[border].poly].is_draped) lists[border] = prober.links_from(borders[border]);
    progress.step();
  });
  std::vector<Link> links;
  std::unordered_set<std::uint64_t> jobs;
  for (std::vector<Link>& list : lists) {
    for (Link& link : list) {
      // Each tile keeps the links that leave from it, so one in the next tile is no stand-in.
      const std::uint64_t job = hash(job_of(link, prober, mesh), tile.contains(flatten(link.from.at)) ? 1 : 0,
                                     tile.contains(flatten(link.to.at)) ? 1 : 0);
      if (jobs.insert(job).second) links.push_back(std::move(link));
    }
  }
  return links;
}

}  // namespace underfoot
