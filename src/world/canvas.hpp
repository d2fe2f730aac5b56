#pragma once

#include <functional>
#include <string>

#include "underfoot/base/color.hpp"
#include "underfoot/base/grid.hpp"
#include "underfoot/base/math.hpp"

namespace underfoot {

/// Simple drawing on a picture, in pixels. Nothing is drawn outside `clip`.
struct Canvas {
  Grid<Color>* picture;
  Rect clip;

  void fill(const Rect& rect, const Color& color) const;
  /// With a soft edge. One smaller than a pixel is faint.
  void disc(const Vec2& centre, double radius, const Color& color) const;
  void ring(const Vec2& centre, double radius, double width, const Color& color) const;
  void line(const Vec2& from, const Vec2& to, double width, const Color& color) const;
  /// Visits each pixel whose middle is in a convex polygon, and says whether it is on the polygon's rim.
  void for_each_pixel_in(const std::vector<Vec2>& polygon,
                         const std::function<void(int column, int row, bool is_rim)>& visit) const;
  /// Capitals are 14 pixels tall. Anything but ASCII shows as `?`.
  void text(const Vec2& top_left, const std::string& words, const Color& color) const;
};

/// A list of what each colour or symbol means, written from the top down.
struct Legend {
  static constexpr int line_height = 28;

  Canvas canvas;
  Vec2 pen;
  Color ink;

  /// Returns the middle of the space left for the line's symbol.
  Vec2 entry(const std::string& words);
  /// An entry whose symbol is a square of that colour.
  void add(const std::string& words, const Color& color);
  void heading(const std::string& words);
  void skip_half_a_line() { pen.y += line_height / 2.0; }
};

Color mix(const Color& from, const Color& to, double share);

}  // namespace underfoot
