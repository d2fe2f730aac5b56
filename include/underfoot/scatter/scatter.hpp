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
#include "underfoot/scatter/settings.hpp"
#include "underfoot/terrain/biome.hpp"

namespace underfoot {

/// One query covers at most this many sites.
inline constexpr double query_limit_sites = 2e10;

struct ScatterInput {
  std::uint64_t seed = 0;
  /// Begins each key, and seeds the dice, so that surfaces do not repeat one another.
  std::string surface_id = "ground";
  std::shared_ptr<const Surface> surface = std::make_shared<FlatSurface>();
  Biomes biomes{};
  Kit kit;
  ScatterSettings settings;
};

/// The pieces that stand on one surface. A placement depends only on the input and on its neighbouring sites, never
/// on the region or the order of queries. Every method may be called from any thread.
class Scatter {
 public:
  /// Throws an Error, at the world file's key, for a bad value or an unknown name.
  explicit Scatter(ScatterInput input);
  Scatter(Scatter&&) noexcept;
  Scatter& operator=(Scatter&&) noexcept;
  ~Scatter();

  /// The placements whose `at` is in `region`, of one class or of all.
  [[nodiscard]] std::vector<Placement> placements_in(const Rect& region,
                                                     std::optional<std::size_t> piece_class = std::nullopt) const;

  /// Takes one tile's placements on any thread, and returns what is to be done with them in the tiles' order.
  using TileVisitor = std::function<InTurn(std::vector<Placement> placements)>;
  /// Works through a region of any size in constant memory. The order does not depend on `threads`.
  void for_each_tile(const Rect& region, unsigned threads, Progress& progress, const TileVisitor& visit) const;

  /// Stands a piece by hand, and clears the rule's pieces from its gap. Adds to `warnings` if another hand placement
  /// is within the gap. Throws an Error for an unknown piece, a bad value or a point off the ground.
  Placement place(const HandPlacement& hand, Warnings& warnings);
  /// Holds every placement that `place` can have changed by standing `placed`.
  [[nodiscard]] Rect region_changed_by(const Placement& placed) const;
  /// Holds every hand placement.
  [[nodiscard]] Rect hand_placed_bounds() const;

  /// Names the site, such as `ground:rock:12:-5`.
  [[nodiscard]] std::string key_of(const Placement& placement) const;
  void append_key(std::string& text, const Placement& placement) const;
  /// From the piece's own space, as its model and solids have it, to the surface's.
  [[nodiscard]] Transform transform_of(const Placement& placement) const;
  /// In the piece's own space. None if it is walked over or its class has no collision.
  [[nodiscard]] std::span<const Polytope> solids_of(std::size_t piece) const;
  /// No piece of the class reaches further than this from its `at`.
  [[nodiscard]] double reach_of(std::size_t piece_class) const;
  /// The distance between the class's sites, on its own lattice or the one it shares.
  [[nodiscard]] double lattice_of(std::size_t piece_class) const;
  [[nodiscard]] std::size_t class_of(std::size_t piece) const;

  /// Sorted by id.
  [[nodiscard]] const Kit& kit() const;
  /// The settings' classes, then any that only manifests name.
  [[nodiscard]] const std::vector<PieceClass>& classes() const;
  [[nodiscard]] const Biomes& biomes() const;
  [[nodiscard]] const Surface& surface() const;
  [[nodiscard]] const std::vector<Exclusion>& exclusions() const;
  /// About the input.
  [[nodiscard]] const Warnings& warnings() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace underfoot
