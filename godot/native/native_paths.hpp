#pragma once

#include "arguments.hpp"
#include "world/nav_stream.hpp"

namespace underfoot::godot {

/// The navigation of a world, or of an island that moves, as it was at one moment. For any thread.
class NativePaths final : public NativeObject {
 public:
  static constexpr const char* class_name = "UnderfootNativePaths";

  /// Null if it is not built yet.
  std::shared_ptr<const NavTiles> tiles;
  /// From the tiles' space to the scene's. It is applied in double precision, so a world may lie far from the origin.
  Transform frame;
  ShutGates shut;

  /// With a finite `detour_m`, it leads as near as it can.
  [[nodiscard]] Dictionary find_path(std::int64_t agent, const Vec3& from, const Vec3& to, double detour_m) const;
  /// Infinite if the agent cannot stand there.
  [[nodiscard]] Vec3 stand(std::int64_t agent, const Vec3& point, double fall_m) const;
  [[nodiscard]] Array gate_names() const;
  /// In the tiles' space, of which a unit of the node's own is `scale` metres.
  [[nodiscard]] Dictionary draw(std::int64_t agent) const;

 private:
  [[nodiscard]] std::optional<TilePaths> paths(std::int64_t agent) const;
  [[nodiscard]] Vec3 from_scene(const Vec3& point) const;
};

}  // namespace underfoot::godot
