#include "scatter/plot.hpp"

namespace underfoot {

void Plot::reset(const Rect& region, double reach_m) {
  fields_ = CellBlock::covering(region.grown(reach_m), 1);
  reach_m_ = reach_m;
  flags_.assign(fields_.count(), 0);
  square_m_ = std::max(8.0, 2 * std::ceil(reach_m));
  squares_ = CellBlock::covering(region.grown(reach_m + 1), square_m_);
  buckets_.resize(squares_.count());
  for (Bucket& bucket : buckets_) {
    bucket.solid.clear();
    bucket.soft.clear();
  }
}

void Plot::mark(const CellBlock& fields, std::uint8_t flag) {
  const CellBlock own = fields.clipped(fields_);
  for (std::int64_t row = own.first.row; row < own.first.row + own.rows; ++row) {
    const std::size_t first = fields_.index_of({own.first.column, row});
    for (std::int64_t column = 0; column < own.columns; ++column) flags_[first + column] |= flag;
  }
}

void Plot::take_outline(const Taken& taken) {
  const CellBlock squares = CellBlock::covering(reach_of(taken), square_m_).clipped(squares_);
  for (std::size_t index = 0; index < squares.count(); ++index) {
    Bucket& bucket = buckets_[squares_.index_of(squares[index])];
    taken.is_solid ? bucket.solid.push_back(taken) : bucket.soft.push_back(taken.outline);
  }
  if (!taken.is_solid) return;
  mark(CellBlock::covering(taken.outline.bounds().grown(reach_m_), 1), near_a_solid);
  // The fields in the square that fits in it are settled at once.
  mark(CellBlock::covering(Rect::around(taken.outline.centre, 0.7 * taken.outline.radius), 1).grown(-1), blocked);
}

void Plot::take_fields(const Taken& taken) {
  if (taken.block > 1) mark(CellBlock{taken.field, 1, 1}.grown(taken.block - 1), blocked);
  if (fields_.contains(taken.field))
    flags_[fields_.index_of(taken.field)] |= taken.block > 0 ? blocked | stood_on : stood_on;
}

bool Plot::are_rings_empty(const Cell& field, int rings) const {
  for (std::int64_t row = field.row - rings; row <= field.row + rings; ++row) {
    const std::size_t first = fields_.index_of({field.column - rings, row});
    for (int column = 0; column <= 2 * rings; ++column) {
      if ((flags_[first + column] & stood_on) != 0) return false;
    }
  }
  return true;
}

bool Plot::has_room_for(const Taken& wanted) const {
  if (!wanted.is_solid && (flags_[fields_.index_of(wanted.field)] & near_a_solid) == 0) return true;
  const auto is_within = [&](const Circle& other, double gap_m) {
    const double least_m = other.radius + wanted.outline.radius + gap_m;
    return length_squared(other.centre - wanted.outline.centre) < least_m * least_m;
  };
  const Bucket& bucket = buckets_[squares_.index_of(Cell::holding(wanted.outline.centre, square_m_))];
  for (const Taken& other : bucket.solid) {
    if (is_within(other.outline, wanted.is_solid ? std::max(other.gap_m, wanted.gap_m) : 0)) return false;
  }
  return !wanted.is_solid ||
         std::ranges::none_of(bucket.soft, [&](const Circle& other) { return is_within(other, 0); });
}

}  // namespace underfoot
