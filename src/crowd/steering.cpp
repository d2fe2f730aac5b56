// Agents look ahead by trying a fan of velocities, and those that touch all the same are moved apart, as in
// position-based crowds (Weiss and others, 2017). One of each two has the right of way, so no pressure builds up in a
// queue and no arch holds at a door.
#include "crowd/steering.hpp"

#include "geometry/plan.hpp"

namespace underfoot {
namespace {

constexpr std::size_t fan_size = 16;
using Lanes = std::array<float, fan_size>;

/// Along the wish and to its right, as shares of it. The last is replaced by the earlier choice.
constexpr Lanes fan_along{1, 0.985F, 0.985F, 0.92F, 0.92F, 0.74F, 0.74F, 0.4F, 0.4F, 0, 0, 0.75F, 0.5F, 0.25F, 0, 0};
constexpr Lanes fan_right{0, 0.17F, -0.17F, 0.38F, -0.38F, 0.6F, -0.6F, 0.65F, -0.65F, 0.5F, -0.5F, 0, 0, 0, 0, 0};

// These were tuned together on the scenes of `bench/peers/detour_crowd.cpp`.

/// It looks this far ahead, for anybody who will come within `personal_m`.
constexpr float horizon_s = 3.2F;
constexpr float personal_m = 0.025F;
constexpr float reaction_s = 0.2F;
/// What a dodge costs, against a departure from its wish, and the share of that for one who is going its way.
constexpr float caution = 3.5F;
constexpr float caution_in_step = 0.5F;
/// What a change of mind costs, and what a step to the right gains when it meets somebody.
constexpr float steadiness = 0.25F;
constexpr float keep_right = 0.45F;
/// For each second that it is held up it minds everybody this much less, and those who should make way for it again.
constexpr float impatience = 0.5F;

/// The tangent of the angle by which it keeps to the right, in full, with at least `veer_reach_m` to go.
constexpr float veer_tangent = 0.45F;
constexpr float veer_reach_m = 6;
/// It takes this share from one ahead of it, and loses one whole in a second.
constexpr float veer_passed_on = 0.9F;

/// Two whose headings have a greater cosine are in step, and two with less than its negative meet head on.
constexpr float in_step = 0.5F;
constexpr float least_duty = 0.33F;
constexpr float touching_m = 0.25F;
/// Two that stand still do not mind an overlap of this share of their radii together.
constexpr float unnoticed_overlap = 0.04F;
/// Past this one, even the largest and the foremost are held back.
constexpr float firm_overlap = 0.065F;
constexpr float knocked_overlap = 0.35F;

glm::vec2 right_of(const glm::vec2& way) { return {-way.y, way.x}; }

struct Fan {
  Lanes x;
  Lanes y;
  Lanes cost;

