#pragma once

#include "audit/audit.hpp"
#include "audit/survey.hpp"

namespace underfoot {

/// The highest zone at each pixel, which is drawn before it is known what can be reached.
class ZoneMap {
 public:
  ZoneMap(const Rect& bounds, int pixels, double ceiling_m = infinity);

  void draw(const Survey& survey, std::uint32_t first_zone);

  [[nodiscard]] ReachMap finish(const std::vector<Reach>& reach) &&;

 private:
  Rect bounds_;
  double pixel_m_;
  double ceiling_m_;
  Grid<std::uint32_t> zones_;
  Grid<float> heights_m_;
};

}  // namespace underfoot
