#pragma once

#include <map>
#include <vector>

#include "base/hash.hpp"
#include "scatter/rule.hpp"

namespace underfoot {

/// Picks the pieces for one thread's sites, remembering each place's variants as it meets them.
///
/// Weighted rendezvous hashing (Schindelhauer and Schomaker, 2005): each piece draws its own finishing time from the
/// hash, at a rate set by its weight, and the earliest wins. One piece's weight never changes the others' order.
class Picker {
 public:
  static constexpr std::uint32_t none = ~0U;

  explicit Picker(const Rule& rule) : rule_(&rule) {}

  /// `none` if the ground is too steep, too wet or too dry for every variant.
  std::uint32_t pick(const Pool& pool, const PieceClass& piece_class, const Vec2& at, const GroundPoint& ground,
                     std::uint64_t random) {
    const Variants& variants = variants_at(pool, piece_class, at);
    const double steepness = length_squared(ground.gradient);
    std::uint32_t winner = none;
    std::int64_t best = -1;
    for (const Variant& variant : variants.pieces) {
      // Among equal weights the earliest is simply the highest hash, which spares the logarithm.
      const std::uint64_t drawn = hash(random, variant.salt);
      const auto score =
          variants.weigh_the_same ? static_cast<std::int64_t>(drawn >> 1U) : score_of(drawn, variant.weight);
      const bool suits =
          !(steepness > variant.squared_gradient_max) && variant.water_depth_m.contains(ground.water_depth_m);
      const std::int64_t counted = suits ? score : -1;
      winner = counted > best ? variant.piece : winner;
      best = std::max(best, counted);
    }
    return winner;
  }

 private:
  struct Variant {
    std::uint32_t piece = 0;
    std::uint64_t salt = 0;
    double weight = 1;
    double squared_gradient_max = infinity;
    Range water_depth_m;
  };

  struct Variants {
    std::vector<Variant> pieces;
    bool weigh_the_same = true;
  };

  struct Recent {
    const Pool* pool = nullptr;
    Rect place;
    const Variants* variants = nullptr;
  };

  /// Higher for an earlier finishing time. Positive doubles order as their bits do.
  static std::int64_t score_of(std::uint64_t drawn, double rate) {
    return std::bit_cast<std::int64_t>(rate / -natural_log(unit(drawn)));
  }

  const Variants& variants_at(const Pool& pool, const PieceClass& piece_class, const Vec2& at) {
    for (const Recent& recent : recent_) {
      if (recent.pool == &pool && recent.place.contains(at)) return *recent.variants;
    }
    return enter_place(pool, piece_class, at);
  }

  const Variants& enter_place(const Pool& pool, const PieceClass& piece_class, const Vec2& at);
  [[nodiscard]] Pool choose_variants(const Pool& pool, std::size_t count, const Cell& place) const;

  const Rule* rule_;
  std::map<const Pool*, std::map<Cell, Variants>> variants_;
  /// Each pool's last place.
  std::vector<Recent> recent_;
};

}  // namespace underfoot
