#include "scatter/gap.hpp"

#include <array>
#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scatter/gap.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#ifndef UNDERFOOT_GAP_LAYOUT
#define UNDERFOOT_GAP_LAYOUT
namespace underfoot {
namespace {

enum Number : std::uint8_t {
  built_x,
  built_z,
  built_radius,
  tipped_x,
  tipped_z,
  tipped_radius,
  gap,
  priority,
  reach,
  worst
};
using ClaimNumbers = std::array<double, worst>;

/// A run may spill this far past its end. The claims there are real neighbours or empty, so the extra verdicts hold.
constexpr std::size_t widest_vector = 8;

/// Sites `first` to `first + count` of a field.
struct Run {
  double* numbers;
  std::size_t stride;
  std::size_t first;
  std::size_t count;
};

}  // namespace
}  // namespace underfoot
#endif

HWY_BEFORE_NAMESPACE();
namespace underfoot::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Lanes = hn::CappedTag<double, widest_vector>;

/// `a(number)` and `b(number)` load the two claims. An empty site's position is not a number, and so is near nothing.
template <typename LoadA, typename LoadB>
HWY_INLINE hn::Vec<Lanes> judge(const LoadA& a, const LoadB& b) {
  const Lanes d;
  // The micrometre keeps the gap for a reader who measures it with other rounding.
  const auto room = hn::Add(hn::Max(a(gap), b(gap)), hn::Set(d, 1e-6));
  const auto within_gap = [&](int of_a, int of_b) HWY_ATTR {
    const auto x = hn::Sub(a(of_a), b(of_b));
    const auto z = hn::Sub(a(of_a + 1), b(of_b + 1));
    const auto least = hn::Add(hn::Add(a(of_a + 2), b(of_b + 2)), room);
    return hn::Lt(hn::Add(hn::Mul(x, x), hn::Mul(z, z)), hn::Mul(least, least));
  };
  const auto outranked = hn::Le(a(priority), b(priority));
  const auto clash = within_gap(built_x, built_x);
  const auto no_room = hn::Or(within_gap(tipped_x, built_x), hn::And(outranked, within_gap(tipped_x, tipped_x)));
  return hn::IfThenElse(clash, hn::IfThenElseZero(outranked, hn::Set(d, 2)),
                        hn::IfThenElseZero(no_room, hn::Set(d, 1)));
}

/// False only if neither claim can matter to the other. That is so for most pairs, and far quicker to find.
template <typename LoadA, typename LoadB>
HWY_INLINE bool may_meet(const LoadA& a, const LoadB& b) {
  const auto x = hn::Sub(a(built_x), b(built_x));
  const auto z = hn::Sub(a(built_z), b(built_z));
  const auto least = hn::Add(hn::Add(a(reach), b(reach)), hn::Max(a(gap), b(gap)));
  return !hn::AllFalse(Lanes(), hn::Lt(hn::Add(hn::Mul(x, x), hn::Mul(z, z)), hn::Mul(least, least)));
}

void judge_against_offsets(const Run& run, std::span<const std::ptrdiff_t> adjacent,
                           std::span<const std::ptrdiff_t> far) {
  const Lanes d;
  const std::size_t stride = run.stride;
  for (double* at = run.numbers + run.first; at < run.numbers + run.first + run.count; at += hn::Lanes(d)) {
    const auto own = [&](int number) HWY_ATTR { return hn::LoadU(d, at + number * stride); };
    auto verdicts = own(worst);
    for (const std::ptrdiff_t offset : adjacent) {
      verdicts = hn::Max(verdicts,
                         judge(own, [&](int number) HWY_ATTR { return hn::LoadU(d, at + offset + number * stride); }));
    }
    for (const std::ptrdiff_t offset : far) {
      const auto other = [&](int number) HWY_ATTR { return hn::LoadU(d, at + offset + number * stride); };
      if (may_meet(own, other)) verdicts = hn::Max(verdicts, judge(own, other));
    }
    hn::StoreU(verdicts, d, at + worst * stride);
  }
}

