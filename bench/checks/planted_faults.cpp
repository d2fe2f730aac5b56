// Plants seeded faults in Quake levels, and counts how many of those that matter the audit finds in their place.
// Usage: planted_faults FAULTS_OF_A_KIND MAP...

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "air_grid.hpp"
#include "audit/audit.hpp"
#include "base/hash.hpp"
#include "formats/audit_file.hpp"
#include "geometry/boundary.hpp"
#include "geometry/plan.hpp"
#include "pipeline/level_file.hpp"
#include "underfoot/pipeline/disk.hpp"
#include "world/map_play.hpp"

namespace underfoot::bench {
namespace {

struct Tally {
  int planted = 0;
  int found = 0;
};

LoadedLevel level_of(const CompiledMap& map) {
  LoadedLevel level{.player = quake_player(map.rules), .space = map.rules.space, .play = Play()};
  add_map(map, "", {}, DiskReader(), level);
  return level;
}

Audit audit_of(const LoadedLevel& level) {
  Progress unwatched;
  return audit(level_of(level.solids, level.bounds(), audit_tile_m), level.marks,
               {.agents = {level.player}, .threads = 1, .play = level.play.value()}, unwatched);
}

Audit audit_of(const CompiledMap& map) { return audit_of(level_of(map)); }

bool has(const Audit& audit, FindingKind kind, const Box& where) {
  return std::ranges::any_of(audit.findings, [&](const Finding& finding) {
    return finding.kind == kind &&
           std::ranges::any_of(finding.places, [&](const Vec3& at) { return where.touches({at, at}); });
  });
}

Polytope solid_of(const Box& box, const Transform& place = {}) {
  return transformed(box_polytope(box.size()), place * Transform{.origin = box.centre()});
}

/// What is left of it behind the plane. It has no points if that is nothing.
Polytope behind(const Polytope& solid, const Plane& plane) {
  Polytope part{{}, {plane}};
  double depth = 0;
  for (Face& face : faces_of(solid)) {
    clip(face.polygon, plane);
    for (const Vec3& point : face.polygon) depth = std::max(depth, -plane.distance_to(part.points.emplace_back(point)));
    if (!face.polygon.empty()) part.planes.push_back(face.plane);
  }
  return depth > 1e-3 ? part : Polytope();
}

void carve(const Box& hole, std::vector<CompiledBrush>& brushes) {
  const std::vector<Face> sides = faces_of(solid_of(hole));
  for (CompiledBrush& brush : std::exchange(brushes, {})) {
    if (!bounds_of(brush.polytope.points).touches(hole.grown(-1e-3))) {
      brushes.push_back(std::move(brush));
      continue;
    }
    for (const Face& side : sides) {
      if (Polytope part = behind(brush.polytope, side.plane.flipped()); !part.points.empty())
        brushes.push_back({std::move(part), brush.role});
      brush.polytope = behind(brush.polytope, side.plane);
    }
  }
}

/// Fills a passage along z, but for a tunnel with a step in it. Its mouths are low, so that no jump from outside gets
/// onto the step.
std::array<Box, 6> plug_with_step(double height_m) {
  return {{{{-6, -0.25, -1.75}, {-1, 10, 1.75}},
           {{1, -0.25, -1.75}, {6, 10, 1.75}},
           {{-1, 4.5, -1.75}, {1, 10, 1.75}},
           {{-1, 1.8, -1.75}, {1, 4.5, -1.5}},
           {{-1, 1.8, 1.5}, {1, 4.5, 1.75}},
           {{-1, -0.25, -0.25}, {1, height_m, 0.25}}}};
}

class Planter {
 public:
  Planter(const std::string& path, std::map<std::string, Tally>& tallies)
      : path_(path),
        tallies_(tallies),
        map_(as_played(load_map(path, {}, DiskReader()))),
        level_(level_of(map_)),
        before_(audit_of(map_)),
        air_(*level_.solids.scenes[0], level_.marks.start.value().at) {
    for (const std::vector<Mark>* marks : {&level_.marks.points, &level_.marks.goals}) {
      for (const Mark& mark : *marks) {
        if (mark.contact != Mark::Contact::seen) marks_.push_back(mark.box());
      }
    }
    reached_before_ = air_.reaches(marks_);
    LoadedLevel toured = level_;
    std::ranges::move(std::exchange(toured.marks.points, {}), std::back_inserter(toured.marks.goals));
    for (const GoalRoute& one : audit_of(toured).routes) add_walks(one.route);
  }

