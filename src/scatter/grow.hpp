#pragma once

#include <optional>
#include <vector>

#include "scatter/candidate.hpp"
#include "scatter/hand_placements.hpp"

namespace underfoot {

/// The room that a candidate with solids asks for. A coarser lattice outranks a finer one, or a landform would
/// seldom outlast all the rocks round it.
inline Claim claim_of(const Rule& rule, const Lattice& lattice, const Candidate& candidate) {
  const RulePiece& piece = rule.pieces[candidate.piece];
  const Circle built = outline(rule, candidate, 0);
  const Circle tipped = outline(rule, candidate, candidate.pose);
  const double overhang = candidate.sine_of_lean * candidate.scale;
  const double built_shift = piece.poses[0].extent_m.at(0.5) * overhang;
  const double tipped_shift = piece.poses[candidate.pose].extent_m.at(0.5) * overhang;
  return {built,
          tipped,
          rule.classes[piece.piece_class].gap_m,
          static_cast<double>((lattice.rank << 32) + candidate.priority),
          std::max(built.radius, tipped.radius + std::abs(tipped_shift - built_shift)),
          std::abs(built_shift)};
}

/// Whether a query shows what has been placed and removed since the world was loaded. As grown, pieces added
/// then still stand, but displace nothing.
enum class Seen : std::uint8_t { with_edits, as_grown };

struct Survivor {
  const Candidate* candidate = nullptr;
  GapVerdict verdict = GapVerdict::as_wished;
};

/// Memory that `grow` uses again from one call to the next. Fresh pages would cost a fifth of its time.
struct Workspace {
  std::vector<Candidate> candidates;
  std::vector<Survivor> survivors;
  GapField field;
};

/// Adds the lattice's placements in `region`, of one class or of all, row by row.
/// They make way for the claims `by_hand`.
void grow(const Rule& rule, const Lattice& lattice, std::span<const Claim> by_hand, const Rect& region,
          std::optional<std::size_t> piece_class, Workspace& workspace, std::vector<Placement>& placements);

}  // namespace underfoot
