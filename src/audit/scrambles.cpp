#include "audit/scrambles.hpp"

#include <algorithm>
#include <map>

#include "nav/scene_index.hpp"
#include "underfoot/geometry/heightfield.hpp"

namespace underfoot {
namespace {

/// A larger zone is seldom a trap, and would take long.
constexpr double largest_zone_m2 = 1000;
constexpr std::size_t most_samples = 2000;

/// The samples that share an edge with one, in their order round it.
constexpr std::array<Cell, 6> ring{{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};

class Scrambler {
 public:
  Scrambler(const Survey& survey, const Site& site)
      : survey_(survey),
        site_(site),
        ground_(*survey.tile.ground),
        agent_(survey.tile.mesh.agent),
        most_squared_(squared_gradient(std::min(agent_.slope_deg, ground_limit_deg))) {
    const NavScene& scene = site.builder.input().contents.scene;
    const std::vector<Rect> plans = plans_of(scene);
    built_ = RectTree(std::span(plans).first(plans.size() - scene.waters.size()));
  }

  /// Those that a body on the polygon stands at.
  void add_samples_on(const NavPolygon& poly, std::vector<Cell>& samples) const {
    const CellBlock round = ground_.samples_round(plan_of(bounds_of(poly.polygon)));
    for (std::size_t index = 0; index < round.count(); ++index) {
      const Vec3 at = point_of(round[index]);
      const Vec3 near = nearest_in_plan(poly.polygon, poly.floor, at);
      if (plan_distance(near, at) <= agent_.radius_m && (poly.is_draped || survey_.is_on_terrain(near)))
        samples.push_back(round[index]);
    }
  }

  void leave(std::uint32_t zone, std::span<const Cell> seeds, std::vector<Leap>& leaps) const {
    std::map<Cell, Cell> came_from;
    std::vector<Cell> order;
    for (const Cell& seed : seeds) {
      if (came_from.emplace(seed, seed).second) order.push_back(seed);
    }
    for (std::size_t done = 0; done < order.size() && done < seeds.size() + most_samples; ++done) {
      const Cell sample = order[done];
      const Round round = round_of(sample);
      if (const std::optional<Vec3> end = came_from[sample] != sample ? landing_at(round, zone) : std::nullopt) {
        std::vector line{*end, round.middle};
        for (Cell back = sample; came_from[back] != back;) line.push_back(point_of(back = came_from[back]));
        leaps.push_back({{zone, no_zone, Move::slide, {line.rbegin(), line.rend()}}, *end, agent_.step_m});
        continue;
      }
      for (const std::size_t side : sides_taken(round)) {
        const Cell next{sample.column + ring[side].column, sample.row + ring[side].row};
        if (came_from.contains(next) || !is_open(round.middle, round.points[side])) continue;
        came_from[next] = sample;
        order.push_back(next);
      }
    }
  }

 private:
  /// A sample and its ring. A point that the ground lacks has no height.
  struct Round {
    Vec3 middle{0};
    std::array<Vec3, 6> points{};

    [[nodiscard]] Vec3 to(std::size_t side) const { return points[side % 6] - middle; }
    [[nodiscard]] double gradient(std::size_t side) const { return to(side).y / glm::length(flatten(to(side))); }
  };

  [[nodiscard]] Vec3 point_of(const Cell& sample) const {
    return CellBlock{{}, ground_.samples().x, ground_.samples().y}.contains(sample)
               ? ground_.sample(static_cast<int>(sample.column), static_cast<int>(sample.row))
               : Vec3(not_a_number);
  }

  [[nodiscard]] Round round_of(const Cell& sample) const {
    Round round{point_of(sample)};
    for (std::size_t side = 0; side < ring.size(); ++side)
      round.points[side] = point_of({sample.column + ring[side].column, sample.row + ring[side].row});
    return round;
  }

  /// The triangle between that side and the next.
  [[nodiscard]] bool is_gentle(const Round& round, std::size_t side) const {
    const Vec3 normal = glm::cross(round.to(side), round.to(side + 1));
    return length_squared(flatten(normal)) <= most_squared_ * normal.y * normal.y;
  }

  /// Whether the edge is gentle, and the ground rises on both sides of it or falls on both.
  [[nodiscard]] bool is_fold(const Round& round, std::size_t side) const {
    const Vec3 along = round.to(side);
    const auto rise_to = [&](const Vec3& point) {
      return point.y - along.y * glm::dot(flatten(point), flatten(along)) / length_squared(flatten(along));
    };
    return round.gradient(side) * round.gradient(side) <= most_squared_ &&
           rise_to(round.to(side + 1)) * rise_to(round.to(side + 5)) >= 0;
  }

  [[nodiscard]] std::vector<std::size_t> sides_taken(const Round& round) const {
    std::size_t steepest = 0;
    bool stands = false;
    for (std::size_t side = 0; side < ring.size(); ++side) {
      if (round.gradient(side) < round.gradient(steepest)) steepest = side;
      stands = stands || is_gentle(round, side) || is_fold(round, side);
    }
    if (!stands && round.gradient(steepest) < 0) return {steepest};
    std::vector<std::size_t> sides;
    for (std::size_t side = 0; side < ring.size(); ++side) {
      const Vec3 way = round.to(side);
      if (is_fold(round, side) || way.y < 0 || glm::length(flatten(way)) <= site_.body.carry_m(way.y))
        sides.push_back(side);
    }
    return sides;
  }

  [[nodiscard]] bool is_open(const Vec3& from, const Vec3& to) const {
    const TileInput& input = site_.builder.input();
    const Rect swept =
        Rect{glm::min(flatten(from), flatten(to)), glm::max(flatten(from), flatten(to))}.grown(agent_.radius_m);
    return input.region.contains(flatten(to)) &&
           !(input.contents.water && input.contents.water->at(flatten(to)).height > to.y + wading_depth_m(agent_)) &&
           built_.touching(swept).empty() && !site_.marks.hazards->kill_along(agent_, std::array{from, to});
  }

  /// On a gentle triangle at the sample that may be of another zone.
  [[nodiscard]] std::optional<Vec3> landing_at(const Round& round, std::uint32_t zone) const {
    for (std::size_t side = 0; side < ring.size(); ++side) {
      if (!is_gentle(round, side)) continue;
      const Vec3 at = round.middle + (round.to(side) + round.to(side + 1)) / 3.0;
      if (!site_.builder.input().tile.contains(flatten(at))) return at;
      if (const std::uint32_t own = survey_.zone_at(at, agent_.step_m, site_.shut); own != zone && own != no_zone)
        return at;
    }
    return std::nullopt;
  }

  const Survey& survey_;
  const Site& site_;
  const Heightfield& ground_;
  const AgentProfile& agent_;
  double most_squared_;
  /// Solids and doors. Only their polygons say whether a body fits past them.
  RectTree built_;
};

}  // namespace

std::vector<Leap> scrambles_from(const Survey& survey, const Site& site) {
  if (!survey.tile.ground) return {};
  const Scrambler scrambler(survey, site);
  std::vector<std::vector<Cell>> seeds(survey.graph.zones.size());
  for (std::uint32_t poly = 0; poly < survey.zone_of.size(); ++poly) {
    const std::uint32_t zone = survey.zone_of[poly];
    if (zone != no_zone && survey.graph.zones[zone].area_m2 < largest_zone_m2)
      scrambler.add_samples_on(survey.tile.mesh.polys[poly], seeds[zone]);
  }
  std::vector<Leap> leaps;
  for (std::uint32_t zone = 0; zone < seeds.size(); ++zone) scrambler.leave(zone, seeds[zone], leaps);
  return leaps;
}

}  // namespace underfoot
