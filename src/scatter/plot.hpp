#pragma once

#include <vector>

#include "scatter/circle.hpp"
#include "underfoot/base/cells.hpp"

namespace underfoot {

/// The room that something standing takes.
struct Taken {
  Circle outline;
  /// Only what has solids keeps a gap, and only from others that have.
  double gap_m = 0;
  bool is_solid = false;
  /// The field that it stands on, and its spawner's `block`. Only spawns take fields.
  Cell field;
  int block = 0;
};

/// What is taken in a rectangle of ground, by fields of 1 by 1 m.
class Plot {
 public:
  /// Empties it. No outline or gap that it is asked about will reach more than `reach_m` from its field.
  void reset(const Rect& region, double reach_m);

  /// With `take_fields`, all that a spawn takes. Outlines count at once, since solids keep apart within a cluster too.
  void take_outline(const Taken& taken);
  void take_fields(const Taken& taken);

  /// Whether a spawn with this `block` may stand there, as far as fields go.
  [[nodiscard]] bool has_fields_for(const Cell& field, int block) const {
    if ((flags_[fields_.index_of(field)] & (block > 0 ? blocked | stood_on : blocked)) != 0) return false;
    return block < 2 || are_rings_empty(field, block - 1);
  }
  [[nodiscard]] bool has_room_for(const Taken& wanted) const;

 private:
  static constexpr std::uint8_t blocked = 1;
  static constexpr std::uint8_t stood_on = 2;
  static constexpr std::uint8_t near_a_solid = 4;

  [[nodiscard]] bool are_rings_empty(const Cell& field, int rings) const;
  void mark(const CellBlock& fields, std::uint8_t flag);

  /// Where the fields are of all that can come too near `taken`.
  [[nodiscard]] Rect reach_of(const Taken& taken) const { return taken.outline.bounds().grown(reach_m_ + taken.gap_m); }

  CellBlock fields_;
  double reach_m_ = 0;
  std::vector<std::uint8_t> flags_;
  struct Bucket {
    std::vector<Taken> solid;
    std::vector<Circle> soft;
  };
  /// Each lists the outlines that reach its square.
  std::vector<Bucket> buckets_;
  CellBlock squares_;
  double square_m_ = 0;
};

}  // namespace underfoot
