#include "audit/survey.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "audit/deck_ways.hpp"
#include "audit/jumps.hpp"
#include "audit/scrambles.hpp"
#include "audit/swimming.hpp"
#include "audit/touches.hpp"
#include "base/fingerprint.hpp"
#include "base/groups.hpp"
#include "geometry/plan.hpp"
#include "underfoot/geometry/heightfield.hpp"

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
  /// `doubter` may be null.
  Surveyor(const Site& site, const NamedSolids& solids, const Doubter* doubter, Survey& made)
      : site_(site), solids_(solids), doubter_(doubter), made_(made), mesh_(made.tile.mesh), toucher_(site, made) {}

  void find_swims() {
    for (Way& way : swims_in(made_, site_)) add_way(std::move(way));
  }

  void find_deck_ways() {
    for (Leap& way : deck_ways_from(made_, site_)) add_leap(std::move(way));
  }

  void find_touches() {
    toucher_.touch_all();
    // What moves does not leave a body where it has taken it: it comes back, or pushes the body off.
    std::vector<bool> is_carried(made_.graph.zones.size());
    for (const Touch& touch : made_.graph.touches) {
      if (site_.marks.all[touch.mark].contact == Mark::Contact::stood_on) is_carried[touch.zone] = true;
    }
    for (std::uint32_t poly = 0; poly < mesh_.polys.size(); ++poly) {
      if (zone_of(poly) != no_zone && is_carried[zone_of(poly)])
        is_carried[zone_of(poly)] = site_.is_deck(mesh_.polys[poly]);
    }
    for (std::size_t zone = 0; zone < is_carried.size(); ++zone) made_.graph.zones[zone].is_deadly = is_carried[zone];
  }

  void find_zones() {
    std::vector<Needs> needs;
    needs.reserve(mesh_.polys.size());
    for (const NavPolygon& poly : mesh_.polys) needs.push_back(site_.needs_on(poly));
    Groups groups(mesh_.polys.size());
    std::vector<Way> between_polys;
    for (std::uint32_t poly = 0; poly < mesh_.polys.size(); ++poly) {
      for (const Portal& portal : mesh_.polys[poly].portals) {
        if (portal.beyond < poly || !needs[poly] || !needs[portal.beyond]) continue;
        const EdgeDoubts crossing = doubter_ != nullptr ? doubter_->over(mesh_.polys, portal) : EdgeDoubts{};
        if (crossing.is_sure() && needs[poly] == needs[portal.beyond]) {
          groups.join(poly, portal.beyond);
        } else {
          const Vec3 middle = (portal.from + portal.to) / 2.0;
          between_polys.push_back({poly, portal.beyond, Move::walk, {middle}, {}, crossing.there});
          between_polys.push_back({portal.beyond, poly, Move::walk, {middle}, {}, crossing.back});
        }
      }
    }
    number_zones(groups, needs);
    for (Way& way : between_polys) {
      way.from = zone_of(way.from);
      way.to = zone_of(way.to);
      add_way(std::move(way));
    }
    for (const Exit& exit : made_.tile.exits) {
      const bool is_sure = doubter_ == nullptr || exit.is_draped;
      made_.crossings.push_back(is_sure ? EdgeDoubts{} : doubter_->over(exit.from, exit.to, exit.beyond_m));
    }
  }

  void find_links() {
    for (const Link& link : mesh_.links) {
      const Needs needs = site_.needs_on(link);
      if (zone_of(link.from.poly) == no_zone || !needs) continue;
      Way way{zone_of(link.from.poly), no_zone, move_of(link.kind), way_of(link), *needs, nullptr, link.name};
      site_.marks.hold_back(link.name, way.needs);
      toucher_.touch_along(way);
      if (link.kind == LinkKind::step && doubter_ != nullptr) way.doubt = doubter_->over(link).there;
      if (link.to.poly == no_poly) {
        made_.leaps.push_back({std::move(way), link.to.at, fall_after_m(link)});
        continue;
      }
      way.to = zone_of(link.to.poly);
      const bool is_plunge =
          link.kind <= LinkKind::jump && plan_distance(link.from.at, link.to.at) <= 4 * site_.body.overhang_m();
      if (is_plunge) swim_back(way);
      add_way(std::move(way));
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
      if (site_.needs_of(link.gates)) enter(link.from.poly, link.to, link.kind, link.to.at.y - link.from.at.y);
    }
  }

  /// Where an agent can die, where it slides to, and where it falls that it should not.
  void find_falls(const DrawnFloors& drawn) {
    for (std::uint32_t poly = 0; poly < mesh_.polys.size(); ++poly) {
      if (zone_of(poly) != no_zone && hurts(stretched(bounds_of(mesh_.polys[poly].polygon), 0, mesh_.agent.step_m)))
        made_.graph.zones[zone_of(poly)].is_deadly = true;
    }
    const auto is_deadly = [&](const Fall& fall) {
      return fall.is_fatal || hurts({{fall.from.x, std::max(fall.to.y, -4 * world_limit_m), fall.from.z}, fall.from});
    };
    const auto is_slide = [&](const Fall& fall) {
      return !fall.is_fatal && plan_distance(fall.from, fall.to) > 0 && std::isfinite(fall.to.y) &&
             landing_of(fall) != zone_of(fall.poly);
    };
    const auto matters = [&](const Fall& fall) {
      return zone_of(fall.poly) != no_zone && (is_deadly(fall) || is_slide(fall) || leak_of(fall, drawn));
    };
    std::set<std::pair<std::uint32_t, Cell>> leaky;
    for (const Fall& fall : site_.builder.falls_from(made_.tile, matters)) {
      const std::uint32_t zone = zone_of(fall.poly);
      if (is_deadly(fall)) made_.graph.zones[zone].is_deadly = true;
      std::optional<Leak> leak = leak_of(fall, drawn);
      if (leak && leaky.emplace(zone, Cell::holding(flatten(fall.from), leak_spacing_m)).second)
        made_.graph.leaks.push_back(std::move(*leak));
      if (!is_slide(fall)) continue;
      Way slide{zone, landing_of(fall), Move::slide, {fall.brink, fall.from, fall.to}};
      swim_back(slide);
      add_leap({std::move(slide), fall.to, mesh_.agent.step_m});
    }
    for (Leap& scramble : scrambles_from(made_, site_)) add_leap(std::move(scramble));
  }

  void find_shelves() {
    for (const Fall& dip : site_.builder.dips_from(made_.tile)) {
      const std::uint32_t zone = zone_of(dip.poly);
      if (zone != no_zone && !made_.graph.zones[zone].is_shelf)
        made_.graph.zones[zone].is_shelf = landing_of(dip) != zone;
    }
  }

 private:
  [[nodiscard]] std::uint32_t zone_of(std::uint32_t poly) const { return made_.zone_of[poly]; }

  [[nodiscard]] std::uint32_t landing_of(const Fall& fall) const {
    return made_.zone_at(fall.to, mesh_.agent.step_m, site_.shut);
  }

  [[nodiscard]] std::optional<Leak> leak_of(const Fall& fall, const DrawnFloors& drawn) const {
    if (doubter_ != nullptr || fall.to.y > fall.brink.y - mesh_.agent.height_m) return std::nullopt;
    if (const DrawnMesh* mesh = drawn.past(fall)) return Leak{zone_of(fall.poly), fall.from, mesh->name};
    if (fall.is_fatal || std::isfinite(fall.to.y)) return std::nullopt;
    return Leak{zone_of(fall.poly), fall.from, std::nullopt, made_.is_on_terrain(fall.brink)};
  }

  void add_leap(Leap leap) {
    if (!site_.builder.input().tile.contains(flatten(leap.to))) {
      made_.leaps.push_back(std::move(leap));
      return;
    }
    if (leap.way.to == no_zone) leap.way.to = made_.zone_at(leap.to, leap.fall_m, site_.shut);
    add_way(std::move(leap.way));
  }

  /// A body that has fallen into water swims up, and climbs out where it fell in.
  void swim_back(const Way& fall) {
    if (site_.swims_up_to(fall.line.back()) >= fall.line.front().y)
      add_way({fall.to, fall.from, Move::swim, {fall.line.rbegin(), fall.line.rend()}, fall.needs});
  }

  void number_zones(Groups& groups, const std::vector<Needs>& needs) {
    std::vector<Zone>& zones = made_.graph.zones;
    std::vector<double> largest;
    for (std::uint32_t poly = 0; poly < mesh_.polys.size(); ++poly) {
      const std::uint32_t first = groups.of(poly);
      const auto fresh = needs[poly] ? static_cast<std::uint32_t>(zones.size()) : no_zone;
      const std::uint32_t zone = made_.zone_of.emplace_back(first == poly ? fresh : zone_of(first));
      if (zone == no_zone) continue;
      if (zone == zones.size())
        zones.push_back(
            {.cell = made_.tile.cell, .is_hatch = site_.can_open(mesh_.polys[poly]), .needs = needs[poly].value()});
      zones[zone].bounds.include(bounds_of(mesh_.polys[poly].polygon));
      largest.resize(zones.size());
      const double area_m2 = area_vector(mesh_.polys[poly].polygon).y;
      zones[zone].area_m2 += area_m2;
      if (area_m2 > largest[zone]) zones[zone].at = made_.tile.on_floor(poly, middle_of(mesh_.polys[poly].polygon));
      largest[zone] = std::max(largest[zone], area_m2);
    }
    for (Zone& zone : zones) zone.subject = solids_.name_near(zone.at, 0.01);
  }

  void add_way(Way way) {
    if (way.from == no_zone || way.to == no_zone || way.from == way.to) return;
    if (way.doubt || !way.name.empty() || known_ways_.emplace(way.from, way.to, way.move, way.needs).second)
      made_.graph.ways.push_back(std::move(way));
  }

  [[nodiscard]] bool hurts(const Box& box) const {
    bool is_hurt = false;
    site_.marks.hurt_tree.for_each_touching(box, [&](std::uint32_t /*box*/) { is_hurt = true; });
    return is_hurt;
  }

  const Site& site_;
  const NamedSolids& solids_;
  const Doubter* doubter_;
  Survey& made_;
  const NavMesh& mesh_;
  Toucher toucher_;
  std::set<std::tuple<std::uint32_t, std::uint32_t, Move, std::vector<Signal>>> known_ways_;
};

}  // namespace

