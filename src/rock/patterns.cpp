#include "rock/patterns.hpp"

namespace underfoot::rock {
namespace {

glm::ivec3 lattice_point_under(const glm::vec3& point) {
  return {floor_to_int(point.x), floor_to_int(point.y), floor_to_int(point.z)};
}

}  // namespace

Ripple ripple_at(std::uint32_t seed, const glm::vec3& point, int period) {
  const glm::ivec3 low = lattice_point_under(point);
  const glm::vec3 way = point - glm::vec3(low);
  const glm::vec3 eased = way * way * (3.0F - 2.0F * way);
  const auto corner = [&](int x, int y, int z) {
    return static_cast<float>(static_cast<std::int32_t>(random_at(seed, low + glm::ivec3(x, y, z), period))) * 0x1p-31F;
  };
  // Each step blends along one more axis, and keeps the height with its rises so far.
  const auto line = [&](int y, int z) {
    const float first = corner(0, y, z);
    const float rise = corner(1, y, z) - first;
    return glm::vec2(first + rise * eased.x, rise);
  };
  const auto sheet = [&](int z) {
    const glm::vec2 first = line(0, z);
    const glm::vec2 rise = line(1, z) - first;
    return glm::vec3(first + rise * eased.y, rise.x);
  };
  const glm::vec3 first = sheet(0);
  const glm::vec3 rise = sheet(1) - first;
  const glm::vec3 blend = first + rise * eased.z;
  return {blend.x, glm::vec3(blend.y, blend.z, rise.x) * 6.0F * way * (1.0F - way)};
}

void Cells::enter(const glm::ivec3& home) {
  home_ = home;
  for (int index = 0; index < 27; ++index) {
    const glm::ivec3 cell = home + glm::ivec3(index % 3, index / 3 % 3, index / 9) - 1;
    random_[index] = random_at(seed_, cell, period_);
    middles_[index] = glm::vec3(cell) + 0.5F + 0.42F * spread_of(random_[index]);
  }
}

InCell Cells::at(const glm::vec3& point) {
  if (const glm::ivec3 home = lattice_point_under(point); home != home_) enter(home);
  // Positive floats order as their bits do, and the lowest five carry the cell.
  std::uint32_t nearest = ~0U;
  std::uint32_t second = ~0U;
  for (std::uint32_t index = 0; index < 27; ++index) {
    const glm::vec3 way = point - middles_[index];
    const std::uint32_t rank = (std::bit_cast<std::uint32_t>(glm::dot(way, way)) & ~31U) | index;
    second = std::min(second, std::max(nearest, rank));
    nearest = std::min(nearest, rank);
  }
  const glm::vec3& own = middles_[nearest & 31U];
  const glm::vec3& other = middles_[second & 31U];
  const glm::vec3 from_wall = glm::normalize(own - other);
  const std::uint32_t scrambled = random_[nearest & 31U] * 0x9e3779b1U;
  return {scrambled, scrambled + random_[second & 31U] * 0x9e3779b1U, glm::dot(point - (own + other) * 0.5F, from_wall),
          from_wall, point - own};
}

}  // namespace underfoot::rock
