#include "sheet.hpp"

#include "formats/image.hpp"

namespace underfoot::examples {
namespace {

Color color_of(const Vec3& color) {
  const glm::vec<3, std::uint8_t> bytes(glm::clamp(color, 0.0, 1.0) * 255.0);
  return {bytes.x, bytes.y, bytes.z};
}

}  // namespace

Sheet::Sheet(int side_px, const Vec3& ground) : colors_(side_px, side_px, color_of(ground)), alpha_(side_px, side_px) {}

void Sheet::dab(const Vec2& centre_px, double radius_px, const Vec3& color) {
  const glm::ivec2 first = glm::max(centre_px - radius_px - 1.0, 0.0);
  const glm::ivec2 last = glm::min(centre_px + radius_px + 1.0, colors_.columns - 1.0);
  for (int row = first.y; row <= last.y; ++row) {
    for (int column = first.x; column <= last.x; ++column) {
      const double cover = std::min(radius_px + 0.5 - glm::distance(Vec2(column, row) + 0.5, centre_px), 1.0);
      if (cover <= 0) continue;
      std::uint8_t& alpha = alpha_.at(column, row);
      if (cover > 0.5 || alpha == 0) colors_.at(column, row) = color_of(color);
      alpha = std::max(alpha, static_cast<std::uint8_t>(255 * cover));
    }
  }
}

void Sheet::paint(const Stroke& stroke) {
  const double side_px = colors_.columns;
  const int steps = 2 + static_cast<int>(2 * side_px * glm::distance(stroke.from, stroke.to));
  for (int step = 0; step <= steps; ++step) {
    const double along = static_cast<double>(step) / steps;
    const double past = (along - stroke.belly) / (along < stroke.belly ? stroke.belly : 1 - stroke.belly);
    dab(stroke.at(along) * side_px, stroke.width / 2 * side_px * (1 - past * past),
        glm::mix(stroke.color, stroke.tip_color, along));
  }
}

void Sheet::fill(const Rect& area, const Vec3& color) {
  for (int index = 0; index < colors_.columns * colors_.rows; ++index) {
    if (!area.contains((Vec2(index % colors_.columns, index / colors_.columns) + 0.5) / (1.0 * colors_.rows))) continue;
    colors_.values[index] = color_of(color);
    alpha_.values[index] = 255;
  }
}

std::string Sheet::png() const { return write_png(colors_, alpha_); }

}  // namespace underfoot::examples
