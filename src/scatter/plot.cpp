#include "scatter/plot.hpp"

namespace underfoot {

void Plot::reset(const Rect& region, double reach_m) {
  fields_ = CellBlock::covering(region.grown(reach_m), 1);
  reach_m_ = reach_m;
  flags_.assign(fields_.count(), 0);
  solid_.clear();
  soft_.clear();
}

void Plot::mark(const CellBlock& fields, std::uint8_t flag) {
  const CellBlock own = fields.clipped(fields_);
  for (std::int64_t row = own.first.row; row < own.first.row + own.rows; ++row) {
    const std::size_t first = index_of({own.first.column, row});
    for (std::int64_t column = 0; column < own.columns; ++column) flags_[first + column] |= flag;
  }
}

void Plot::take_outline(const Taken& taken) {
  if (!taken.is_solid) {
    soft_.push_back(taken.outline);
    return;
  }
  const CellBlock near = CellBlock::covering(taken.outline.bounds().grown(reach_m_), 1).clipped(fields_);
  mark(near, near_a_solid);
  if (CellBlock::covering(taken.outline.bounds().grown(taken.gap_m), 1).clipped(fields_).count() > 0) {
    solid_.push_back(taken);
  }
}

void Plot::take_fields(const Taken& taken) {
  const CellBlock own{taken.field, 1, 1};
  if (taken.block >= 0) mark(own, stood_on);
  if (taken.block > 0) mark(own.grown(taken.block - 1), blocked);
}

bool Plot::are_rings_empty(const Cell& field, int rings) const {
  for (std::int64_t row = field.row - rings; row <= field.row + rings; ++row) {
    const std::size_t first = index_of({field.column - rings, row});
    for (int column = 0; column <= 2 * rings; ++column) {
      if ((flags_[first + column] & stood_on) != 0) return false;
    }
  }
  return true;
}

bool Plot::has_room_for(const Taken& wanted) const {
  if (!wanted.is_solid && (flags_[index_of(wanted.field)] & near_a_solid) == 0) return true;
  const auto is_within = [&](const Circle& other, double gap_m) {
    const double least_m = other.radius + wanted.outline.radius + gap_m;
    return length_squared(other.centre - wanted.outline.centre) < least_m * least_m;
  };
  for (const Taken& other : solid_) {
    if (is_within(other.outline, wanted.is_solid ? std::max(other.gap_m, wanted.gap_m) : 0)) return false;
  }
  return !wanted.is_solid || std::ranges::none_of(soft_, [&](const Circle& other) { return is_within(other, 0); });
}

}  // namespace underfoot