  /// Adds, for each velocity, about the speed at which it would have to dodge.
  void heed(const glm::vec2 offset, const glm::vec2 velocity, float room_m, float weight) {
    const float scale = weight / (2 * room_m);
    const float now = std::min(glm::dot(offset, offset), room_m * room_m);
    for (std::size_t lane = 0; lane < fan_size; ++lane) {
      const float closing_x = x[lane] - velocity.x;
      const float closing_y = y[lane] - velocity.y;
      const float nearest_s =
          (offset.x * closing_x + offset.y * closing_y) / (closing_x * closing_x + closing_y * closing_y + 1e-4F);
      // The sums stand for a minimum and a maximum, which compilers do not turn into SIMD.
      const float soon_s = (std::abs(nearest_s) - std::abs(nearest_s - horizon_s) + horizon_s) / 2;
      const float miss_x = offset.x - closing_x * soon_s;
      const float miss_y = offset.y - closing_y * soon_s;
      const float depth = now - miss_x * miss_x - miss_y * miss_y;
      cost[lane] += scale * (depth + std::abs(depth)) / (2 * (soon_s + reaction_s));
    }
  }
};

}  // namespace

void Surroundings::for_each_neighbour(const auto& visit, std::size_t most) const {
  for (std::size_t place = 0; place < std::min<std::size_t>(agent_.neighbour_count, most); ++place) {
    // Agents and bodies may have come and gone since the list was made.
    const std::uint32_t other = agent_.neighbours[place];
    if (other < discs_.size() && other != index_ && discs_[other].kind != Disc::Kind::absent)
      visit(other, discs_[other], glm::vec2(discs_[other].at - own_.at));
  }
}

bool Surroundings::is_fellow(std::uint32_t other) const {
  const Disc& disc = discs_[other];
  const float room_m = own_.radius_m + disc.radius_m;
  const glm::vec2 apart = glm::vec2(disc.at - own_.at) + disc.to_target - own_.to_target;
  return disc.has_target && own_.has_target && glm::dot(apart, apart) < room_m * room_m;
}

float Surroundings::duty_toward(std::uint32_t other, const glm::vec2& offset) const {
  const Disc& disc = discs_[other];
  if (disc.kind == Disc::Kind::fixed) return 1;
  if (disc.priority != own_.priority) return disc.priority > own_.priority ? 1 : 0;
  float duty = 0.5F;
  if (disc.kind != own_.kind) {
    duty = (own_.kind == Disc::Kind::walking) == is_fellow(other) ? 1 : 0;
  } else if (own_.kind == Disc::Kind::walking && glm::dot(own_.heading, disc.heading) > in_step) {
    duty = glm::dot(offset, own_.heading + disc.heading) > 0 ? 1 : 0;
  } else if (own_.rank != disc.rank) {
    duty = own_.rank > disc.rank ? 1 : 0;
  }
  duty = std::clamp(duty, least_duty, 1 - least_duty);
  const float theirs = duty * disc.radius_m * disc.radius_m;
  return theirs / (theirs + (1 - duty) * own_.radius_m * own_.radius_m);
}

float Surroundings::veer_after(float seconds) const {
  float veer = std::max(agent_.veer - seconds, 0.F);
  for_each_neighbour([&](std::uint32_t /*other*/, const Disc& disc, const glm::vec2& offset) {
    if (disc.kind != Disc::Kind::walking || glm::dot(offset, own_.heading) <= 0) return;
    const float agreement = glm::dot(own_.heading, disc.heading);
    // Those who come to one door from both sides meet too, but are bound the same way.
    if (agreement < -in_step && glm::dot(own_.to_target, disc.to_target) < 0) veer = 1;
    if (agreement > in_step) veer = std::max(veer, veer_passed_on * disc.veer);
  });
  return veer;
}

glm::vec2 Surroundings::passing_direction() const {
  glm::vec2 direction(0);
  for_each_neighbour([&](std::uint32_t other, const Disc& disc, const glm::vec2& offset) {
    // A speed that is dying away ends too small to have a direction.
    const bool is_nearing = glm::dot(disc.velocity, offset) < 0 && glm::dot(disc.velocity, disc.velocity) > 1e-12F;
    if (direction == glm::vec2(0) && is_nearing && disc.kind != Disc::Kind::standing && !is_fellow(other))
      direction = glm::normalize(disc.velocity);
  });
  return direction;
}

glm::vec2 Surroundings::choose_velocity() const {
  if (agent_.neighbour_count == 0) return agent_.wish;
  const bool is_standing = own_.kind == Disc::Kind::standing;
  const float speed_m_s = agent_.gait.speed_m_s;
  // A wall on its right would turn it back.
  const float rightward = is_standing || glm::dot(right_of(agent_.wish), agent_.wall) < 0 ? 0 : 1;
  const float tangent = rightward * veer_tangent * agent_.veer * std::min(agent_.left_m / veer_reach_m, 1.F);
  const glm::vec2 wish = (agent_.wish + right_of(agent_.wish) * tangent) / std::sqrt(1 + tangent * tangent);
  const glm::vec2 along = is_standing ? passing_direction() * (0.6F * speed_m_s) : wish;
  if (is_standing && along == glm::vec2(0)) return agent_.wish;
  const glm::vec2 right = right_of(along);
  const glm::vec2 wall = agent_.wall;
  const glm::vec2 chosen = agent_.chosen;
  const float per_speed = 1 / speed_m_s;
  Fan fan;  // NOLINT(cppcoreguidelines-pro-type-member-init): each lane is set below.
  for (std::size_t lane = 0; lane < fan_size; ++lane) {
    fan.x[lane] = along.x * fan_along[lane] + right.x * fan_right[lane];
    fan.y[lane] = along.y * fan_along[lane] + right.y * fan_right[lane];
  }
  fan.x.back() = is_standing ? wish.x : chosen.x;
  fan.y.back() = is_standing ? wish.y : chosen.y;
  for (std::size_t lane = 0; lane < fan_size; ++lane) {
    const float into = fan.x[lane] * wall.x + fan.y[lane] * wall.y;
    const float x = fan.x[lane] -= wall.x * (into - std::abs(into)) / 2;
    const float y = fan.y[lane] -= wall.y * (into - std::abs(into)) / 2;
    const float from_wish = (x - wish.x) * (x - wish.x) + (y - wish.y) * (y - wish.y);
    const float from_chosen = (x - chosen.x) * (x - chosen.x) + (y - chosen.y) * (y - chosen.y);
    fan.cost[lane] = (from_wish + steadiness * from_chosen) * per_speed;
  }
  // The longer it is held up, the less it minds others, and least those over whom it has the right of way.
  const float wariness = caution / (1 + impatience * agent_.stalled_s);
  const float courtesy = 1 / (1 + impatience * agent_.stalled_s);
  float oncoming = 0;
  const float horizon_m = std::max(agent_.left_m, 0.F);
  for_each_neighbour([&](std::uint32_t other, const Disc& disc, const glm::vec2& offset) {
    const float room_m = own_.radius_m + disc.radius_m;
    const bool is_passing = disc.kind != Disc::Kind::standing;
    if (is_standing ? !is_passing || is_fellow(other)
                    : !is_passing && glm::dot(offset, offset) > (horizon_m + room_m) * (horizon_m + room_m))
      return;
    fan.heed(offset, disc.velocity, room_m + personal_m,
             (glm::dot(own_.heading, disc.heading) > in_step ? caution_in_step : 1) * wariness *
                 glm::mix(courtesy, 1.F, std::max(duty_toward(other, offset) - least_duty, 0.F) / (1 - least_duty)));
    if (glm::dot(own_.heading, disc.heading) < -in_step && glm::dot(offset, own_.heading) > 0)
      oncoming = keep_right * rightward;
  });
  std::size_t best = 0;
  for (std::size_t lane = 0; lane < fan_size; ++lane)
    fan.cost[lane] -= oncoming * per_speed * (fan.x[lane] * right.x + fan.y[lane] * right.y);
  for (std::size_t lane = 1; lane < fan_size; ++lane) best = fan.cost[lane] < fan.cost[best] ? lane : best;
  // Along a wall it must go on pressing, or it would not know when the wall has ended.
  return best == 0 && !is_standing ? wish : glm::vec2(fan.x[best], fan.y[best]);
}

glm::vec2 Surroundings::make_room() const {
  glm::vec2 shift(0);
  for_each_neighbour(
      [&](std::uint32_t other, const Disc& disc, const glm::vec2& apart) {
        const float room_m = own_.radius_m + disc.radius_m;
        const glm::vec2 offset = apart - shift;
        const float squared = glm::dot(offset, offset);
        if (squared >= room_m * room_m || !own_.is_level_with(disc)) return;
        const float distance_m = std::sqrt(squared);
        const bool are_still = own_.kind == Disc::Kind::standing && disc.kind != Disc::Kind::walking;
        const float overlap = 1 - distance_m / room_m;
        if (are_still && overlap < unnoticed_overlap) return;
        // Even the one with the right of way stops, if the other has nowhere to go.
        const float firmness = agent_.is_knocked ? knocked_overlap : firm_overlap;
        const float duty = std::max(duty_toward(other, offset), std::min(overlap / firmness - 1, least_duty));
        // Two that are in one place part in a direction of their own.
        const SinCos angle =
            squared > 1e-8F ? SinCos() : sin_cos_deg(137.5 * (index_ + other) + (index_ < other ? 180 : 0));
        const glm::vec2 way = squared > 1e-8F ? offset / distance_m : glm::vec2(angle.cos, angle.sin);
        shift -= way * (duty * overlap * room_m);
      },
      agent_.contact_count);
  return shift;
}

bool Surroundings::touches_fellow(const std::optional<Vec3>& goal) const {
  bool touches = false;
  for_each_neighbour([&](std::uint32_t other, const Disc& disc, const glm::vec2& offset) {
    const float room_m = own_.radius_m + disc.radius_m + touching_m;
    touches =
        touches || (disc.kind != Disc::Kind::walking && glm::dot(offset, offset) < room_m * room_m &&
                    (!goal || length_squared(flatten(*goal) - disc.at) < length_squared(flatten(*goal) - own_.at)) &&
                    is_fellow(other));
  });
  return touches;
}

bool Surroundings::has_passer_by(float within_m) const {
  bool has = false;
  for_each_neighbour([&](std::uint32_t /*other*/, const Disc& disc, const glm::vec2& offset) {
    const float room_m = own_.radius_m + disc.radius_m + within_m;
    has = has || (disc.kind != Disc::Kind::standing && glm::dot(offset, offset) < room_m * room_m);
  });
  return has;
}

}  // namespace underfoot
