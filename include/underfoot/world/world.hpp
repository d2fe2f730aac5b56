#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "underfoot/world/edit.hpp"

namespace underfoot {

/// Every source of ground, and all that play has changed. Only `apply` changes it. A copy is cheap, and is a snapshot
/// that any number of threads may read.
class World {
 public:
  /// Flat, endless and bare.
  World();
  /// Throws an Error, at the world file's key, for a bad value or an unknown name.
  explicit World(const WorldDescription& description);

  /// With its pads and layers laid.
  Ground ground;
  /// The pieces on the main surface, which is the ground unless that has given way to the game's surfaces.
  Scatter scatter;
  /// Each has its height.
  Marks marks;

  /// Applies the edits in order. If one is at fault it throws an Error, and nothing changes.
  EditResult apply(std::span<const Edit> edits);
  /// The same, for one edit.
  EditResult apply(const Edit& edit) { return apply({&edit, 1}); }
  /// Takes over what play has changed between `before` and `now`. This world was made from `before` meanwhile.
  void catch_up(const World& before, const World& now);

  /// What the world is made from, without what play has changed.
  [[nodiscard]] const WorldDescription& description() const { return *description_; }
  /// About the description.
  [[nodiscard]] Warnings warnings() const;

  /// The main surface comes first.
  [[nodiscard]] std::vector<std::string> surface_ids() const;
  /// Whether `id` is one of `surface_ids`.
  [[nodiscard]] bool has_surface(const std::string& id) const { return surfaces_->contains(id); }
  /// The pieces on a surface. The first call for an island builds it. Throws an Error if there is no such surface.
  [[nodiscard]] const Scatter& scatter_on(const std::string& id) const;
  /// Whether `scatter_on` would return at once.
  [[nodiscard]] bool is_built(const std::string& id) const;
  /// Frees what `scatter_on` built for an island. What has been placed and removed there is kept.
  void release(const WorldPart& island);
  /// The surface that has the placement with that key, or null.
  [[nodiscard]] const Scatter* scatter_with(const std::string& key) const;
  /// What grows the world's pieces on a mesh that is the island `id`.
  [[nodiscard]] ScatterInput scatter_input_on(const Mesh& island, const std::string& id) const;

  /// All that has been placed and removed, on surfaces that are gone too.
  [[nodiscard]] ScatterState placement_edits() const;
  /// Those of the last SetAddedLayers.
  [[nodiscard]] const std::vector<Layer>& added_layers() const { return *added_layers_; }
  /// See `Scatter::stale_keys`. Every edit of a surface that is gone is stale.
  [[nodiscard]] std::vector<std::string> stale_keys() const;

  /// By `SetSceneSolids::key`.
  using SceneSolidsByKey = std::map<std::uint64_t, std::shared_ptr<const SceneSolids>>;
  /// What SetSceneSolids has added.
  [[nodiscard]] const SceneSolidsByKey& scene_solids() const { return *scene_solids_; }

 private:
  struct SurfaceEntry;
  struct Sketch;
  class Editor;
  using Surfaces = std::map<std::string, std::shared_ptr<const SurfaceEntry>>;

  std::shared_ptr<const WorldDescription> description_;
  std::shared_ptr<const Surfaces> surfaces_;
  /// Of surfaces that the world does not have now.
  std::shared_ptr<const ScatterState> idle_edits_;
  std::shared_ptr<const SceneSolidsByKey> scene_solids_;
  std::shared_ptr<const std::vector<Layer>> added_layers_;
  /// Null unless a layer is being sketched.
  std::shared_ptr<const Sketch> sketch_;
};

/// The ground's bounds or, if it is flat, 512 m round the origin, its layers, every hand placement and the origin of
/// each part.
Rect default_region(const World& world);

/// Its key in the world file, such as `maps[1]`.
std::string place_of(const WorldPart& part, const World& world);

}  // namespace underfoot
