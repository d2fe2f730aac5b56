#pragma once

#include "scatter/circle.hpp"
#include "scatter/rule.hpp"

namespace underfoot {

/// A piece that would stand at a point, before its neighbours have had their say.
struct Candidate {
  std::uint32_t piece = 0;
  std::uint8_t biome = 0;
  bool blocks = false;
  /// The pose that it would like.
  std::uint8_t pose = 0;
  Cell site;
  /// The site's hash.
  std::uint64_t random = 0;
  std::uint32_t priority = 0;
  Vec2 at{0};
  double ground_height = 0;
  /// The gradient of the plane that its foot lies in.
  Vec2 lean{0};
  Vec3 up{0, 1, 0};
  /// The length of `up` seen from above.
  double sine_of_lean = 0;
  double scale = 1;
};

/// A foot of a larger radius spans several faces of the ground.
inline constexpr double wide_foot_m = 2;

/// Not a number if the ground ends within the radius.
Vec2 gradient_across(const Surface& surface, const Vec2& at, double radius_m);

/// Tilts the candidate, if its piece leans, with the face that it stands on or, if its foot is wide, with the ground
/// across it. False, and upright, if the ground ends there.
inline bool lean(const Rule& rule, const GroundPoint& ground, Candidate& candidate) {
  const RulePiece& piece = rule.pieces[candidate.piece];
  if (!piece.leans) return true;
  const double foot_m = piece.poses[0].foot_radius_m * candidate.scale;
  const Vec2 gradient =
      foot_m > wide_foot_m ? gradient_across(*rule.input.surface, candidate.at, foot_m) : ground.gradient;
  const double steepness = length_squared(gradient);
  if (!(steepness < infinity)) return false;
  const double cosine = 1 / std::sqrt(1 + steepness);
  candidate.lean = gradient;
  candidate.up = Vec3(0 - gradient.x, 1, 0 - gradient.y) * cosine;
  candidate.sine_of_lean = std::sqrt(steepness) * cosine;
  return true;
}

/// The circle, seen from above, that holds both the piece's radius and its leaning solids.
inline Circle outline(const Rule& rule, const Candidate& candidate, int pose) {
  const Pose& posed = rule.pieces[candidate.piece].poses[pose];
  const double half_height = (posed.extent_m.high - posed.extent_m.low) / 2;
  return {candidate.at + flatten(candidate.up) * (posed.extent_m.at(0.5) * candidate.scale),
          (posed.radius_m + candidate.sine_of_lean * half_height) * candidate.scale};
}

inline Circle outline(const Rule& rule, const Placement& placement) {
  const Candidate leaning{.piece = placement.piece,
                          .at = flatten(placement.at),
                          .up = placement.up,
                          .sine_of_lean = glm::length(flatten(placement.up)),
                          .scale = placement.scale};
  return outline(rule, leaning, placement.pose);
}

struct Standing {
  Placement placement;
  /// False if its foot hangs over the ground's edge, or it had to sink out of sight.
  bool sound = true;
};

/// Lowers the candidate until no side of its foot is in the air.
Standing stand(const Rule& rule, const Candidate& candidate, int pose, double yaw_deg);

bool touches_obstacle(const Rule& rule, const Placement& placement);
/// Whether its body meets what the rule avoids. A floor that is level with the ground does not count.
inline bool is_inside_obstacle(const Rule& rule, const Placement& placement) {
  return rule.input.obstacle && touches_obstacle(rule, placement);
}

Transform transform_of(const Rule& rule, const Placement& placement);

}  // namespace underfoot
