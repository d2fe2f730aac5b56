#pragma once

#include <cstdint>
#include <string>

#include "base/hash.hpp"
#include "underfoot/base/color.hpp"
#include "underfoot/base/grid.hpp"
#include "underfoot/base/math.hpp"

namespace underfoot::examples {

class Random {
 public:
  explicit Random(std::string_view name) : seed_(hash_text(0, name)) {}

  double between(double low, double high) { return Range{low, high}.at(unit(hash(seed_, rolls_++))); }

 private:
  std::uint64_t seed_;
  std::uint64_t rolls_ = 0;
};

/// A stroke of paint along a curve. Points and widths are shares of the sheet, and colours are sRGB from 0 to 1.
struct Stroke {
  Vec2 from{0};
  Vec2 to{0};
  /// How far its middle bows to the side.
  Vec2 bow{0};
  double width = 0.01;
  /// Where along it it is widest: 0 for a blade of grass, and about 0.4 for a leaf.
  double belly = 0;
  Vec3 color{0};
  Vec3 tip_color{0};

  [[nodiscard]] Vec2 at(double share) const { return glm::mix(from, to, share) + bow * (4 * share * (1 - share)); }
};

/// A square texture of leaves on nothing.
class Sheet {
 public:
  /// Filtering mixes the `ground` colour in at each edge, so it should be the leaves'.
  Sheet(int side_px, const Vec3& ground);

  void paint(const Stroke& stroke);
  void fill(const Rect& area, const Vec3& color);
  [[nodiscard]] std::string png() const;

 private:
  void dab(const Vec2& centre_px, double radius_px, const Vec3& color);

  Grid<Color> colors_;
  Grid<std::uint8_t> alpha_;
};

}  // namespace underfoot::examples
