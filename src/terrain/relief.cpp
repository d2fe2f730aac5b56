#include "terrain/relief.hpp"

namespace underfoot {
namespace {

/// The value that `share` of them are under.
double quantile(std::vector<float> values, double share) {
  if (values.empty()) return 0;
  const auto nth = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, nth);
  return *nth;
}

template <typename Value>
Grid<float> over(const Relief& relief, const Value& value_at) {
  Grid<float> grid(relief.heights.columns, relief.heights.rows);
  for (int row = 0; row < grid.rows; ++row) {
    for (int column = 0; column < grid.columns; ++column) {
      grid.at(column, row) = static_cast<float>(value_at(relief.point(column, row), column, row));
    }
  }
  return grid;
}

Vec2 bent(std::uint64_t seed, const Vec2& point, double amount) {
  return point + amount * Vec2(swell(hash(seed, 0), point * 0.8, 2), swell(hash(seed, 1), point * 0.8, 2));
}

/// Negative at sea, 0 on the coast, and 1 furthest from it.
Grid<float> inland_of(const Relief& relief, const LandSettings& settings, std::uint64_t seed) {
  const bool is_island = settings.form == LandSettings::Form::island;
  const SinCos seaward = sin_cos_deg(360 * unit(hash(seed, 0)));
  const double span = std::sqrt(relief.size.x * relief.size.y);
  Grid<float> inland = over(relief, [&](const Vec2& point, int /*column*/, int /*row*/) {
    const Vec2 place = point / relief.size * 2.0 - 1.0;
    const double bays = swell(hash(seed, 1), bent(hash(seed, 2), point / span * 2.6, 0.7), 3) +
                        0.34 * swell(hash(seed, 3), point * 2.0, 4);
    if (!is_island) return 0.9 * bays - 0.7 * (place.x * seaward.cos + place.y * seaward.sin);
    const Vec2 fourth = place * place * place * place;
    const double rim = (1 - fourth.x) * (1 - fourth.y);
    return rim * std::max(1.6 + 1.7 * bays - 0.7 * glm::length(place), 0.0);
  });
  const double sea = settings.sea.value_or(is_island ? 0.55 : 0.15);
  const double top = std::ranges::max(inland.values);
  double coast = quantile(inland.values, sea) - (sea == 0 ? 0.2 : 0);
  if (is_island) coast = std::max(coast, 0.2 * top);
  for (float& value : inland.values) value = static_cast<float>((value - coast) / std::max(top - coast, 0.01));
  return inland;
}

Grid<float> highness_of(const Relief& relief, const Grid<float>& inland, double share, std::uint64_t seed) {
  Grid<float> highness = over(relief, [&](const Vec2& point, int column, int row) {
    return swell(seed, point * 0.55, 2) + 0.55 * inland.at(column, row);
  });
  std::vector<float> ashore;
  for (std::size_t cell = 0; cell < inland.values.size(); ++cell) {
    if (inland.values[cell] > 0) ashore.push_back(highness.values[cell]);
  }
  const double foot = quantile(std::move(ashore), 1 - share);
  for (float& value : highness.values)
    value = share == 0 ? 0 : static_cast<float>(ease(foot - 0.14, foot + 0.22, value));
  return highness;
}

}  // namespace

Relief raise_relief(const LandSettings& settings, const Vec2& size, const glm::ivec2& samples, std::uint64_t seed) {
  Relief relief{size, {samples.x, samples.y}};
  const Grid<float> inland = inland_of(relief, settings, hash_text(seed, "coast"));
  relief.highness = highness_of(relief, inland, settings.high_ground, hash_text(seed, "high ground"));
  const std::uint64_t random = hash_text(seed, "hills");
  // The coast rises over about a hill's width, however large the map.
  const double shore = std::min(0.45, 2 / std::min(size.x, size.y));
  relief.heights = over(relief, [&](const Vec2& point, int column, int row) {
    const double from_sea = inland.at(column, row);
    if (from_sea <= 0) return 0.3 * from_sea / (1.5 * shore - from_sea);
    const Vec2 at = bent(hash(random, 0), point, 0.5);
    const double hills = std::max(0.0, 0.5 + 1.5 * swell(hash(random, 1), at * 1.2, 4));
    const double ridges = 1 - 2.2 * std::abs(swell(hash(random, 2), at * 0.9, 4));
    const double high = relief.highness.at(column, row);
    const double rise = ease(0, shore * (1 - 0.6 * high), from_sea);
    return 0.14 * from_sea + rise * (0.36 * hills + high * (0.2 + 0.42 * ridges * std::abs(ridges)));
  });
  return relief;
}

}  // namespace underfoot
