#include "scatter/picker.hpp"

namespace underfoot {

Pool Picker::choose_variants(const Pool& pool, std::size_t count, const Cell& place) const {
  const std::uint64_t random = hash(rule_->place_seed, place.column, place.row);
  std::vector<std::pair<std::int64_t, std::uint32_t>> race;
  for (const std::uint32_t index : pool) {
    // Sites weigh the variants again, so a heavy piece needs only some help here and a light one no handicap.
    // That keeps each piece's share of the world near its weight's.
    const RulePiece& piece = rule_->pieces[index];
    race.emplace_back(
        -score_of(hash(random, piece.salt), count > 1 ? std::sqrt(std::max(piece.weight, 1.0)) : piece.weight), index);
  }
  std::ranges::partial_sort(race, race.begin() + static_cast<std::ptrdiff_t>(count));
  Pool variants;
  for (std::size_t rank = 0; rank < count; ++rank) variants.push_back(race[rank].second);
  return variants;
}

const Picker::Variants& Picker::enter_place(const Pool& pool, const PieceClass& piece_class, const Vec2& at) {
  const auto count = static_cast<std::size_t>(piece_class.variants);
  const bool is_limited = count > 0 && pool.size() > count;
  const Cell place = is_limited ? Cell::holding(at, piece_class.place_m) : Cell{};
  Variants& variants = variants_[&pool][place];
  if (variants.pieces.empty()) {
    for (const std::uint32_t index : is_limited ? choose_variants(pool, count, place) : pool) {
      const RulePiece& piece = rule_->pieces[index];
      variants.pieces.push_back({index, piece.salt, piece.weight, piece.squared_gradient_max, piece.water_depth_m});
      variants.weigh_the_same = variants.weigh_the_same && piece.weight == variants.pieces.front().weight;
    }
  }
  auto recent = std::ranges::find(recent_, &pool, &Recent::pool);
  if (recent == recent_.end()) recent = recent_.emplace(recent);
  // Shrunk, so that rounding at an edge is always decided by the division above.
  *recent = {&pool, is_limited ? place.bounds(piece_class.place_m).grown(-1e-4) : Rect::everywhere(), &variants};
  return variants;
}

}  // namespace underfoot
