#pragma once

#include "audit/finding.hpp"
#include "audit/pieces.hpp"
#include "audit/play.hpp"
#include "pipeline/map_file.hpp"
#include "underfoot/pipeline/load.hpp"
#include "world/world_solids.hpp"

namespace underfoot {

/// A world or a map, as an agent meets it.
struct LoadedLevel {
  WorldSolids solids;
  Marks marks;
  /// The first is the default.
  std::vector<AgentProfile> agents;
  Warnings warnings;

  /// Who audits it if it names no agent.
  AgentProfile player = addon_player();
  /// Of a map.
  std::optional<MapSpace> space{};
  /// Only of one that is loaded as it is played.
  std::optional<Play> play{};

  struct BuiltIsland {
    Scatter scatter;
    Transform transform;
    /// Why its hulls miss their tolerance, if they do.
    std::optional<Fault> misfit;
  };
  /// Of a world.
  std::shared_ptr<const LoadedWorld> world{};
  std::vector<BuiltIsland> islands{};

  /// Holds all that is in it. Endless ground counts as far as the world's default region, and round the marks.
  [[nodiscard]] Rect bounds() const;
};

/// Whether it is a world file, and not a map or saved navigation.
bool is_world_path(const std::string& path);

/// Builds a world's islands, volumes and maps, or compiles a map. Throws an Error that names the part at fault.
LoadedLevel load_level(const std::string& path, const MapSettings& settings, const FileReader& files,
                       Progress& progress);
/// The same as it is played, for an audit: with its locks shut, and its doors and trains as ground.
LoadedLevel load_played_level(const std::string& path, const MapSettings& settings, const FileReader& files,
                              Progress& progress);

/// Adds a map that was read from `path`. If the level has a `play`, the map must be as it is played.
void add_map(const CompiledMap& map, const std::string& path, const Transform& transform, const FileReader& files,
             LoadedLevel& level);

/// Reads a file of accepted findings. None if `path` is empty.
std::vector<Acceptance> load_accepted(const std::string& path, const std::optional<MapSpace>& space,
                                      const FileReader& files);

/// The findings that hold for any agent: budgets, and collision that parts from what is drawn.
std::vector<Finding> audit_looks(const LoadedLevel& level, const Rect& region, std::optional<double> tolerance_m,
                                 const FileReader& files, Progress& progress, Warnings& warnings);

/// The same for one scatter, whose models are at `paths`.
std::vector<Finding> audit_looks(const Scatter& scatter, const std::map<std::string, PiecePaths>& paths,
                                 const Rect& region, const Transform& transform, std::optional<double> tolerance_m,
                                 KnownFits& known, const FileReader& files, Progress& progress, Warnings& warnings);

}  // namespace underfoot
