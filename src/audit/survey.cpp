#include "audit/survey.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "audit/swimming.hpp"
#include "base/fingerprint.hpp"
#include "base/groups.hpp"
#include "geometry/plan.hpp"

namespace underfoot {
namespace {

std::uint64_t key_of(const Solid& solid) {
  const auto* polytope = std::get_if<Polytope>(&solid.shape);
  const Vec3 middle = polytope != nullptr ? middle_of(polytope->points) : Vec3(0);
  Fingerprint print;
  print.add(middle.x, middle.y, middle.z);
  return print.value();
}

class Surveyor {
 public:
  Surveyor(const TileBuilder& builder, const NamedSolids& solids, const MarkList& marks, const ShutGates& shut,
           Survey& made)
      : builder_(builder),
        solids_(solids),
        marks_(marks),
        shut_(shut),
        made_(made),
        mesh_(made.tile.mesh),
        toucher_(builder, marks, shut, made) {}

  void find_swims() {
    for (const Way& way : swims_in(made_, builder_, marks_, toucher_, shut_)) add_way(way);
  }

  void find_touches() { toucher_.touch_all(); }

  /// `doubter` may be null.
  void find_zones(const Doubter* doubter) {
    const auto judge = [&](const Vec3& from, const Vec3& to, const Range& beyond_m) {
      return doubter != nullptr ? doubter->over(from, to, beyond_m) : EdgeDoubts{};
    };
    Groups groups(mesh_.polys.size());
    std::vector<Way> between_polys;
    for (std::uint32_t poly = 0; poly < mesh_.polys.size(); ++poly) {
      for (const Portal& portal : mesh_.polys[poly].portals) {
        if (portal.beyond < poly || is_shut(poly) || is_shut(portal.beyond)) continue;
        const Portal& back = mesh_.polys[portal.beyond].portals[portal.back];
        const EdgeDoubts crossing = judge(portal.from, portal.to, {back.to.y, back.from.y});
        if (!crossing.there && !crossing.back && needs_on(poly) == needs_on(portal.beyond)) {
          groups.join(poly, portal.beyond);
        } else {
          between_polys.push_back({poly, portal.beyond, Way::Kind::walk, crossing.there});
          between_polys.push_back({portal.beyond, poly, Way::Kind::walk, crossing.back});
        }
      }
    }
    number_zones(groups);
    for (const Way& way : between_polys) add_way({zone_of(way.from), zone_of(way.to), way.kind, way.doubt});
    for (const Exit& exit : made_.tile.exits) made_.crossings.push_back(judge(exit.from, exit.to, exit.beyond_m));
  }

  void find_links(const Doubter* doubter) {
    for (const Link& link : mesh_.links) {
      if (zone_of(link.from.poly) == no_zone || made_.tile.is_barred(link.gates, shut_)) continue;
      if (toucher_.touch_along(link)) continue;
      Way way{zone_of(link.from.poly), no_zone, Way::Kind::link, nullptr, toucher_.signals_for(link.gates)};
      if (link.kind == LinkKind::step && doubter != nullptr)
        way.doubt = doubter->over(link.from.at, link.from.at, {link.to.at.y, link.to.at.y}).there;
      if (link.to.poly == no_poly) made_.leaps.push_back({way, link.to.at, fall_after_m(link)});
      way.to = link.to.poly == no_poly ? no_zone : zone_of(link.to.poly);
      add_way(way);
      const bool falls = link.kind == LinkKind::drop || link.kind == LinkKind::jump;
      if (falls && marks_.swims_up_to(link.to.at) >= link.from.at.y)
        add_way({way.to, way.from, way.kind, nullptr, way.needs});
    }
  }

  void find_breaches() {
    std::map<std::uint32_t, std::vector<NamedSolids::Footing>> footings;
    for (std::uint32_t poly = 0; poly < mesh_.polys.size(); ++poly) {
      if (zone_of(poly) == no_zone) continue;
      std::vector<NamedSolids::Footing> under = solids_.barriers_under(mesh_.polys[poly]);
      Zone& zone = made_.graph.zones[zone_of(poly)];
      (under.empty() ? zone.has_open_ground : zone.has_barrier) = true;
      if (!under.empty()) footings[poly] = std::move(under);
    }
    const auto enter = [&](std::uint32_t from, const NavPoint& onto, LinkKind by, double rise_m) {
      if (zone_of(from) == no_zone || footings.contains(from) || !footings.contains(onto.poly)) return;
      for (const auto& [barrier, polygon] : footings[onto.poly]) {
        const Vec3 at = nearest_in_plan(polygon, mesh_.polys[onto.poly].floor, onto.at);
        made_.graph.breaches.push_back({zone_of(from), barrier->name, key_of(*barrier), at, by, rise_m});
      }
    };
    for (const auto& [poly, under] : footings) {
      for (const auto& [barrier, polygon] : under)
        made_.graph.breaches.push_back({zone_of(poly), barrier->name, key_of(*barrier), middle_of(polygon)});
      for (const Portal& portal : mesh_.polys[poly].portals) {
        const Portal& back = mesh_.polys[portal.beyond].portals[portal.back];
        const Vec3 at = (portal.from + portal.to) / 2.0;
        enter(portal.beyond, {poly, at}, LinkKind::step, at.y - (back.from.y + back.to.y) / 2);
      }
    }
    for (const Link& link : mesh_.links) {
      if (!made_.tile.is_barred(link.gates, shut_))
        enter(link.from.poly, link.to, link.kind, link.to.at.y - link.from.at.y);
    }
  }

