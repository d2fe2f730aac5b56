#pragma once

#include <memory>

#include "base/lazy.hpp"
#include "underfoot/world/world.hpp"

namespace underfoot {

/// One surface of a World, with its pieces.
struct World::SurfaceEntry {
  /// What its shape comes from: a Surface, or an island's Whitebox.
  std::shared_ptr<const void> source;
  std::shared_ptr<const Lazy<std::shared_ptr<const Surface>>> shape;
  std::shared_ptr<const Lazy<Scatter>> scatter;
  /// Those that `scatter` is given when it is made. Null once it has been changed since.
  std::shared_ptr<const PlacementEdits> first_edits;

  [[nodiscard]] PlacementEdits edits() const { return first_edits ? *first_edits : scatter->get().edits(); }
};

/// What has been sketched since the pieces last followed the ground.
struct World::Sketch {
  /// In place of the description's.
  std::vector<Layer> layers;
  std::vector<Rect> regions;
};

/// What scatters a world's pieces on one of its surfaces. `layers` are those that lie on it, if any do.
ScatterInput scatter_input_of(const WorldDescription& description, const std::string& id,
                              std::shared_ptr<const Surface> surface, bool is_main,
                              std::shared_ptr<const LayerStack> layers = nullptr);

/// An island's mesh, as something to scatter on.
std::shared_ptr<const Surface> surface_of(const Mesh& island);

}  // namespace underfoot