  /// Each key, and each button that is all that fires its door.
  void remove_keys() {
    for (const CompiledEntity& opener : map_.entities) {
      const std::string class_name = opener.entity.class_name();
      const std::string target = class_name == "func_button" ? opener.entity.text("target") : "";
      const auto key = map_.rules.conventions().door_keys.find(class_name);
      const std::uint64_t bits = key != map_.rules.conventions().door_keys.end() ? key->second : 0;
      if (bits == 0 && target.empty()) continue;
      CompiledMap map = map_;
      std::erase_if(map.entities, [&](const CompiledEntity& one) { return one.entity.line == opener.entity.line; });
      const auto is_twin = [&](const CompiledEntity& one) {
        return bits != 0 ? one.entity.class_name() == class_name : one.entity.text("target") == target;
      };
      if (std::ranges::none_of(map.entities, is_twin)) try_without(map, bits, target);
    }
  }

  /// Plugs a route's passage, and then walls up the plug's tunnel or puts a step in it.
  void bar_passages(int count) {
    for (int tries = 0, planted = 0; planted < count && tries < 20 * count; ++tries) {
      const Transform place = somewhere();
      // The ghost would begin in the plug, and the player past the wall.
      if (glm::distance(place.origin, level_.marks.start.value().at) < 7) continue;
      AirGrid air = air_;
      for (const Box& box : plug_with_step(0.25)) air.block(solid_of(box, place));
      const std::vector<Box> buried = lost_in(air);
      air.block(solid_of(plug_with_step(4.5).back(), place));
      std::vector<Box> lost = lost_in(air);
      std::erase_if(lost, [&](const Box& mark) { return std::ranges::count(buried, mark) > 0; });
      if (lost.empty()) continue;
      const auto with_step = [&](double height_m) {
        CompiledMap map = map_;
        for (const Box& box : plug_with_step(height_m)) map.entities[0].brushes.push_back({solid_of(box, place)});
        return audit_of(map);
      };
      // The plug itself may bury an item or cut another way.
      if (errors_of(with_step(0.25)) != errors_of(before_)) continue;
      ++planted;
      for (const auto& [kind, height_m] : {std::pair("a walled passage", 4.5), {"a raised step", 1.45 + random()}}) {
        // A swimmer gets over any step.
        if (height_m < 4.5 && is_busy(Box{place.origin, place.origin}.grown(1))) continue;
        const Audit after = with_step(height_m);
        note(kind, place.origin, after,
             std::ranges::any_of(lost, [&](const Box& mark) { return has(after, FindingKind::unreachable, mark); }));
      }
    }
  }

  void dig_pits(int count) {
    for (int tries = 0, planted = 0; planted < count && tries < 60 * count; ++tries) {
      const Vec3 at = somewhere().origin;
      const Box pit{at - Vec3(1.25, 3 + 2 * random(), 1.25), at + Vec3(1.25, 0.01, 1.25)};
      if (!air_.is_blocked(at - upward * 0.25) || is_busy(pit.grown(1))) continue;
      CompiledMap map = map_;
      map.entities[0].brushes.push_back({solid_of(stretched(pit.grown(0.25), 0, -0.26))});
      // Its lining may fill a room below.
      if (errors_of(audit_of(map)) != errors_of(before_)) continue;
      for (CompiledEntity& compiled : map.entities) {
        if (compiled.role == ClassRole::solid) carve(pit, compiled.brushes);
      }
      ++planted;
      const Audit after = audit_of(map);
      note("a pit", at, after, has(after, FindingKind::trap, pit.grown(0.01)));
    }
  }

 private:
  void add_walks(const AuditRoute& route) {
    for (std::size_t first = 0; first + 1 < route.points.size(); ++first) {
      const auto is_leg = [&](const AuditRoute::Leg& leg) { return leg.first <= first && first < leg.last; };
      const std::pair walk(route.points[first], route.points[first + 1] - route.points[first]);
      if (std::abs(walk.second.y) < 0.01 && glm::length(walk.second) > 1.5 &&
          std::ranges::none_of(route.legs, is_leg) && std::ranges::count(walks_, walk) == 0)
        walks_.push_back(walk);
    }
  }

  double random() { return unit(hash(hash_text(1, path_.substr(path_.rfind('/') + 1)), rolls_++)); }

