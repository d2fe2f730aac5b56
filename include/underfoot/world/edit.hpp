#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "underfoot/world/description.hpp"

namespace underfoot {

// Each of these replaces one member of the world's description.

/// Replaces the ground beneath the pads and layers.
struct SetGround {
  Ground ground;
};
/// Replaces all the pads.
struct SetPads {
  std::vector<Pad> pads;
};
/// Replaces the description's layers. Those that play has added stay.
struct SetLayers {
  std::vector<Layer> layers;
};
/// Replaces the seed, the biomes, the kit and the scatter's settings.
struct SetRule {
  WorldRule rule;
};
/// Replaces the description's hand placements.
struct SetHandPlacements {
  std::vector<HandPlacement> placed;
};
/// Replaces all the rows of pieces.
struct SetRows {
  std::vector<PieceRow> rows;
};
/// Replaces the keys that the description leaves out.
struct SetRemoved {
  std::vector<std::string> removed;
};
/// Replaces all the exclusions.
struct SetExclusions {
  std::vector<Exclusion> exclusions;
};
/// Replaces the agents that navigation is made for.
struct SetAgents {
  std::vector<AgentProfile> agents;
};
/// Replaces what the audit checks.
struct SetMarks {
  Marks marks;
};
/// Replaces all the islands, volumes and maps.
struct SetParts {
  std::vector<WorldPart> parts;
};
/// Replaces the surfaces that the game supplies.
struct SetGameSurfaces {
  GameSurfaces game;
};

/// Shows a layer in place of the description's one of that name, quickly enough to follow a brush or a drag. Only the
/// ground's meshes follow, and other layers stay as they were laid. That ends with the next change to the description,
/// or with a sketch of no layer.
struct SketchLayer {
  std::optional<Layer> layer;
};

// These are what play does. They outlast any change to the description.

/// See `Scatter::place` and `Scatter::plant`. The placement's `surface` says where.
struct PlacePiece {
  HandPlacement hand;  ///< Which piece, and how it stands.
  /// True for `place`, and false for `plant`.
  bool displaces = true;
};
/// See `Scatter::remove`. The key says which surface.
struct RemovePiece {
  std::string key;
};
/// Replaces all that has been placed and removed, as from a saved game.
struct SetPlacementEdits {
  ScatterState state;
};
/// Replaces the layers that play has added, which lie over the description's.
struct SetAddedLayers {
  std::vector<Layer> layers;
};
/// The answers of the game's own ground or biomes have changed in `region`.
struct InvalidateSurface {
  Rect region;
};

struct SceneSolids;
/// Adds, replaces or, with null, removes something in an engine's scene that navigation must heed.
struct SetSceneSolids {
  /// Any number of your choice that names the thing.
  std::uint64_t key = 0;
  std::shared_ptr<const SceneSolids> solids;  ///< Its collision.
};

/// Any one change to a world.
using Edit = std::variant<SetGround, SetPads, SetRule, SetHandPlacements, SetExclusions, SetAgents, SetMarks, SetParts,
                          SetGameSurfaces, PlacePiece, RemovePiece, SetPlacementEdits, InvalidateSurface,
                          SetSceneSolids, SetLayers, SetRows, SetRemoved, SketchLayer, SetAddedLayers>;

/// The edits that turn one description into the other. None if they are equal.
std::vector<Edit> edits_between(const WorldDescription& from, const WorldDescription& to);

/// Where edits may have changed a world. Nothing has changed anywhere else.
struct Touched {
  /// Heights, water, and the biomes that layers give.
  std::vector<Rect> ground;
  /// The same, by a SketchLayer. `ground` has these too when the sketch ends.
  std::vector<Rect> sketched;
  /// By surface id, in that surface's space.
  std::map<std::string, std::vector<Rect>> pieces;
  /// By the space that they are in. See SceneSolids.
  std::map<std::string, std::vector<Rect>> scene_solids;
  /// The ground's colours, everywhere.
  bool biomes = false;
  /// The kit or the classes, so that indices into them mean something else.
  bool rule = false;
  /// The agents' profiles.
  bool agents = false;
  /// What the audit checks.
  bool marks = false;
  /// The islands, volumes and maps.
  bool parts = false;

  /// Whether nothing has changed.
  [[nodiscard]] bool empty() const;
  /// Adds what later edits touched.
  void add(const Touched& other);
};

/// What came of applying edits.
struct EditResult {
  /// What must be made again.
  Touched touched;
  /// What the last PlacePiece stood, or the last RemovePiece took away.
  std::optional<Placement> placement{};
  /// Such as that two hand placements are closer than their gap.
  Warnings warnings{};
};

}  // namespace underfoot
