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

/// What scatters a world's pieces on one of its surfaces.
ScatterInput scatter_input_of(const WorldDescription& description, const std::string& id,
                              std::shared_ptr<const Surface> surface, bool is_main);

/// An island's mesh, as something to scatter on.
std::shared_ptr<const Surface> surface_of(const Mesh& island);

}  // namespace underfoot
