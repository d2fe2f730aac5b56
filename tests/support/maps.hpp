#pragma once

#include "nav/nav_query.hpp"
#include "pipeline/map_file.hpp"
#include "support/files.hpp"

// Maps as text, in their own units with Z up, and questions about them in the same units.
namespace underfoot::test {

/// A brush over an outline that runs counter-clockwise. Its top rises by `gradient` from the origin.
std::string prism(const std::vector<Vec2>& outline, const Range& heights, const Vec2& gradient = Vec2(0),
                  const Vec2& bottom_gradient = Vec2(0), const std::string& texture = "stone");

/// Turns about the upright axis, and then moves.
struct Placing {
  double angle_deg = 0;
  Vec3 offset{0};

  Vec3 operator()(const Vec3& point) const;
  [[nodiscard]] std::string box(const Vec3& min, const Vec3& max, const std::string& texture = "stone") const;
};

inline std::string box(const Vec3& min, const Vec3& max, const std::string& texture = "stone") {
  return Placing().box(min, max, texture);
}
/// Six slabs round the air from `min` to `max`, which meet only along their edges.
std::string shell(const Vec3& min, const Vec3& max, const Placing& placing = {});
/// `keys` is pairs of key and value.
std::string entity(const std::string& class_name, const std::string& brushes,
                   const std::vector<std::string>& keys = {});
inline std::string world(const std::string& brushes) { return entity("worldspawn", brushes); }
inline std::string subtractive(const std::string& air, const std::string& details = "") {
  return entity("worldspawn", air, {"_subtractive", "1"}) + entity("func_detail", details);
}

/// Quake's player, with these in the map's units.
AgentProfile player(double drop = 0, double jump_height = 0, double jump_distance = 0);

class Level {
 public:
  explicit Level(const std::string& map, const AgentProfile& agent = player(), MemoryFiles files = {});

  /// Of that index among the navigation's.
  void set_shut(std::size_t gate, bool is_shut);
  [[nodiscard]] Path path(const Vec3& from, const Vec3& to);
  [[nodiscard]] bool joins(const Vec3& from, const Vec3& to);
  /// Of the ground at `point`: infinite under open sky, and -1 if there is none.
  [[nodiscard]] double headroom_at(const Vec3& point) const;
  [[nodiscard]] std::string warnings() const;

  std::shared_ptr<const Navigation> navigation;
  std::shared_ptr<const NavMesh> mesh;
  /// With prepared paths. Each is held against the search that needs none.
  NavQuery finder;

 private:
  Level(LoadedNavigation loaded, const AgentProfile& agent);
};

inline constexpr MapSpace quake;

}  // namespace underfoot::test
