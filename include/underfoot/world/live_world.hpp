#pragma once

#include <any>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "underfoot/base/scheduler.hpp"
#include "underfoot/world/change.hpp"
#include "underfoot/world/world.hpp"

namespace underfoot {

/// A point that the world is made round.
struct Viewer {
  /// What is made round it. A server needs only solids.
  enum class Wants : std::uint8_t {
    everything,
    solids,
    /// Before any other work is done. See `LiveWorld::are_awaited_solids_there`.
    solids_first,
    /// Only the ground right under it, as for a body that is far from all other viewers.
    footing,
  };

  /// In the world's space.
  Vec3 at{0};
  Wants wants = Wants::everything;  ///< What is made round it.
};

/// What is made, and how far from a viewer. A distance of 0 turns that part off.
struct StreamSettings {
  /// Whether the ground and its water get meshes.
  bool draws_ground = true;
  /// Within this distance every sample of the ground is drawn.
  double exact_within_m = 96;
  /// Beyond it, how far the drawn ground may be off for each metre from the viewer.
  double error_per_m = 0.004;
  /// A heightfield that is whole in memory is solid everywhere all the same.
  double solid_ground_within_m = 128;

  /// Whether pieces get batches.
  bool draws_pieces = true;
  /// By piece id: within this distance it is not drawn but listed as live, for the engine to make a real object of.
  std::map<std::string, double> live_within_m{};
  /// Within this distance pieces get bodies.
  double solid_pieces_within_m = 48;
  /// Islands that are further off have no pieces.
  double parts_within_m = 1000;

  /// Within this distance there is a navmesh for each agent.
  double navigation_within_m = 0;

  bool operator==(const StreamSettings&) const = default;
};

/// What a LiveWorld makes, in the order in which workers get to it.
enum class Output : std::uint8_t { ground_solids, piece_bodies, ground_meshes, batches, navigation };

struct NavTiles;

/// Keeps a World's meshes, solids, instances and navigation round moving viewers. Workers make them by tile, nearest
/// first, and after an edit they make again only the tiles that it touched. It is for one thread, and only `wait`
/// waits.
///
/// A piece's LOD is right to within 10% of its distance and 6 m. A piece that sways, in a crowded class, has the LOD of
/// its cell's nearest point instead.
class LiveWorld {
 public:
  /// Turns a change into the engine's own form, on the worker that made it.
  using Converter = std::function<std::any(const Change&)>;

  /// `scheduler` must outlive it.
  explicit LiveWorld(Scheduler& scheduler, Converter converter = {});
  LiveWorld(const LiveWorld&) = delete;
  LiveWorld& operator=(const LiveWorld&) = delete;
  /// Cancels its jobs, and leaves freeing its tiles to a worker.
  ~LiveWorld();

  /// A snapshot.
  [[nodiscard]] const std::shared_ptr<const World>& world() const;
  /// See `World::apply`.
  EditResult apply(std::span<const Edit> edits);
  /// The same, for one edit.
  EditResult apply(const Edit& edit) { return apply({&edit, 1}); }
  /// Takes a world that a worker has made by editing the snapshot `base`. What play has changed since is kept.
  /// If the description or the ground has been edited since, it does nothing and returns false.
  bool commit(const World& base, World edited, const Touched& touched);

  /// Tiles come and go to suit them.
  void set_settings(const StreamSettings& settings);
  /// From a surface's space to the world's, for one that a game places or moves.
  void set_surface_transform(const std::string& id, const Transform& transform);
  /// Has everything of that kind sent anew, as after an engine has reloaded its models.
  void restart(Output output);
  /// Tries again the tiles that met a point which the game's ground had not answered yet.
  void retry();

  /// Call it each frame. Viewers are in the world's space.
  void follow(std::span<const Viewer> viewers);
  /// The next thing of that kind for the engine to do, if any is ready. Take as many as fit in the frame.
  /// `converted` gets what the converter made of it.
  std::optional<Change> next_change(Output output, std::any* converted = nullptr);
  /// Returns once a change of that kind is ready, or none is left to make.
  void wait(Output output);

  /// Whether all is made for the viewers last given, and every change has been taken.
  [[nodiscard]] bool is_settled(Output output) const;
  /// The same for the solids round the viewers that want them first.
  [[nodiscard]] bool are_awaited_solids_there() const;
  /// How many tiles have been made, and how many are known to be left.
  [[nodiscard]] std::size_t tiles_made(Output output) const;
  /// See `tiles_made`.
  [[nodiscard]] std::size_t tiles_left(Output output) const;

  /// The navigation that is there now, of the world or of the moving island of that name. Null if there is none.
  [[nodiscard]] std::shared_ptr<const NavTiles> navigation(const std::string& space) const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace underfoot
