#include <mutex>
#include <utility>

#include "classes.hpp"
#include "host.hpp"
#include "native_paths.hpp"
#include "nav/modified_tiles.hpp"
#include "nav/tile_builder.hpp"
#include "nav_values.hpp"

namespace underfoot::godot {
namespace {

bool is_in_world(const Vec3& point) { return glm::length(point) < world_limit_m; }

/// A platform's own navigation. A worker calls `build` once, or the main thread `take_island`.
class NativePlatform final : public NativeObject {
 public:
  static constexpr const char* class_name = "UnderfootNativePlatform";

  NavPlatform platform;

  Dictionary build(const Array& solids, const Array& profiles) {
    NavScene scene;
    for (const Value& entry : solids.items()) {
      scene.solids.push_back(solid_from(entry));
      platform.shapes.push_back(points_from(entry));
    }
    std::vector<AgentProfile> agents;
    for (const Value& profile : profiles.items()) agents.push_back(agent_from(profile));
    platform.tiles = std::make_shared<const std::vector<NavTile>>(
        fit_all(TileInput::of(as_one_tile(std::move(scene)), {}, std::move(agents)), current_progress()));
    return Value::dictionary();
  }

  /// An island that moves is one tile. Returns whether that is not the one that it had.
  bool take_island(const NativePaths& paths) {
    const NavTiles::Entry* entry = paths.tiles ? paths.tiles->entries.find({}) : nullptr;
    return entry != nullptr && std::exchange(platform.tiles, entry->tiles) != entry->tiles;
  }
};

/// A level's obstacles, areas and platforms, in the space of its navigation. For any thread.
class NativeModifiers final : public NativeObject {
 public:
  static constexpr const char* class_name = "UnderfootNativeModifiers";

  /// Each of `shapes` is the corners of one.
  void set_volume(std::int64_t key, std::int64_t kind, const Array& shapes, const std::string& name, double cost) {
    NavVolume volume{static_cast<NavVolume::Kind>(std::clamp<std::int64_t>(kind, 0, 2)),
                     {},
                     name,
                     std::isnan(cost) ? 1 : std::clamp(cost, least_cost, most_cost)};
    for (const Value& shape : shapes.items()) {
      std::vector<Vec3> points(shape.as_points().begin(), shape.as_points().end());
      if (std::ranges::all_of(points, is_in_world)) volume.shapes.push_back(std::move(points));
    }
    const std::scoped_lock lock(mutex_);
    all_.volumes[key] = std::make_shared<const NavVolume>(std::move(volume));
    snapshot_.reset();
  }

  void set_platform(std::int64_t key, const NativePlatform& own, const Transform& place, const std::string& name) {
    remove(key);
    if (!own.platform.tiles || !is_in_world(place.origin) || !is_in_world(place.basis * Vec3(1))) return;
    const std::scoped_lock lock(mutex_);
    all_.platforms[key] =
        std::make_shared<const NavPlatform>(NavPlatform{own.platform.tiles, place, name, own.platform.shapes});
    snapshot_.reset();
  }

  void remove(std::int64_t key) {
    const std::scoped_lock lock(mutex_);
    if (all_.volumes.erase(key) + all_.platforms.erase(key) > 0) snapshot_.reset();
  }

  void apply_to(NativePaths& paths) {
    if (!paths.mesh) return;
    const std::scoped_lock lock(mutex_);
    if (!snapshot_) snapshot_ = std::make_shared<const NavModifiers>(all_);
    Applied& known = applied_[paths.agent];
    if (known.base != paths.mesh || known.modifiers != snapshot_)
      known = {paths.mesh, snapshot_, with_modifiers(paths.mesh, paths.agent, all_, known.mesh.get())};
    paths.mesh = known.mesh;
    paths.modifiers = snapshot_;
  }

 private:
  struct Applied {
    std::shared_ptr<const TiledNavMesh> base;
    std::shared_ptr<const NavModifiers> modifiers;
    std::shared_ptr<const TiledNavMesh> mesh;
  };

  std::mutex mutex_;
  NavModifiers all_;
  /// Null after a change.
  std::shared_ptr<const NavModifiers> snapshot_;
  /// By agent.
  std::map<std::size_t, Applied> applied_;
};

}  // namespace

ClassBinding bind_native_platform() {
  using Self = NativePlatform;
  return bind_class<Self>({bind_method("build", &Self::build, "solids", "profiles"),
                           bind_method("take_island", &Self::take_island, "paths")});
}

ClassBinding bind_native_modifiers() {
  using Self = NativeModifiers;
  return bind_class<Self>({bind_method("set_volume", &Self::set_volume, "key", "kind", "shapes", "name", "cost"),
                           bind_method("set_platform", &Self::set_platform, "key", "platform", "place", "name"),
                           bind_method("remove", &Self::remove, "key"),
                           bind_method("apply_to", &Self::apply_to, "paths")});
}

}  // namespace underfoot::godot
