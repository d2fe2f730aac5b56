#include "scatter/candidate.hpp"

#include <array>

#include "geometry/obstacle.hpp"

namespace underfoot {
namespace {

// Where the ground is felt, in foot radii. The first eight are the corners of an octagon drawn round the foot, so
// on a plane no part of the foot is missed. A wide foot spans more creases, and takes the rest too.
constexpr double side = 0.41421356237309503;
constexpr std::size_t probe_count = 24;
constexpr std::array<double, probe_count> probe_xs{1,    side, -side, -1, -1,   -side, side,  1,
                                                   1,    0,    -1,    0,  0.71, -0.71, -0.71, 0.71,
                                                   0.55, 0,    -0.55, 0,  0.39, -0.39, -0.39, 0.39};
constexpr std::array<double, probe_count> probe_zs{side, 1,    1, side,  -side, -1,   -1,    -side,
                                                   0,    1,    0, -1,    0.71,  0.71, -0.71, -0.71,
                                                   0,    0.55, 0, -0.55, 0.39,  0.39, -0.39, -0.39};

/// The shortest turn that takes +Y to `up`.
Mat3 tilt_to(const Vec3& up) {
  if (up.y < -0.999999) return {{1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
  const double bend = 1 / (1 + up.y);
  return {
      {1 - up.x * up.x * bend, -up.x, -up.x * up.z * bend}, up, {-up.x * up.z * bend, -up.z, 1 - up.z * up.z * bend}};
}

}  // namespace

Vec2 gradient_across(const Surface& surface, const Vec2& at, double radius_m) {
  const std::array xs{at.x + radius_m, at.x - radius_m, at.x, at.x};
  const std::array zs{at.y, at.y, at.y + radius_m, at.y - radius_m};
  std::array<double, 4> heights{};
  surface.heights_at(xs, zs, heights);
  return Vec2(heights[0] - heights[1], heights[2] - heights[3]) / (2 * radius_m);
}

Standing stand(const Rule& rule, const Candidate& candidate, int pose, double yaw_deg) {
  const RulePiece& piece = rule.pieces[candidate.piece];
  const Pose& posed = piece.poses[pose];
  const double foot_m = posed.foot_radius_m * candidate.scale;
  std::array<double, probe_count> xs;
  std::array<double, probe_count> zs;
  std::array<double, probe_count> heights;
  const std::size_t count = foot_m > wide_foot_m ? probe_count : 8;
  for (std::size_t probe = 0; probe < count; ++probe) {
    xs[probe] = candidate.at.x + probe_xs[probe] * foot_m;
    zs[probe] = candidate.at.y + probe_zs[probe] * foot_m;
  }
  rule.input.surface->heights_at(xs, zs, std::span(heights).first(count));
  // Four at a time, so that each comparison need not wait for the last.
  const Vec2 rise = candidate.lean * foot_m;
  std::array<double, 4> lowest;
  lowest.fill(candidate.ground_height);
  std::array<double, 4> sums{};
  for (std::size_t first = 0; first < count; first += 4) {
    for (std::size_t lane = 0; lane < 4; ++lane) {
      const double felt = heights[first + lane] - (rise.x * probe_xs[first + lane] + rise.y * probe_zs[first + lane]);
      lowest[lane] = felt < lowest[lane] ? felt : lowest[lane];
      sums[lane] += felt;
    }
  }
  double height = std::min({lowest[0], lowest[1], lowest[2], lowest[3]});
  // A crease between two probes can dip below both. Opposite probes show how far from a plane the ground is.
  double bend = 0;
  for (std::size_t probe = 0; probe < 4; ++probe) {
    bend = std::max(bend, std::abs(heights[probe] + heights[probe + 4] - 2 * candidate.ground_height));
  }
  height -= std::min(bend / 4, foot_m / 16);
  const double all_heights = (sums[0] + sums[1]) + (sums[2] + sums[3]);
  const bool buried = candidate.ground_height - height > std::max(posed.extent_m.high * candidate.scale, 0.05);
  height -= rule.input.kit[candidate.piece].sink_m * candidate.scale;
  return {{.piece = candidate.piece,
           .piece_class = piece.piece_class,
           .biome = candidate.biome,
           .pose = static_cast<std::uint8_t>(pose),
           .blocks = piece.blocks(),
           .site = candidate.site,
           .at = {candidate.at.x, height, candidate.at.y},
           .up = candidate.up,
           .yaw_deg = yaw_deg,
           .scale = candidate.scale,
           .radius_m = posed.radius_m * candidate.scale},
          !buried && !std::isnan(all_heights)};
}

bool touches_obstacle(const Rule& rule, const Placement& placement) {
  constexpr double clearance_m = 0.1;
  const Obstacle& obstacle = *rule.input.obstacle;
  const Piece& piece = rule.input.kit[placement.piece];
  const double own_m =
      placement.pose == 0 ? piece.height_m : rule.pieces[placement.piece].poses[placement.pose].extent_m.high;
  const double height_m = own_m * placement.scale;
  if (!obstacle.touches(placement.at, height_m + placement.radius_m + 2 * clearance_m)) return false;
  // A column of balls, with a ring round the lowest if the piece is wide.
  const Vec3 foot(placement.at.x, rule.input.surface->at(flatten(placement.at)).height + clearance_m, placement.at.z);
  const double tall_m = std::max(placement.at.y + height_m - foot.y, 0.02);
  const double radius_m = std::clamp(placement.radius_m, tall_m / 32, tall_m / 2);
  const std::int64_t count = floor_to_int(tall_m / radius_m);
  for (std::int64_t ball = 1; ball < count || ball == 1; ++ball) {
    if (obstacle.touches(foot + placement.up * (radius_m * static_cast<double>(ball)), radius_m)) return true;
  }
  const double ring_m = (placement.radius_m - radius_m) * 0.92;
  for (std::size_t probe = 0; probe < 8 && ring_m > radius_m / 2; ++probe) {
    const Vec3 out(probe_xs[probe] * ring_m, radius_m, probe_zs[probe] * ring_m);
    if (obstacle.touches(foot + tilt_to(placement.up) * out, radius_m)) return true;
  }
  return false;
}

Transform transform_of(const Rule& rule, const Placement& placement) {
  const SinCos yaw = sin_cos_deg(placement.yaw_deg);
  const Mat3 turn{{yaw.cos, 0, -yaw.sin}, {0, 1, 0}, {yaw.sin, 0, yaw.cos}};
  return Transform{tilt_to(placement.up) * turn * placement.scale, placement.at} *
         rule.pieces[placement.piece].poses[placement.pose].transform;
}

}  // namespace underfoot
