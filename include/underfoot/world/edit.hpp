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

struct SetGround {
  Ground ground;
};
struct SetPads {
  std::vector<Pad> pads;
};
struct SetLayers {
  std::vector<Layer> layers;
};
struct SetRule {
  WorldRule rule;
};
struct SetHandPlacements {
  std::vector<HandPlacement> placed;
};
struct SetRows {
  std::vector<PieceRow> rows;
};
struct SetRemoved {
  std::vector<std::string> removed;
};
struct SetExclusions {
  std::vector<Exclusion> exclusions;
};
struct SetAgents {
  std::vector<AgentProfile> agents;
};
struct SetMarks {
  Marks marks;
};
struct SetParts {
  std::vector<WorldPart> parts;
};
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
  HandPlacement hand;
  bool displaces = true;
};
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
  std::uint64_t key = 0;
  std::shared_ptr<const SceneSolids> solids;
};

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
  bool agents = false;
  bool marks = false;
  bool parts = false;

  [[nodiscard]] bool empty() const;
  void add(const Touched& other);
};

struct EditResult {
  Touched touched;
  /// What the last PlacePiece stood, or the last RemovePiece took away.
  std::optional<Placement> placement{};
  Warnings warnings{};
};

}  // namespace underfoot
