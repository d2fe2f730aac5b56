#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "underfoot/base/error.hpp"
#include "underfoot/base/parallel.hpp"
#include "underfoot/base/progress.hpp"
#include "underfoot/geometry/surface.hpp"
#include "underfoot/piece/piece.hpp"
#include "underfoot/scatter/placement.hpp"
#include "underfoot/scatter/placement_edits.hpp"
#include "underfoot/scatter/settings.hpp"
#include "underfoot/terrain/biome.hpp"

namespace underfoot {

/// One query covers at most this many sites.
inline constexpr double query_limit_sites = 2e10;

class Obstacle;

/// All that decides which pieces stand on one surface.
struct ScatterInput {
  /// Another seed moves every piece that the rule places.
  std::uint64_t seed = 0;
  /// Begins each key, and seeds the random placement, so that surfaces do not repeat one another.
  std::string surface_id = "ground";
  /// The ground to stand them on.
  std::shared_ptr<const Surface> surface = std::make_shared<FlatSurface>();
  /// They decide each class's chance at a point.
  Biomes biomes{};
  /// The pieces to choose from.
  Kit kit;
  /// The rule, and what is placed by hand.
  ScatterSettings settings;
  /// Whether it takes the hand placements and exclusions that name no surface.
  bool is_main_surface = true;
  /// The rule grows nothing inside it. It may be null.
  std::shared_ptr<const Obstacle> obstacle{};

  /// Whether a hand placement or an exclusion with that `surface` belongs here.
  [[nodiscard]] bool is_on(const std::string& id) const { return id.empty() ? is_main_surface : id == surface_id; }
};

/// The pieces that stand on one surface. A placement depends only on the input and on its neighbouring sites, never
/// on the region or the order of queries. Queries may come from any thread. A copy is cheap, and later changes to one
/// do not reach the other.
class Scatter {
 public:
  /// Throws an Error, at the world file's key, for a bad value or an unknown name.
  explicit Scatter(ScatterInput input);

  /// The placements whose `at` is in `region`, of one class or of all.
  [[nodiscard]] std::vector<Placement> placements_in(const Rect& region,
                                                     std::optional<std::size_t> piece_class = std::nullopt) const;

  /// Takes one tile's placements on any thread, and returns what is to be done with them in the tiles' order.
  using TileVisitor = std::function<InTurn(std::vector<Placement> placements)>;
  /// Works through a region of any size in constant memory. The order does not depend on `threads`.
  void for_each_tile(const Rect& region, unsigned threads, Progress& progress, const TileVisitor& visit) const;

  /// Stands a piece by hand, and clears the rule's pieces from its gap. Adds to `warnings` if another hand placement
  /// is within the gap. Throws an Error for an unknown piece, a bad value or a point off the ground.
  /// Its numbers are rounded to thousandths.
  Placement place(const HandPlacement& hand, Warnings& warnings);
  /// Whether the ground there can take the piece, with its gap from every solid that stands. A piece with no solids
  /// need only be outside them.
  [[nodiscard]] bool can_place(const HandPlacement& hand) const;
  /// Whether an exclusion, a road or a built thing keeps plants off that point of the ground.
  [[nodiscard]] bool is_left_bare(const Vec3& point) const;
  /// Stands a piece if it `can_place`, and changes nothing else.
  std::optional<Placement> plant(const HandPlacement& hand);
  /// The placement with that key, if it stands.
  [[nodiscard]] std::optional<Placement> find(const std::string& key) const;
  /// Takes a piece away with what is attached to it, and changes nothing else. Nothing if none has that key.
  std::optional<Placement> remove(const std::string& key);

  /// All that `place`, `plant` and `remove` have done.
  [[nodiscard]] PlacementEdits edits() const;
  /// Replaces them. Throws an Error for a bad value, and then changes nothing.
  void set_edits(const PlacementEdits& edits);
  /// The edits that do not apply, because their site grows something else or the kit has lost their piece.
  /// They are kept all the same. Those on ground that has not been streamed in cannot be judged, and are left out.
  [[nodiscard]] std::vector<std::string> stale_keys() const;
  /// Equal for scatters that grow the same pieces and solids, whatever their edits and however they are drawn.
  [[nodiscard]] std::uint64_t fingerprint() const;
  /// If this rises during a query, the ground or the biomes have open questions and the result is incomplete.
  [[nodiscard]] std::uint64_t misses() const;
  /// How much work a query of `region` is.
  [[nodiscard]] double sites_in(const Rect& region) const;

  /// Holds every placement that a change of the ground in `region` can have changed.
  [[nodiscard]] Rect region_changed_by_ground(const Rect& region) const;
  /// Holds every placement that `place` or `remove` can have changed with `placed`.
  [[nodiscard]] Rect region_changed_by(const Placement& placed) const;
  /// Holds whatever stands on the site that the key names. Empty if it names none of this surface.
  [[nodiscard]] Rect region_of(const std::string& key) const;
  /// Holds every hand placement.
  [[nodiscard]] Rect hand_placed_bounds() const;

  /// Names the site, such as `ground:rock:12:-5`.
  [[nodiscard]] std::string key_of(const Placement& placement) const;
  /// Adds `key_of` to the end of `text`, to save making a string.
  void append_key(std::string& text, const Placement& placement) const;
  /// `biome/name`, for a placement that `is_spawned`.
  [[nodiscard]] const std::string& spawner_of(const Placement& spawned) const;
  /// The key of its cluster's first member. Empty unless its spawner makes clusters.
  [[nodiscard]] std::string cluster_of(const Placement& placement) const;
  /// Empty unless it is attached.
  [[nodiscard]] std::string host_key_of(const Placement& attached) const;
  /// In the surface's space and the manifest's order, with directions of unit length.
  [[nodiscard]] std::vector<Socket> sockets_of(const Placement& placement) const;
  /// From the piece's own space, as its model and solids have it, to the surface's.
  [[nodiscard]] Transform transform_of(const Placement& placement) const;
  /// In the piece's own space. None if it is walked over or its class has no collision.
  [[nodiscard]] std::span<const Polytope> solids_of(std::size_t piece) const;
  /// No piece of the class reaches further than this from its `at`.
  [[nodiscard]] double reach_of(std::size_t piece_class) const;
  /// The distance between the class's sites, on its own lattice or the one it shares.
  [[nodiscard]] double lattice_of(std::size_t piece_class) const;
  /// The names of its spawners, as `spawner_of` gives them.
  [[nodiscard]] std::vector<std::string> spawner_names() const;
  /// The most of its pieces to expect in a square metre, before gaps, blocks and budgets.
  [[nodiscard]] double density_of(std::size_t piece_class) const;
  /// The index in `classes()` for an index in `kit()`.
  [[nodiscard]] std::size_t class_of(std::size_t piece) const;

  /// Sorted by id.
  [[nodiscard]] const Kit& kit() const;
  /// The settings' classes, then any that only manifests name.
  [[nodiscard]] const std::vector<PieceClass>& classes() const;
  /// What `Placement::biome` is an index into.
  [[nodiscard]] const Biomes& biomes() const;
  /// The ground that the pieces stand on.
  [[nodiscard]] const Surface& surface() const;
  /// The first part of each key.
  [[nodiscard]] const std::string& surface_id() const;
  /// About the input.
  [[nodiscard]] const Warnings& warnings() const;

 private:
  struct State;

  /// Returns `change(state)` for a copy of the state, which then takes its place.
  template <typename Change>
  auto edit(const Change& change);

  std::shared_ptr<const State> state_;
};

}  // namespace underfoot
