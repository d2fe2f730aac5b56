#include "underfoot/piece/piece.hpp"

#include "geometry/hull.hpp"
#include "underfoot/base/error.hpp"

namespace underfoot {
namespace {

constexpr Range length_m{0.001, piece_limit_m};
constexpr Range offset_m{-piece_limit_m, piece_limit_m};

void require_each_within(const std::string& place, const Vec3& values, const Range& allowed) {
  for (int axis = 0; axis < 3; ++axis) require_within(place, values[axis], allowed);
}

void validate_shape(const CollisionShape& shape, const std::string& place) {
  require_each_within(place + ".size", shape.size, length_m);
  require_within(place + ".radius", shape.radius, length_m);
  require_within(place + ".height", shape.height, length_m);
  require_each_within(place + ".at", shape.at, offset_m);
  require_each_within(place + ".rotate_deg", shape.rotate_deg, {-3600, 3600});
  if (shape.kind != CollisionShape::Kind::hull) return;
  require_at_most(place + ".points", static_cast<double>(shape.points.size()), 4096, "points");
  for (const Vec3& point : shape.points) require_each_within(place + ".points", point, offset_m);
  if (!convex_hull(shape.points)) {
    throw Error(place + ".points", "the points enclose no volume", "give at least four that are not in one plane");
  }
}

Polytope centred_polytope(const CollisionShape& shape) {
  switch (shape.kind) {
    case CollisionShape::Kind::box:
      return box_polytope(shape.size);
    case CollisionShape::Kind::cylinder:
      return cylinder_polytope(shape.radius, shape.height);
    case CollisionShape::Kind::sphere:
      return sphere_polytope(shape.radius);
    case CollisionShape::Kind::hull:
      break;
  }
  return {shape.points};
}

}  // namespace

void validate_piece_id(const std::string& id, const std::string& place) {
  const auto is_forbidden = [](unsigned char letter) {
    return letter < ' ' || std::string_view("/\\:*?\"<>|").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (id.empty() || id.size() > 128 || id.starts_with('.') || std::ranges::any_of(id, is_forbidden)) {
    throw Error(place, "\"" + id + "\" cannot name a piece's files",
                R"(use 1 to 128 characters, with no dot first and none of / \ : * ? " < > |)");
  }
}

void validate(const Piece& piece) {
  validate_piece_id(piece.id, "id");
  if (piece.class_name.empty()) throw Error("class", "the class is empty", "name one, such as \"rock\"");
  require_at_most("collision", static_cast<double>(piece.collision.size()), 256, "shapes");
  for (std::size_t index = 0; index < piece.collision.size(); ++index) {
    validate_shape(piece.collision[index], indexed("collision", index));
  }
  require_within("footprint_m", piece.footprint_m, {0, piece_limit_m});
  require_within("height_m", piece.height_m, {0, piece_limit_m});
  require_within("sink_m", piece.sink_m, offset_m);
  require_within("slope_max_deg", piece.slope_max_deg, {0, 90});
  require_within("water_depth_m", piece.water_depth_m, {});
  if (piece.levels.empty()) throw Error("lods", "the piece has no level", "list at least one");
  require_at_most("lods", static_cast<double>(piece.levels.size()), level_limit, "levels");
  for (std::size_t index = 0; index < piece.levels.size(); ++index) {
    if (piece.levels[index].is_impostor && (index == 0 || index + 1 < piece.levels.size()))
      throw Error(indexed("lods", index) + ".impostor", "only the last of several levels can be one", "move it there");
  }
  for (std::size_t index = 0; index < piece.sockets.size(); ++index) {
    require_each_within(indexed("sockets", index) + ".at", piece.sockets[index].at, offset_m);
  }
}

std::string level_node_name(std::string id, std::size_t level) {
  std::ranges::replace(id, '$', '_');
  return id + "_LOD" + std::to_string(level);
}

std::size_t level_within(const Piece& piece, std::size_t distance, std::size_t count) {
  const std::size_t last = piece.levels.size() - 1;
  if (!piece.levels.back().is_impostor) return std::min(distance, last);
  return distance > 0 && distance + 1 == count ? last : std::min(distance, last - 1);
}

Sway usual_sway(const Piece& piece) {
  return {.amount_m = round_to(0.3 * std::sqrt(std::clamp(piece.height_m, 0.1, piece_limit_m)), 100)};
}

std::vector<Polytope> polytopes_of(const Piece& piece) {
  std::vector<Polytope> polytopes;
  polytopes.reserve(piece.collision.size());
  for (const CollisionShape& shape : piece.collision) {
    polytopes.push_back(transformed(centred_polytope(shape), {rotation_deg(shape.rotate_deg), shape.at}));
  }
  return polytopes;
}

}  // namespace underfoot
