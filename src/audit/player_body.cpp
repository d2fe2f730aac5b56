// A jump's height and distance fix its arc, whatever the gravity. Time is counted in units in which a body falls t²
// metres in t, so a jump that rises by L is at its top after √L.
#include "audit/player_body.hpp"

#include <algorithm>
#include <array>

#include "geometry/plan.hpp"

namespace underfoot {
namespace {

/// A jump from higher up would carry further still, but each tile would have to look that far.
constexpr double longest_share = 2;
constexpr double longest_extra_m = 16;
constexpr int points_in_a_hop = 8;

/// A jump and the air jumps after it, all alike.
struct Hops {
  int count = 1;
  /// Of each: from its start to its top, and to its end.
  double lift_m = 0;
  double rise_m = 0;

  [[nodiscard]] double time_of_one() const { return std::sqrt(lift_m) + std::sqrt(std::max(lift_m - rise_m, 0.0)); }
  [[nodiscard]] double height_at(double time) const {
    const double done = std::min(std::floor(time / time_of_one()), count - 1.0);
    const double past_top = time - done * time_of_one() - std::sqrt(lift_m);
    return done * rise_m + lift_m - past_top * past_top;
  }
};

/// How far each point is from the first, from above.
std::vector<double> distances_along(std::span<const Vec3> course) {
  std::vector<double> distances{0};
  for (std::size_t end = 1; end < course.size(); ++end)
    distances.push_back(distances.back() + plan_distance(course[end - 1], course[end]));
  return distances;
}

/// The body goes along the first `length_m` of the course at an even speed, in the time of `moving`.
std::vector<Vec3> flight(std::span<const Vec3> course, double length_m, const Hops& hops, const Range& moving) {
  const std::vector<double> distances = distances_along(course);
  std::vector<double> times{moving.low, moving.high};
  for (int point = 0; point <= hops.count * points_in_a_hop; ++point)
    times.push_back(hops.time_of_one() * point / points_in_a_hop);
  for (const double distance : distances) times.push_back(moving.at(std::min(distance / length_m, 1.0)));
  std::ranges::sort(times);
  times.erase(std::ranges::unique(times, [](double a, double b) { return b - a < 1e-6; }).begin(), times.end());
  std::vector<Vec3> way;
  way.reserve(times.size() + 2);
  for (const double time : times) {
    const double gone_m = length_m * std::clamp((time - moving.low) / (moving.high - moving.low), 0.0, 1.0);
    const auto end = static_cast<std::size_t>(std::lower_bound(distances.begin() + 1, distances.end() - 1, gone_m) -
                                              distances.begin());
    const double share = (gone_m - distances[end - 1]) / std::max(distances[end] - distances[end - 1], 1e-9);
    way.push_back(level(glm::mix(course[end - 1], course[end], share)) + upward * (course[0].y + hops.height_at(time)));
  }
  return way;
}

/// The flights of so many hops that end `hang_m` under the course's end, or on it.
bool try_hops(const PlayerBody& body, std::span<const Vec3> course, int count, double hang_m,
              const std::function<bool(std::span<const Vec3>)>& take) {
  const AgentProfile& agent = body.profile;
  const double length_m = std::max(distances_along(course).back() - (hang_m > 0 ? body.overhang_m() : 0), 1e-6);
  const double highest_m = std::max(agent.jump_height_m, 1e-4);
  const double rise_m = (course.back().y - hang_m - course[0].y) / count;
  const double least_time = length_m / (agent.jump_distance_m / (2 * std::sqrt(highest_m)));
  const double each = least_time / count;
  const double root = each * each > std::abs(rise_m) ? (each * each + rise_m) / (2 * each) : 0;
  const double least_lift_m = std::max({root * root, rise_m, 1e-4});
  if (least_lift_m > highest_m + 4 * seam_m) return false;
  for (const double share : {0.05, 0.5, 1.0}) {
    const Hops hops{count, Range{least_lift_m, std::max(least_lift_m, highest_m)}.at(share), rise_m};
    const double time = count * hops.time_of_one();
    const bool steers = agent.air_control && least_time < 0.9 * time;
    // At an even speed, or flat out at the start, or flat out at the end.
    const std::array<Range, 3> timings{{{0, time}, {0, least_time}, {time - least_time, time}}};
    for (const Range& moving : std::span(timings).first(steers ? 3 : 1)) {
      std::vector<Vec3> way = flight(course, length_m, hops, moving);
      if (hang_m > 0) way.insert(way.end(), {level(way.back()) + upward * course.back().y, course.back()});
      way.back() = course.back();
      if (take(way)) return true;
    }
  }
  return false;
}

}  // namespace

PlayerBody::PlayerBody(AgentProfile given) : profile(std::move(given)) {
  validate(profile, place_of(profile));
  profile.ledge_m = 0;
  profile.drop_m = drop_limit_m;
  profile.costs.clear();
  walker = profile;
  walker.wading_m = wading_depth_m(profile);
  if (profile.crouch_height_m > 0) walker.height_m = std::max(profile.crouch_height_m, 0.001);
  const int hops = profile.air_jumps + 1;
  walker.jump_height_m = std::min(hops * profile.jump_height_m + profile.grab_height_m, 1000.0);
  walker.jump_distance_m = std::min(hops * profile.jump_distance_m, 1000.0);
}

double PlayerBody::carry_m(double rise_m) const {
  const double highest_m = (profile.air_jumps + 1) * profile.jump_height_m;
  if (rise_m > highest_m + seam_m) return -1;
  if (highest_m == 0) return walker.jump_distance_m;
  return std::min(walker.jump_distance_m / 2 * (1 + std::sqrt(std::max(1 - rise_m / highest_m, 0.0))), longest_m());
}

double PlayerBody::longest_m() const {
  return std::min({longest_share * walker.jump_distance_m, walker.jump_distance_m + longest_extra_m, 1000.0});
}

double PlayerBody::overhang_m() const { return profile.radius_m + 4 * seam_m; }

bool PlayerBody::try_flights(std::span<const Vec3> course,
                             const std::function<bool(std::span<const Vec3>)>& take) const {
  if (profile.jump_distance_m <= 0) return false;
  const auto try_with = [&](double hang_m) {
    return try_hops(*this, course, 1, hang_m, take) ||
           (profile.air_jumps > 0 && try_hops(*this, course, profile.air_jumps + 1, hang_m, take));
  };
  return try_with(0) || (profile.grab_height_m > 0 && try_with(profile.grab_height_m));
}

}  // namespace underfoot
