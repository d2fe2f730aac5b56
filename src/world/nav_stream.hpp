#pragma once

#include <mutex>

#include "base/shared_map.hpp"
#include "nav/tile_paths.hpp"
#include "world/tile_set.hpp"

namespace underfoot {

/// One space's navigation at one moment, in metres.
struct NavTiles {
  struct Entry {
    /// Of the tile's input.
    std::uint64_t fingerprint = 0;
    /// One for each agent.
    std::shared_ptr<const std::vector<NavTile>> tiles;
  };

  TileGrid grid;
  /// How many metres a unit of the space is.
  Vec3 scale{1};
  std::vector<AgentProfile> agents{};
  std::vector<std::string> gate_names{};
  SharedMap<Cell, Entry> entries{};
};

/// `agent` is an index into the tiles' agents.
TilePaths paths_of(const std::shared_ptr<const NavTiles>& tiles, std::size_t agent);

/// Builds the navigation of one space. A tile that cannot be built is a Fault and a hole.
class NavStream final : public Stream {
 public:
  explicit NavStream(std::string space) : Stream(0), space_(std::move(space)) {}

  void follow(const StreamInput& input, const Touched& touched, StreamOutput& output) override;
  void advance(std::size_t count, StreamOutput& output) override;
  [[nodiscard]] Backlog backlog() const override { return tiles_.backlog(); }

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
  void publish();

  std::string space_;
  std::shared_ptr<const World> world_;
  TiledLevel level_;
  /// Each with the region that its input was read from.
  TileSet<Rect> tiles_;
  NavTiles current_;
  std::shared_ptr<const Heightfield> ground_;
  mutable std::mutex mutex_;
  std::shared_ptr<const NavTiles> published_;
};

}  // namespace underfoot