bool Survey::is_on_terrain(const Vec3& point) const {
  if (!tile.ground) return false;
  // A point on the very edge of a hole has no height.
  return std::ranges::any_of(std::array<Vec2, 4>{{{1, 0.3}, {-1, -0.3}, {-0.3, 1}, {0.3, -1}}}, [&](const Vec2& aside) {
    return std::abs(tile.ground->at(flatten(point) + aside * 1e-3).height - point.y) < 0.01;
  });
}

std::uint32_t Survey::zone_at(const Vec3& point, double fall_m, const ShutGates& shut) const {
  const std::optional<NavTile::Stand> found = tile.stand(point, fall_m, shut);
  if (!found ||
      hazards->kill_along(
          tile.mesh.agent,
          std::array{Vec3(found->spot.at.x, std::max(point.y, found->spot.at.y), found->spot.at.z), found->spot.at}))
    return no_zone;
  return zone_of[found->spot.poly];
}

Survey survey(const Site& site, const NamedSolids& solids, const DrawnFloors& drawn, bool has_doubts) {
  const AgentProfile& walker = site.body.walker;
  std::optional<Doubter> doubts;
  const Doubter* doubter = nullptr;
  const auto find_links = [&](const NavMesh& mesh, const Locator& locator, std::span<const Chokepoint> chokepoints) {
    if (has_doubts) doubter = &doubts.emplace(walker, std::vector(chokepoints.begin(), chokepoints.end()), solids);
    return body_links(site, mesh, locator, doubter);
  };
  Survey made{site.builder.fit(has_doubts ? loosened(walker) : walker, has_doubts ? doubtful_chokepoint_m(walker) : 0,
                               find_links),
              site.marks.hazards};
  Surveyor surveyor(site, solids, doubter, made);
  surveyor.find_zones();
  surveyor.find_links();
  surveyor.find_swims();
  surveyor.find_deck_ways();
  surveyor.find_breaches();
  surveyor.find_touches();
  if (site.marks.marks.start) surveyor.find_falls(drawn);
  if (site.marks.marks.start && !has_doubts) surveyor.find_shelves();
  made.tile.mesh.links = {};
  return made;
}

}  // namespace underfoot
