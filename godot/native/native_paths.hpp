#pragma once

#include "arguments.hpp"
#include "nav/distance_field.hpp"
#include "nav/modifiers.hpp"
#include "world/nav_stream.hpp"

namespace underfoot::godot {

Transform inverse_of(const Transform& transform);

/// A DistanceField in the scene's space. For one thread at a time.
class NativeField final : public NativeObject {
 public:
  static constexpr const char* class_name = "UnderfootNativeField";

  /// Null if there was no navigation.
  std::unique_ptr<DistanceField> field;
  Transform frame;

  /// `distance_m`, the `next` point and the `target`. Empty where no target can be reached.
  [[nodiscard]] Dictionary at(const Vec3& point) const;
};

/// One agent's navigation as it was at one moment. For any thread. A point that it cannot give is infinite.
class NativePaths final : public NativeObject {
 public:
  static constexpr const char* class_name = "UnderfootNativePaths";

  /// Null if it is not built yet, or there is no such agent.
  std::shared_ptr<const TiledNavMesh> mesh;
  std::size_t agent = 0;
  /// Those of a world, or of an island that moves. Null for a level that was built whole.
  std::shared_ptr<const NavTiles> tiles;
  /// Those that the mesh has, or null.
  std::shared_ptr<const NavModifiers> modifiers;

  /// `place` is from the mesh's space to the scene's. It is applied in double precision, so a world may lie far from
  /// the origin.
  void place_at(const Transform& place, const Strings& shut);
  [[nodiscard]] const Transform& frame() const { return frame_; }
  [[nodiscard]] const ShutGates& shut() const { return shut_; }

  /// `meets_unbuilt` says whether it might have another answer if it `builds` the tiles that it lacks, which is slow.
  [[nodiscard]] Dictionary find_path(const Vec3& from, const Vec3& to, double detour_m, bool builds) const;
  [[nodiscard]] bool is_reachable(const Vec3& from, const Vec3& to) const;
  [[nodiscard]] Vec3 stand(const Vec3& point, double fall_m) const;
  [[nodiscard]] Vec3 nearest(const Vec3& point) const;
  [[nodiscard]] Vec3 random_point(const Vec3& centre, double radius_m, std::int64_t seed) const;
  [[nodiscard]] Dictionary raycast(const Vec3& from, const Vec3& to) const;
  [[nodiscard]] double wall_distance(const Vec3& point, double most_m) const;
  void take_field(Points targets, double within_m, NativeField& field) const;

  /// Slow. It prepares a little more for far paths, and gives the share that is `done`.
  [[nodiscard]] Dictionary prepare_far_paths() const;
  /// Whether there is navigation of which that has more to do.
  [[nodiscard]] bool lacks_far_paths() const;

  [[nodiscard]] Array gate_names() const;
  /// In the tiles' space, of which a unit of the node's own is `scale` metres.
  [[nodiscard]] Dictionary draw() const;
  /// The same, as regions and links for Godot's server, with the names of their `gates`.
  [[nodiscard]] Dictionary serve() const;

 private:
  [[nodiscard]] Vec3 in_scene(const std::optional<Vec3>& point) const {
    return point ? frame_ * *point : Vec3(infinity);
  }

  Transform frame_;
  Transform from_scene_;
  ShutGates shut_;
};

}  // namespace underfoot::godot