  /// Where an agent can die, and where it slides to.
  void find_falls() {
    for (std::uint32_t poly = 0; poly < mesh_.polys.size(); ++poly) {
      if (zone_of(poly) != no_zone && hurts(stretched(bounds_of(mesh_.polys[poly].polygon), 0, mesh_.agent.step_m)))
        made_.graph.zones[zone_of(poly)].is_deadly = true;
    }
    const auto is_deadly = [&](const Fall& fall) {
      return fall.is_fatal || hurts({{fall.from.x, std::max(fall.to.y, -4 * world_limit_m), fall.from.z}, fall.from});
    };
    const auto is_slide = [&](const Fall& fall) {
      return plan_distance(fall.from, fall.to) > 0 &&
             made_.zone_at(fall.to, mesh_.agent.step_m, shut_) != zone_of(fall.poly);
    };
    const auto matters = [&](const Fall& fall) {
      return zone_of(fall.poly) != no_zone &&
             (is_deadly(fall) || is_slide(fall) || (fall.to.y == -infinity && toucher_.has_marks_near(fall)));
    };
    for (const Fall& fall : builder_.falls_from(made_.tile, matters)) {
      const std::uint32_t zone = zone_of(fall.poly);
      if (is_deadly(fall)) made_.graph.zones[zone].is_deadly = true;
      if (fall.is_fatal || fall.to.y == -infinity) toucher_.touch_over_the_gap(fall);
      if (fall.is_fatal || !is_slide(fall)) continue;
      made_.leaps.push_back({{zone, no_zone, Way::Kind::slide}, fall.to, mesh_.agent.step_m});
      if (marks_.swims_up_to(fall.to) >= fall.from.y)
        add_way({made_.zone_at(fall.to, mesh_.agent.step_m, shut_), zone, Way::Kind::link});
    }
  }

  void find_shelves() {
    for (const Fall& dip : builder_.dips_from(made_.tile)) {
      const std::uint32_t zone = zone_of(dip.poly);
      if (zone != no_zone && !made_.graph.zones[zone].is_shelf)
        made_.graph.zones[zone].is_shelf = made_.zone_at(dip.to, mesh_.agent.step_m, shut_) != zone;
    }
  }

 private:
  [[nodiscard]] bool is_shut(std::uint32_t poly) const { return made_.tile.is_barred(mesh_.polys[poly].gates, shut_); }

  [[nodiscard]] std::uint32_t zone_of(std::uint32_t poly) const { return made_.zone_of[poly]; }

  [[nodiscard]] std::vector<Signal> needs_on(std::uint32_t poly) const {
    return toucher_.signals_for(mesh_.polys[poly].gates);
  }

  void number_zones(Groups& groups) {
    std::vector<Zone>& zones = made_.graph.zones;
    std::vector<double> largest;
    for (std::uint32_t poly = 0; poly < mesh_.polys.size(); ++poly) {
      const std::uint32_t first = groups.of(poly);
      const auto fresh = is_shut(poly) ? no_zone : static_cast<std::uint32_t>(zones.size());
      const std::uint32_t zone = made_.zone_of.emplace_back(first == poly ? fresh : zone_of(first));
      if (zone == no_zone) continue;
      if (zone == zones.size()) zones.emplace_back().needs = needs_on(poly);
      largest.resize(zones.size());
      const double area_m2 = area_vector(mesh_.polys[poly].polygon).y;
      zones[zone].area_m2 += area_m2;
      if (area_m2 > largest[zone]) zones[zone].at = made_.tile.on_floor(poly, middle_of(mesh_.polys[poly].polygon));
      largest[zone] = std::max(largest[zone], area_m2);
    }
    for (Zone& zone : zones) zone.subject = solids_.name_near(zone.at, 0.01);
  }

  void add_way(const Way& way) {
    if (way.from == no_zone || way.to == no_zone || way.from == way.to) return;
    if (way.doubt || !way.needs.empty() || sure_ways_.emplace(way.from, way.to).second) made_.graph.ways.push_back(way);
  }

  [[nodiscard]] bool hurts(const Box& box) const { return !marks_.hurt_tree.touching(box).empty(); }

  const TileBuilder& builder_;
  const NamedSolids& solids_;
  const MarkList& marks_;
  const ShutGates& shut_;
  Survey& made_;
  const NavMesh& mesh_;
  Toucher toucher_;
  std::set<std::pair<std::uint32_t, std::uint32_t>> sure_ways_;
};

}  // namespace

std::uint32_t Survey::zone_at(const Vec3& point, double fall_m, const ShutGates& shut) const {
  const std::optional<NavTile::Stand> found = tile.stand(point, fall_m, shut);
  if (!found ||
      hazards->kill_along(
          tile.mesh.agent,
          std::array{Vec3(found->spot.at.x, std::max(point.y, found->spot.at.y), found->spot.at.z), found->spot.at}))
    return no_zone;
  return zone_of[found->spot.poly];
}

Survey survey(const TileBuilder& builder, const NamedSolids& solids, const Walk& walk, const MarkList& marks,
              const ShutGates& shut) {
  std::vector<Chokepoint> chokepoints;
  Survey made{walk.has_doubts ? builder.fit(loosened(walk.agent), doubtful_chokepoint_m(walk.agent), chokepoints)
                              : builder.fit(walk.agent),
              marks.hazards};
  Surveyor surveyor(builder, solids, marks, shut, made);
  const Doubter doubter(walk.agent, std::move(chokepoints), solids);
  surveyor.find_zones(walk.has_doubts ? &doubter : nullptr);
  surveyor.find_links(walk.has_doubts ? &doubter : nullptr);
  surveyor.find_swims();
  surveyor.find_breaches();
  surveyor.find_touches();
  if (marks.marks.start) surveyor.find_falls();
  if (marks.marks.start && !walk.has_doubts) surveyor.find_shelves();
  return made;
}

}  // namespace underfoot
