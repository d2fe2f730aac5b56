// The exact distance transform of Felzenszwalb and Huttenlocher (2012): down the columns, and then the lower envelope
// of one parabola for each sample of a row.
#include "terrain/waters.hpp"

namespace underfoot {

Grid<float> distances_to_water(const Grid<float>& levels_m, const Vec2& spacing_m) {
  constexpr float far = 1e12F;
  const int columns = levels_m.columns;
  Grid<float> distances(columns, levels_m.rows);
  std::vector<float>& all = distances.values;
  for (std::size_t cell = 0; cell < all.size(); ++cell) all[cell] = std::isnan(levels_m.values[cell]) ? far : 0;
  for (std::size_t cell = columns; cell < all.size(); ++cell) all[cell] = std::min(all[cell], all[cell - columns] + 1);
  for (std::size_t cell = all.size() - columns; cell-- > 0;) all[cell] = std::min(all[cell], all[cell + columns] + 1);

  struct Parabola {
    double column;
    double height;
    /// It is the lowest from here on.
    double start;
  };
  std::vector<Parabola> envelope;
  for (int row = 0; row < distances.rows; ++row) {
    envelope.clear();
    for (int column = 0; column < columns; ++column) {
      if (distances.at(column, row) == far) continue;
      const double rows_away = distances.at(column, row) * spacing_m.y / spacing_m.x;
      Parabola next{static_cast<double>(column), rows_away * rows_away, -infinity};
      for (; !envelope.empty(); envelope.pop_back()) {
        const Parabola& last = envelope.back();
        next.start = ((next.height - last.height) / (next.column - last.column) + next.column + last.column) / 2;
        if (next.start > last.start) break;
      }
      envelope.push_back(next);
    }
    std::size_t lowest = 0;
    for (int column = 0; column < columns && !envelope.empty(); ++column) {
      while (lowest + 1 < envelope.size() && envelope[lowest + 1].start < column) ++lowest;
      const double across = column - envelope[lowest].column;
      distances.at(column, row) =
          static_cast<float>(std::sqrt(across * across + envelope[lowest].height) * spacing_m.x);
    }
  }
  return distances;
}

}  // namespace underfoot
