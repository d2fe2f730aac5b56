#pragma once

#include <mutex>

#include "base/shared_map.hpp"
#include "nav/path_index.hpp"
#include "nav/sector_cache.hpp"
#include "nav/tiles_on_demand.hpp"
#include "world/tile_set.hpp"

namespace underfoot {

/// No one path has more tiles built for it than this, which is a square kilometre.
inline constexpr std::size_t path_limit_tiles = 4096;

/// One space's navigation at one moment, in metres.
struct NavTiles {
  struct Entry {
    /// Of the tile's input.
    std::uint64_t fingerprint = 0;
    /// One for each agent.
    std::shared_ptr<const std::vector<NavTile>> tiles;
  };

  /// What they were built from, and what more can be built from.
  TiledLevel level{};
  /// How many metres a unit of the space is.
  Vec3 scale{1};
  std::vector<AgentProfile> agents{};
  std::vector<std::string> gate_names{};
  SharedMap<Cell, Entry> entries{};
  /// Those tiles, for each agent.
  std::vector<std::shared_ptr<const TiledNavMesh>> meshes{};
  /// Those that paths beyond them have needed.
  std::shared_ptr<TileCache> beyond = std::make_shared<TileCache>(path_limit_tiles);
  /// For each agent, what has been prepared for far paths, and its revision at this moment.
  std::vector<std::pair<std::shared_ptr<SectorCache>, std::uint64_t>> sectors{};

  /// Null unless all is prepared.
  [[nodiscard]] std::shared_ptr<const SectorGraph> sectors_of(std::size_t agent) const {
    return sectors[agent].first->graph_at(sectors[agent].second);
  }
};

/// The mesh of the agent of that index, but it builds the tiles that it lacks. `progress` must
/// outlive the result.
TiledNavMesh mesh_beyond(const NavTiles& tiles, std::size_t agent, Progress& progress);
/// Prepares a little more of the level for that agent's far paths, and gives the share that is done.
double prepare_far_paths(const NavTiles& tiles, std::size_t agent, Progress& progress);

/// Builds the navigation of one space. A tile that cannot be built is a Fault and a hole. Once every tile of
/// the level is there, it prepares their paths.
class NavStream final : public Stream {
 public:
  explicit NavStream(std::string space) : Stream(0), space_(std::move(space)) {}

  void follow(const StreamInput& input, const Touched& touched, StreamOutput& output) override;
  void advance(std::size_t count, StreamOutput& output) override;
  [[nodiscard]] Backlog backlog() const override;

  /// From any thread. Null before the first tiles.
  [[nodiscard]] std::shared_ptr<const NavTiles> published() const;

 private:
  struct Built {
    std::optional<NavTiles::Entry> entry;
    Rect region;
    bool is_new = false;
    bool is_waiting = false;
    Warnings warnings;
  };

  void set_level(const World& world);
  /// In metres.
  [[nodiscard]] std::vector<Rect> regions_of(const Touched& touched) const;
  [[nodiscard]] Built build(const Cell& cell) const;
  /// Tiles hold on to the ground that they lie on. Those that an edit has not touched let go of the earlier one.
  void lay_on(const std::shared_ptr<const Heightfield>& ground);
  void set_entry(const Cell& cell, const std::optional<NavTiles::Entry>& entry);
  /// The first agent whose paths are still to be prepared, if they can be.
  [[nodiscard]] std::optional<std::size_t> unprepared_agent() const;
  void prepare(std::size_t agent);
  void publish();

  std::string space_;
  std::shared_ptr<const World> world_;
  /// Each with the region that its input was read from.
  TileSet<Rect> tiles_;
  NavTiles current_;
  /// Since the last meshes were made.
  bool has_new_tiles_ = true;
  bool has_new_level_ = true;
  /// Holds the tiles that are wanted, and says whether those are all that the level has.
  Rect wanted_;
  bool wants_all_ = false;
  std::optional<PathIndex::Builder> preparing_;
  std::shared_ptr<const Heightfield> ground_;
  mutable std::mutex mutex_;
  std::shared_ptr<const NavTiles> published_;
};

}  // namespace underfoot
