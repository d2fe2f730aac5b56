#include <stdexcept>

#include "base/hash.hpp"
#include "geometry/hull.hpp"
#include "stand_ins.hpp"

namespace underfoot::examples {
namespace {

constexpr glm::vec3 stone{0.2F, 0.195F, 0.185F};
constexpr glm::vec3 bark{0.12F, 0.07F, 0.035F};

/// One convex part of a piece.
struct Lump {
  Polytope shape;
  glm::vec3 color = stone;
  bool solid = true;
};

/// A rough ball that fills `size`, cut flat underneath, with its foot at `at`. A `squareness` of 1 makes it a block.
Polytope rough(std::uint64_t seed, const Vec3& size, const Vec3& at = Vec3(0), double squareness = 0.25,
               int corners = 34) {
  Polytope lump;
  for (int corner = 0; corner < corners; ++corner) {
    const double y = 1 - (corner + 0.5) * 2 / corners;
    const SinCos turn = sin_cos_deg(corner * 137.5 + 40 * unit(hash(seed, corner, 0)));
    Vec3 point(turn.cos * std::sqrt(1 - y * y), y, turn.sin * std::sqrt(1 - y * y));
    point /= 1 + squareness * (std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)}) - 1);
    point *= 0.84 + 0.16 * unit(hash(seed, corner, 1));
    const Vec3 placed = at + Vec3(point.x / 2, std::max(point.y + 0.55, 0.0) / 1.5, point.z / 2) * size;
    lump.points.emplace_back(round_to(placed.x, 1000), round_to(placed.y, 1000), round_to(placed.z, 1000));
  }
  return lump;
}

Mesh hull_of(const Polytope& shape) {
  std::optional<Mesh> hull = convex_hull(shape.points);
  if (!hull) throw std::logic_error("a stand-in is flat");
  return std::move(*hull);
}

Model draw(const std::vector<Lump>& lumps, std::size_t corners) {
  Model model;
  for (const Lump& lump : lumps) {
    Mesh mesh = flat_shaded(hull_of(reduce_hull(hull_of(lump.shape), corners, 0)));
    for (std::size_t corner = 0; corner < mesh.positions.size(); ++corner) {
      const auto shade = static_cast<float>(0.88 + 0.24 * unit(hash(model.parts.size(), corner / 3)));
      mesh.colors.emplace_back(lump.color * shade, 1);
    }
    model.parts.push_back({std::move(mesh)});
  }
  return merge_parts(std::move(model));
}

WrappedPiece make(Piece piece, std::size_t level_count, const std::vector<Lump>& lumps) {
  WrappedPiece made;
  piece.levels.clear();
  for (std::size_t level = 0; level < level_count; ++level) {
    made.levels.push_back(draw(lumps, level == 0 ? 64 : 24 / level - 4));
    made.levels.back().name = level_node_name(piece.id, level);
    piece.levels.push_back(
        {made.levels.back().name, triangle_count(made.levels.back()), level == 0 || level + 1 < level_count});
  }
  piece.footprint_m = piece.height_m = 0;
  for (const Lump& lump : lumps) {
    if (lump.solid) piece.collision.push_back({.kind = CollisionShape::Kind::hull, .points = lump.shape.points});
    for (const Vec3& point : lump.shape.points) {
      piece.height_m = std::max(piece.height_m, round_to(point.y, 1000));
      // Crowns may touch, so a tree's footprint is its trunk's.
      if (lump.solid || piece.class_name != "tree") {
        piece.footprint_m = std::max(piece.footprint_m, round_to(glm::length(flatten(point)) + 5e-4, 1000));
      }
    }
  }
  made.piece = std::move(piece);
  return made;
}

WrappedPiece hut() {
  const Polytope roof{
      {{-2.3, 2.3, -1.9}, {2.3, 2.3, -1.9}, {-2.3, 2.3, 1.9}, {2.3, 2.3, 1.9}, {-2, 3.9, 0}, {2, 3.9, 0}}};
  return make(
      {.id = "hut", .class_name = "tree", .up = Up::world, .sink_m = 0.1, .slope_max_deg = 10, .biomes = {"meadow"}}, 1,
      {{transformed(box_polytope({4, 2.4, 3.2}), {.origin = {0, 1.2, 0}}), {0.42F, 0.37F, 0.29F}},
       {roof, {0.2F, 0.14F, 0.06F}},
       {transformed(box_polytope({0.9, 1.9, 0.1}), {.origin = {0.6, 0.95, 1.6}}), bark, false}});
}

/// For rows. No world has a biome of that name, so the rule never places it.
WrappedPiece fence() {
  constexpr glm::vec3 wood{0.24F, 0.16F, 0.085F};
  const auto beam = [&](const Vec3& size, const Vec3& at) {
    return Lump{transformed(box_polytope(size), {.origin = at}), wood};
  };
  return make({.id = "fence", .up = Up::world, .sink_m = 0.1, .biomes = {"fences"}}, 1,
              {beam({0.14, 1.4, 0.14}, {-1.13, 0.7, 0}), beam({0.14, 1.4, 0.14}, {1.13, 0.7, 0}),
               beam({2.4, 0.14, 0.06}, {0, 0.6, 0}), beam({2.4, 0.14, 0.06}, {0, 1.2, 0})});
}

WrappedPiece moss() {
  constexpr glm::vec3 green{0.05F, 0.09F, 0.018F};
  return make({.id = "moss", .class_name = "clutter", .sink_m = 0.02}, 1,
              {{rough(11, {0.5, 0.07, 0.4}, Vec3(0), 0, 10), green, false},
               {rough(12, {0.3, 0.06, 0.3}, {0.17, 0, 0.13}, 0, 8), green * 1.3F, false}});
}

WrappedPiece tuft() {
  std::vector<Lump> blades;
  for (int blade = 0; blade < 7; ++blade) {
    const Polytope upright{{{0, 0.3 + 0.03 * blade, 0}, {0.03, 0, 0}, {-0.03, 0, 0}, {0, 0, 0.03}}};
    const Mat3 turn = rotation_deg({12 + 9 * (blade % 3), blade * 103, 0});
    blades.push_back({transformed(upright, {turn, turn * Vec3(0, 0, 0.05)}), {0.2F, 0.33F, 0.07F}, false});
  }
  return make({.id = "tuft", .class_name = "clutter"}, 1, blades);
}

}  // namespace

std::vector<WrappedPiece> stand_in_pieces() { return {hut(), fence(), moss(), tuft()}; }

}  // namespace underfoot::examples
