#include "world/canvas.hpp"

#include <array>
#include <vector>

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_easy_font.h>
#pragma GCC diagnostic pop

namespace underfoot {
namespace {

/// `cover(pixel centre)` gives each pixel's share of `color`.
template <typename Cover>
void paint(const Canvas& canvas, const Rect& bounds, const Color& color, const Cover& cover) {
  const Rect shown = bounds.clipped(canvas.clip);
  if (shown.empty()) return;
  for (auto row = static_cast<int>(shown.min.y); row < shown.max.y; ++row) {
    for (auto column = static_cast<int>(shown.min.x); column < shown.max.x; ++column) {
      Color& pixel = canvas.picture->at(column, row);
      pixel = mix(pixel, color, std::clamp(cover(Vec2(column, row) + 0.5), 0.0, 1.0));
    }
  }
}

}  // namespace

Color mix(const Color& from, const Color& to, double share) {
  const auto channel = [&](double a, double b) {
    return static_cast<std::uint8_t>(floor_to_int(a + (b - a) * share + 0.5));
  };
  return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue)};
}

void Canvas::fill(const Rect& rect, const Color& color) const {
  paint(*this, rect, color, [](const Vec2& /*pixel*/) { return 1.0; });
}

void Canvas::disc(const Vec2& centre, double radius, const Color& color) const {
  paint(*this, Rect::around(centre, radius + 1), color,
        [&](const Vec2& pixel) { return std::min(radius + 0.5 - glm::distance(pixel, centre), 3 * radius * radius); });
}

void Canvas::ring(const Vec2& centre, double radius, double width, const Color& color) const {
  paint(*this, Rect::around(centre, radius + width + 1), color,
        [&](const Vec2& pixel) { return (width + 1) / 2 - std::abs(glm::distance(pixel, centre) - radius); });
}

void Canvas::text(const Vec2& top_left, const std::string& words, const Color& color) const {
  struct Corner {
    float x, y, z;
    std::uint32_t color;
  };
  using Quad = std::array<Corner, 4>;
  std::string ascii;
  for (const unsigned char byte : words) {
    const bool continues_a_character = (byte & 0xc0U) == 0x80;
    if (!continues_a_character) ascii += byte >= ' ' && byte <= '~' ? static_cast<char>(byte) : '?';
  }
  std::vector<Quad> quads(ascii.size() * 16 + 1);
  quads.resize(
      stb_easy_font_print(0, 0, ascii.data(), nullptr, quads.data(), static_cast<int>(quads.size() * sizeof(Quad))));
  for (const Quad& quad : quads) {
    fill({top_left + Vec2(quad[0].x, quad[0].y) * 2.0, top_left + Vec2(quad[2].x, quad[2].y) * 2.0}, color);
  }
}

}  // namespace underfoot
