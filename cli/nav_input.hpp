#pragma once

#include "nav/tile.hpp"
#include "pipeline/level_file.hpp"
#include "verbs.hpp"

namespace underfoot::cli {

MapSettings settings_of(const MapInput& input, const CommonOptions& common);

/// The agent that the flags ask for, of those `named`.
AgentProfile agent_of(const AgentOptions& options, const std::vector<AgentProfile>& named,
                      const std::optional<MapSpace>& space);

/// The same, but flags with no name change the level's first agent, if it has any.
AgentProfile agent_of(const AgentOptions& options, const LoadedLevel& level);

/// The same for an audit, where the flags change a real player if the level names no agent.
AgentProfile player_of(const AgentOptions& options, const LoadedLevel& level);

/// The agent that `--compare` names, or `first` with its changes.
AgentProfile compared_agent(const std::string& text, const AgentProfile& first, const std::vector<AgentProfile>& named,
                            const std::optional<MapSpace>& space);

/// The part of the level that the flags ask for. Throws an Error if there is none such.
Rect region_of(const NavInput& input, const LoadedLevel& level);

/// Navigation with the agent that the flags ask for.
struct FittedInput {
  LoadedNavigation loaded;
  std::shared_ptr<const NavMesh> mesh;

  /// From the input's own units and axes.
  [[nodiscard]] Vec3 to_world(const Vec3& point) const {
    return loaded.saved.space ? loaded.saved.space->to_world(point) : point;
  }
  void print_warnings() const;
  void write_picture(const std::string& file, const Path& path) const;
};

FittedInput load_fitted(const NavInput& input, const CommonOptions& common);

/// All of a region of a world at once.
FittedInput fit_whole(const LoadedLevel& level, const Rect& region, const NavInput& input, const CommonOptions& common);

}  // namespace underfoot::cli
