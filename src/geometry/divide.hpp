#pragma once

#include <functional>

#include "geometry/polygon.hpp"

namespace underfoot {

using DivisionVisitor = std::function<void(Polygon part, std::span<const std::uint32_t> items)>;

/// Halves `polygon` until few of `items` reach each part, and visits each part with those, in their given order.
/// Cutting a large floor by many things then takes time in proportion to their number, not to its square.
/// `items` are indices into `boxes`. With `in_plan`, heights count for nothing.
void divide_among(Polygon polygon, std::span<const std::uint32_t> items, std::span<const Box> boxes, bool in_plan,
                  const DivisionVisitor& visit);

}  // namespace underfoot
