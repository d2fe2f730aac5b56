#include "crowd/discs.hpp"

namespace underfoot {
namespace {

constexpr float least_giant_m = 1.3F;
constexpr double cell_in_giants = 1.5 / least_giant_m;
/// Every agent looks at each, so more than this make the cells larger.
constexpr std::size_t most_giants = 16;
/// Past its own edge, an agent looks no further for others than this.
constexpr float longest_sight_m = 4;
/// What two may add to the speed at which they close, between two looks.
constexpr float change_m_s = 3;
constexpr float shortest_sight_m = 0.6F;

/// A disc is too large for the cells if its radius is over this.
float giant_radius_m(std::span<const Disc> discs) {
  std::vector<float> radii;
  for (const Disc& disc : discs) {
    if (disc.radius_m > least_giant_m) radii.push_back(disc.radius_m);
  }
  if (radii.size() <= most_giants) return least_giant_m;
  std::ranges::nth_element(radii, radii.begin() + most_giants, std::greater<>());
  return radii[most_giants];
}

}  // namespace

void DiscGrid::fill(std::span<const Disc> discs) {
  discs_ = discs;
  for (side_ = 16; std::size_t{side_} * side_ < 2 * discs.size();) side_ *= 2;
  starts_.assign(std::size_t{side_} * side_ + 2, 0);
  cells_.assign(discs.size(), no_poly);
  giants_.clear();
  const float giant_m = giant_radius_m(discs);
  cells_a_metre_ = 1 / (cell_in_giants * giant_m);
  widest_m_ = 0;
  for (std::uint32_t index = 0; index < discs.size(); ++index) {
    const Disc& disc = discs[index];
    if (disc.kind == Disc::Kind::absent) continue;
    if (disc.radius_m > giant_m) {
      giants_.push_back({disc.at, disc.radius_m, index});
      continue;
    }
    widest_m_ = std::max(widest_m_, disc.radius_m);
    const Cell cell = Cell::holding(disc.at * cells_a_metre_, 1);
    cells_[index] = wrapped(cell.row) * side_ + wrapped(cell.column);
    ++starts_[cells_[index] + 2];
  }
  for (std::size_t cell = 2; cell < starts_.size(); ++cell) starts_[cell] += starts_[cell - 1];
  entries_.resize(starts_.back());
  for (std::uint32_t index = 0; index < discs.size(); ++index) {
    if (cells_[index] != no_poly)
      entries_[starts_[cells_[index] + 1]++] = {discs[index].at, discs[index].radius_m, index};
  }
}

void DiscGrid::find_neighbours(std::uint32_t index, float period_s, CrowdAgent& agent) const {
  const Disc& own = discs_[index];
  const float sight_m = std::clamp(agent.sight_m, shortest_sight_m, longest_sight_m);
  // It looks round a point that is a little ahead of it, but never so far ahead that it misses what it touches.
  const glm::vec2 ahead = own.heading * (0.45F * (sight_m - shortest_sight_m));
  const float reach_m = sight_m + own.radius_m - 0.45F * (sight_m - shortest_sight_m) * glm::length(own.heading);
  struct Near {
    float gap_m = 0;
    std::uint32_t index = 0;
  };
  std::array<Near, CrowdAgent::most_neighbours + 1> nearest;
  std::size_t count = 0;
  for_each_near(own.at + Vec2(ahead), reach_m, [&](std::uint32_t other, const glm::vec2& offset, float radius_m) {
    if (glm::dot(offset, offset) > (reach_m + radius_m) * (reach_m + radius_m)) return;
    const float gap_m = glm::length(offset + ahead) - radius_m;
    if (count == CrowdAgent::most_neighbours && gap_m >= nearest[count - 1].gap_m) return;
    if (other == index || !own.is_level_with(discs_[other])) return;
    std::size_t place = count;
    for (; place > 0 && nearest[place - 1].gap_m > gap_m; --place) nearest[place] = nearest[place - 1];
    nearest[place] = {gap_m, other};
    count = std::min(count + 1, CrowdAgent::most_neighbours);
  });
  agent.neighbour_count = static_cast<std::uint8_t>(count);
  agent.contact_count = 0;
  for (std::size_t place = 0; place < count; ++place) {
    agent.neighbours[place] = nearest[place].index;
    const float closing_m_s = glm::length(discs_[nearest[place].index].velocity - own.velocity) + change_m_s;
    if (nearest[place].gap_m - own.radius_m < closing_m_s * period_s)
      agent.contact_count = static_cast<std::uint8_t>(place + 1);
  }
  agent.sight_m = count == CrowdAgent::most_neighbours ? nearest[count - 1].gap_m - own.radius_m : sight_m + 0.3F;
}

}  // namespace underfoot
