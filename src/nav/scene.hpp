#pragma once

#include <optional>
#include <string>
#include <vector>

#include "geometry/face.hpp"
#include "underfoot/geometry/mesh.hpp"
#include "underfoot/geometry/solid.hpp"

namespace underfoot {

/// A mesh with no solids. Only its mark says whether it is a table, a statue or a banner.
struct Prop {
  Mesh mesh;
  std::optional<NavRole> role;
};

/// A role by its name in any letter case, or by its number from 0 to 3. Nothing for other text.
std::optional<NavRole> nav_role_named(std::string_view text);

/// A door. It is open until the game shuts it.
struct Gate {
  /// It may be a path, as in `./House/Door`, whose last part then stands for all its namesakes.
  std::string name;
  /// Where it stands when shut.
  std::vector<Polytope> leaves;
};

enum class LinkKind : std::uint8_t { step, drop, jump, lift, jump_pad, teleporter, ladder, custom };

std::string_view name_of(LinkKind kind);

/// A way that the level's maker gave, before it is fitted to an agent.
struct OffMeshLink {
  LinkKind kind = LinkKind::custom;
  std::string name;
  /// It is entered from the ground in or beside this box, which may be a point. A ladder that has a box joins the
  /// lowest ground beside it to each higher one, and needs no `to`.
  Box from;
  /// It ends on the ground under this point. A jump pad ends where its flight does.
  Vec3 to{0};
  bool two_way = false;
  /// Of a jump pad, in metres a second, and in metres a second squared.
  Vec3 velocity{0};
  double gravity = 0;
  /// The pad pushes for as long as the body touches it, and not just once.
  bool is_steady = false;
};

/// All that navigation is built from.
struct NavScene {
  std::vector<Solid> solids;
  /// If there are any, they are the air, and all else is rock.
  std::vector<Polytope> rooms;
  std::vector<Prop> props;
  std::vector<Gate> gates;
  std::vector<OffMeshLink> links;
  /// Points in the level's air, such as player starts. If all of them are shut in, the level is sealed and its outside
  /// is not ground. An empty list leaves that to the level's shape, and no list keeps the outside.
  std::optional<std::vector<Vec3>> indoors;
  /// Upward faces with earth under them, such as a heightfield's.
  std::vector<Face> ground{};
  /// The only places under which there is no ground, if that is known. It spares looking everywhere.
  std::optional<std::vector<Rect>> chasms{};
  /// Upward faces with water under them. No agent wades deeper than `wading_depth_m`.
  std::vector<Face> waters{};
  /// No path lets a body touch one of these, or its feet get below this.
  std::vector<Polytope> kill_volumes{};
  double kill_height_m = -infinity;
};

/// Whether the agents of those indices step onto the same solids.
bool steps_alike(const NavScene& scene, std::size_t agent, std::size_t other);

/// Adds all of `other`, moved by `transform`.
void append(NavScene& scene, NavScene other, const Transform& transform);

/// The transform must keep it upright.
NavScene transformed(NavScene scene, const Transform& transform);

/// Makes all its solids one barrier of that name. With an empty name nothing changes.
void mark_as_barrier(NavScene& scene, const std::string& name);

/// The bounds of everything that takes headroom, without building or warning.
std::vector<Box> obstruction_bounds(const NavScene& scene);

}  // namespace underfoot
