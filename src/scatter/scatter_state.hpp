#pragma once

#include "scatter/grow.hpp"
#include "scatter/object_pool.hpp"
#include "scatter/plot.hpp"
#include "scatter/removals.hpp"

namespace underfoot {

struct Scatter::State {
  /// What no edit changes.
  struct Fixed {
    Warnings warnings;
    Rule rule;
    mutable ObjectPool<Workspace> workspaces;
  };

  explicit State(std::shared_ptr<const Fixed> shared) : fixed(std::move(shared)), rule(fixed->rule) {}

  std::shared_ptr<const Fixed> fixed;
  const Rule& rule;
  HandPlacements by_hand;
  Removals removals;
  /// Added in a saved game, and of pieces that the kit no longer has.
  std::vector<AddedPiece> unknown_added;

  [[nodiscard]] bool grows(const Lattice& lattice, std::optional<std::size_t> piece_class) const;
  [[nodiscard]] double sites_in(const Rect& region, std::optional<std::size_t> piece_class) const;
  /// The part of `region` that has ground. Throws if it is past the limit.
  [[nodiscard]] Rect checked(const Rect& region, std::optional<std::size_t> piece_class) const;
  [[nodiscard]] double tile_size_m(std::optional<std::size_t> piece_class) const;
  /// Of the hand placements that the lattices' pieces in `tile` make way for.
  [[nodiscard]] std::vector<Claim> hand_claims(const Rect& tile, Seen seen) const;
  void grow_lattice(const Lattice& lattice, const Rect& tile, std::optional<std::size_t> piece_class, Seen seen,
                    std::vector<Placement>& placements) const;
  /// What spawners keep clear of. Nothing that is done in a game changes it.
  [[nodiscard]] std::vector<Taken> solids_as_grown(const Rect& region) const;
  /// What stands on the ground.
  [[nodiscard]] std::vector<Placement> grow_standing(const Rect& tile, std::optional<std::size_t> piece_class,
                                                     Seen seen) const;
  /// What is attached in `tile`, wherever its host stands.
  [[nodiscard]] std::vector<Placement> grow_attached(const Rect& tile, std::optional<std::size_t> piece_class,
                                                     Seen seen) const;
  [[nodiscard]] std::vector<Placement> grow_tile(const Rect& tile, std::optional<std::size_t> piece_class,
                                                 Seen seen = Seen::with_edits) const;
  [[nodiscard]] std::optional<Placement> find(const SiteName& name, Seen seen) const;
  /// Stands a hand placement, and warns if another is within its gap.
  Placement place(HandEntry entry, const std::string& key, Warnings& found);
};

}  // namespace underfoot
