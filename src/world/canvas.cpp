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

void Canvas::line(const Vec2& from, const Vec2& to, double width, const Color& color) const {
  const Vec2 along = to - from;
  paint(*this, Rect{glm::min(from, to), glm::max(from, to)}.grown(width + 1), color, [&](const Vec2& pixel) {
    const double share = std::clamp(glm::dot(pixel - from, along) / std::max(length_squared(along), 1e-9), 0.0, 1.0);
    return (width + 1) / 2 - glm::distance(pixel, from + along * share);
  });
}

void Canvas::for_each_pixel_in(const std::vector<Vec2>& polygon,
                               const std::function<void(int, int, bool)>& visit) const {
  Rect bounds;
  for (const Vec2& corner : polygon) bounds.include(corner);
  const auto columns_at = [&](int row) {
    const double y = row + 0.5;
    Range span{clip.max.x, clip.min.x};
    for (std::size_t to = 0, from = polygon.size() - 1; to < polygon.size(); from = to++) {
      if ((polygon[from].y <= y) == (polygon[to].y <= y)) continue;
      const double x =
          glm::mix(polygon[from].x, polygon[to].x, (y - polygon[from].y) / (polygon[to].y - polygon[from].y));
      span = {std::min(span.low, std::max(x, clip.min.x)), std::max(span.high, std::min(x, clip.max.x))};
    }
    return std::pair(static_cast<int>(floor_to_int(span.low + 0.5)), static_cast<int>(floor_to_int(span.high + 0.5)));
  };
  bounds = bounds.clipped(clip);
  for (auto row = static_cast<int>(bounds.min.y); !bounds.empty() && row < bounds.max.y; ++row) {
    const auto [first, last] = columns_at(row);
    const auto [first_above, last_above] = columns_at(row - 1);
    for (int column = first; column < last; ++column)
      visit(column, row, column == first || column < first_above || column >= last_above);
  }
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

Vec2 Legend::entry(const std::string& words) {
  canvas.text(pen + Vec2(30, 0), words, ink);
  pen.y += line_height;
  return pen + Vec2(10, 8 - line_height);
}

void Legend::add(const std::string& words, const Color& color) { canvas.fill(Rect::around(entry(words), 10), color); }

void Legend::heading(const std::string& words) {
  canvas.text(pen, words, ink);
  pen.y += line_height;
}

}  // namespace underfoot
