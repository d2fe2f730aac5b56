#include "world/terrain_map.hpp"

#include "underfoot/base/parallel.hpp"
#include "world/canvas.hpp"
#include "world/shading.hpp"

namespace underfoot {

Grid<Color> draw_terrain_map(const Surface& surface, const Biomes& biomes, const Rect& bounds, unsigned threads,
                             Progress& progress) {
  const double longest_m = std::max(bounds.size().x, bounds.size().y);
  const Vec2 size = glm::max(glm::round(bounds.size() * std::clamp(longest_m, 1024.0, 2048.0) / longest_m), 1.0);
  Grid<Color> picture(static_cast<int>(size.x), static_cast<int>(size.y));
  progress.begin("drawing the map", picture.rows);
  parallel_for(picture.rows, threads, [&](std::size_t row) {
    for (int column = 0; column < picture.columns; ++column) {
      // Two points, since a pixel may cover both triangles of a square.
      const auto at = [&](double within) {
        return shade(surface, biomes, bounds.min + (Vec2(column, row) + within) / size * bounds.size());
      };
      picture.at(column, static_cast<int>(row)) = mix(at(0.3), at(0.7), 0.5);
    }
    progress.step();
  });
  return picture;
}

}  // namespace underfoot
