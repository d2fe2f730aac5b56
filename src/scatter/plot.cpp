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
  mark(CellBlock::covering(taken.outline.bounds().grown(reach_m_), 1), near_a_solid);
  // The fields in the square that fits in it are settled at once.
  mark(CellBlock::covering(Rect::around(taken.outline.centre, 0.7 * taken.outline.radius), 1).grown(-1), blocked);
  if (CellBlock::covering(taken.outline.bounds().grown(taken.gap_m), 1).clipped(fields_).count() > 0) {
    solid_.push_back(taken);
  }
}

void Plot::take_fields(const Taken& taken) {
  if (taken.block > 1) mark(CellBlock{taken.field, 1, 1}.grown(taken.block - 1), blocked);
  const bool is_inside =
      static_cast<std::uint64_t>(taken.field.column - fields_.first.column) <
          static_cast<std::uint64_t>(fields_.columns) &&
      static_cast<std::uint64_t>(taken.field.row - fields_.first.row) < static_cast<std::uint64_t>(fields_.rows);
  if (is_inside) flags_[index_of(taken.field)] |= taken.block > 0 ? blocked | stood_on : stood_on;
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