  /// On a level stretch of a route to an exit or an item, with its z along that.
  Transform somewhere() {
    const auto& [from, span] = walks_.at(static_cast<std::size_t>(random() * static_cast<double>(walks_.size())));
    const Vec3 along = glm::normalize(level(span));
    return {{left_of(along), upward, along}, from + span * (0.2 + 0.6 * random())};
  }

  static std::ptrdiff_t errors_of(const Audit& audit) { return std::ranges::count_if(audit.findings, &Finding::fails); }

  /// Whether a door, a lift, a teleporter or a liquid is there, which might be a way out.
  [[nodiscard]] bool is_busy(const Box& region) const {
    return std::ranges::any_of(map_.entities, [&](const CompiledEntity& compiled) {
      return std::ranges::any_of(compiled.brushes, [&](const CompiledBrush& brush) {
        const bool is_plain = compiled.role == ClassRole::solid || compiled.role == ClassRole::illusion ||
                              (compiled.role == ClassRole::nothing && map_.role_in_play(compiled) != PlayRole::hurt);
        const Box own = bounds_of(brush.polytope.points);
        return (!is_plain || brush.role == TextureRole::liquid) &&
               (compiled.moves() ? stretched(own, own.size().y + 8, 0) : own).touches(region);
      });
    });
  }

  [[nodiscard]] std::vector<Box> lost_in(const AirGrid& air) const {
    const std::vector<bool> reached = air.reaches(marks_);
    std::vector<Box> lost;
    for (std::size_t mark = 0; mark < marks_.size(); ++mark) {
      if (reached_before_[mark] && !reached[mark]) lost.push_back(marks_[mark]);
    }
    return lost;
  }

  void try_without(const CompiledMap& map, std::uint64_t key_bits, const std::string& target) {
    AirGrid air = air_;
    std::vector<Box> doors;
    for (const CompiledEntity& door : map.entities) {
      const bool is_its =
          key_bits != 0 ? (door.entity.spawnflags() & key_bits) != 0 : door.entity.text("targetname") == target;
      if (door.entity.class_name() != "func_door" || !is_its || map.rules.has(door.entity, Spawnflag::door_starts_open))
        continue;
      doors.push_back(door.bounds());
      for (const CompiledBrush& brush : door.brushes) air.block(brush.polytope);
    }
    if (lost_in(air).empty()) return;
    const Audit after = audit_of(map);
    note(key_bits != 0 ? "a missing key" : "a missing button", doors[0].centre(), after,
         std::ranges::any_of(doors, [&](const Box& door) { return has(after, FindingKind::locked, door); }));
  }

  void note(const std::string& kind, const Vec3& at, const Audit& after, bool is_found) {
    ++tallies_[kind].planted;
    tallies_[kind].found += is_found ? 1 : 0;
    if (is_found) return;
    fmt::print("missed {} in {} at {}:\n{}", kind, path_, text_of(at, level_.space),
               write_audit_summary(after, std::array{level_.player}, level_.space));
  }

  std::string path_;
  std::map<std::string, Tally>& tallies_;
  CompiledMap map_;
  LoadedLevel level_;
  Audit before_;
  AirGrid air_;
  std::vector<Box> marks_;
  std::vector<bool> reached_before_;
  /// Where each begins, and from there to its end.
  std::vector<std::pair<Vec3, Vec3>> walks_;
  std::uint64_t rolls_ = 0;
};

int run(std::span<char*> arguments) {
  const int count = std::stoi(arguments[1]);
  Tally all;
  for (const std::string path : arguments.subspan(2)) {
    std::map<std::string, Tally> tallies;
    Planter planter(path, tallies);
    planter.remove_keys();
    planter.bar_passages(count);
    planter.dig_pits(count);
    fmt::print("{}:", path);
    for (const auto& [kind, tally] : tallies) {
      fmt::print(" {} {} of {};", kind, tally.found, tally.planted);
      all = {all.planted + tally.planted, all.found + tally.found};
    }
    fmt::print("\n");
    std::fflush(stdout);
  }
  fmt::print("found {} of {}\n", all.found, all.planted);
  return 100 * all.found >= 99 * all.planted ? 0 : 1;
}

}  // namespace
}  // namespace underfoot::bench

int main(int count, char** arguments) try {
  if (count < 3) std::fputs("usage: planted_faults FAULTS_OF_A_KIND MAP...\n", stderr);
  return count < 3 ? 2 : underfoot::bench::run({arguments, static_cast<std::size_t>(count)});
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 2;
}