void judge_against_one(const Run& run, const ClaimNumbers& other) {
  const Lanes d;
  for (double* at = run.numbers + run.first; at < run.numbers + run.first + run.count; at += hn::Lanes(d)) {
    const auto own = [&](int number) HWY_ATTR { return hn::LoadU(d, at + number * run.stride); };
    const auto verdicts = judge(own, [&](int number) HWY_ATTR { return hn::Set(d, other[number]); });
    hn::StoreU(hn::Max(own(worst), verdicts), d, at + worst * run.stride);
  }
}

}  // namespace underfoot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace underfoot {
namespace {

HWY_EXPORT(judge_against_offsets);
HWY_EXPORT(judge_against_one);

ClaimNumbers numbers_of(const Claim& claim) {
  return {claim.built.centre.x, claim.built.centre.y, claim.built.radius, claim.tipped.centre.x, claim.tipped.centre.y,
          claim.tipped.radius,  claim.gap_m,          claim.priority,     claim.reach_m + 0.001};
}

}  // namespace

// The arrays have room at both ends for a vector that spills, and for its neighbours a row away.
void GapField::reset(const CellBlock& sites, double spacing_m) {
  sites_ = sites;
  spacing_m_ = spacing_m;
  reach_m_ = gap_m_ = 0;
  stride_ = sites.count() + 2 * (sites.columns + widest_vector);
  numbers_.resize(stride_ * (worst + 1));
  for (const Number number : {built_x, tipped_x, worst}) {
    std::ranges::fill(std::span(numbers_).subspan(number * stride_, stride_), number == worst ? 0 : not_a_number);
  }
}

std::size_t GapField::index_of(const Cell& site) const {
  return (site.row - sites_.first.row + 1) * sites_.columns + (site.column - sites_.first.column);
}

void GapField::stake(const Cell& site, const Claim& claim) {
  const ClaimNumbers numbers = numbers_of(claim);
  const std::size_t index = index_of(site);
  double* into = &numbers_[index];
  const std::size_t stride = stride_;
  for (std::size_t number = 0; number < numbers.size(); ++number) into[number * stride] = numbers[number];
  reach_m_ = std::max(reach_m_, claim.reach_m + claim.shift_m);
  gap_m_ = std::max(gap_m_, claim.gap_m);
}

void GapField::judge_among_themselves(const CellBlock& wanted) {
  // The claims at hand are usually much smaller than the largest possible, which set the field's margin.
  const double range = (2 * reach_m_ + gap_m_ + 0.005) / spacing_m_;
  const std::int64_t margin =
      std::min({wanted.first.row - sites_.first.row, sites_.first.row + sites_.rows - wanted.first.row - wanted.rows,
                wanted.first.column - sites_.first.column,
                sites_.first.column + sites_.columns - wanted.first.column - wanted.columns});
  const std::int64_t steps = std::min(floor_to_int(range) + 1, margin);
  std::vector<std::ptrdiff_t> adjacent;
  std::vector<std::ptrdiff_t> far;
  for (std::int64_t row = -steps; row <= steps; ++row) {
    for (std::int64_t column = -steps; column <= steps; ++column) {
      const Vec2 between = glm::max(glm::abs(Vec2(column, row)) - 1.0, 0.0);
      if ((row == 0 && column == 0) || glm::length(between) >= range) continue;
      (between == Vec2(0) ? adjacent : far).push_back(row * sites_.columns + column);
    }
  }
  for (std::int64_t row = 0; row < wanted.rows; ++row) {
    const Run run{numbers_.data(), stride_, index_of({wanted.first.column, wanted.first.row + row}),
                  static_cast<std::size_t>(wanted.columns)};
    HWY_DYNAMIC_DISPATCH(judge_against_offsets)(run, adjacent, far);
  }
}

void GapField::judge_against(const Claim& other) {
  const double range = other.reach_m + reach_m_ + std::max(gap_m_, other.gap_m) + 0.005;
  const CellBlock near = CellBlock::covering(Rect::around(other.built.centre, range), spacing_m_).clipped(sites_);
  for (std::int64_t row = 0; row < near.rows; ++row) {
    judge_run_against(index_of({near.first.column, near.first.row + row}), near.columns, other);
  }
}

void GapField::judge_site_against(const Cell& site, const Claim& other) { judge_run_against(index_of(site), 1, other); }

void GapField::judge_run_against(std::size_t first, std::size_t count, const Claim& other) {
  HWY_DYNAMIC_DISPATCH(judge_against_one)({numbers_.data(), stride_, first, count}, numbers_of(other));
}

GapVerdict GapField::verdict(const Cell& site) const {
  return static_cast<GapVerdict>(static_cast<int>(numbers_[worst * stride_ + index_of(site)]));
}

}  // namespace underfoot
#endif
