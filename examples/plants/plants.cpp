// The first two levels of a plant have the same cards in the same places, and differ only in how finely each is bent.
#include "plants.hpp"

#include <functional>

#include "formats/maps.hpp"
#include "sheet.hpp"
#include "textures.hpp"

namespace underfoot::examples {
namespace {

struct Corner {
  Vec3 at;
  Vec3 normal;
  Vec2 uv;
  double shade = 1;
};

/// Adds a surface of so many squares. `corner_at` takes shares across and along it.
void add_patch(Mesh& mesh, int columns, int rows, const std::function<Corner(double, double)>& corner_at) {
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      const auto own = static_cast<std::uint32_t>(mesh.positions.size());
      const std::uint32_t below = own - columns - 1;
      const Corner corner = corner_at(1.0 * column / columns, 1.0 * row / rows);
      mesh.positions.emplace_back(corner.at);
      mesh.normals.emplace_back(glm::normalize(corner.normal));
      mesh.uvs.emplace_back(corner.uv);
      mesh.colors.emplace_back(Vec3(std::min(corner.shade, 1.0)), 1);
      if (row > 0 && column > 0)
        mesh.indices.insert(mesh.indices.end(), {below - 1, below, own, below - 1, own, own - 1});
    }
  }
}

Vec3 outward(double degrees) { return rotation_deg({0, degrees, 0})[2]; }

Mesh grass_mesh(double height_m, int level) {
  Random random("grass");
  Mesh mesh;
  for (int card = 0; card < 9; ++card) {
    const Vec3 root = outward(card * 137.5) * (0.26 * std::sqrt(card));
    const Mat3 turn = rotation_deg({0, random.between(0, 360), 0});
    const Vec3 size(random.between(0.6, 0.8), height_m * random.between(0.7, 1), random.between(0.06, 0.2));
    add_patch(mesh, 1, level == 0 ? 2 : 1, [&](double across, double up) {
      // Lit as the ground is, grass does not darken as it turns.
      return Corner{root + turn * (size * Vec3(across - 0.5, up, up * up)), {0, 1, 0}, {across, 1 - up}};
    });
  }
  return mesh;
}

Mesh fern_mesh(double length_m, double rise, int level) {
  Random random("fern");
  Mesh mesh;
  for (int frond = 0; frond < 13; ++frond) {
    const Mat3 turn = rotation_deg({0, frond * 137.5 + random.between(-12, 12), 0});
    const double inner = frond / 12.0;
    const Vec2 reach = Vec2(0.85 - 0.5 * inner, rise * (0.55 + 0.6 * inner)) * (length_m * random.between(0.85, 1.1));
    const bool is_right = frond % 2 == 1;
    add_patch(mesh, level == 0 ? 2 : 1, level == 0 ? 5 : 3, [&](double across, double along) {
      const double side = across - 0.5;
      const double height = along * (2.1 - along * (1.55 - 0.45 * inner)) * reach.y;
      const Vec3 at(side * length_m * 0.42, height - std::abs(side) * 0.08 * along,
                    along * (0.55 + 0.45 * along) * reach.x);
      return Corner{turn * at,
                    turn * Vec3(side * 0.4, 1, 0.5 * along - 0.1),
                    {(is_right ? 0.53 : 0.03) + 0.44 * across, is_right ? along : 1 - along},
                    0.55 + 0.6 * along};
    });
  }
  return mesh;
}

/// Twigs that fill an ellipsoid, lit as one round mass. From afar only `every` so many are kept, a little larger.
void add_crown(Mesh& mesh, const Vec3& middle, const Vec3& radii, int count, double twig_m, int every, Random& random) {
  for (int twig = 0; twig < count; ++twig) {
    const double y = 1 - 1.7 * (twig + 0.5) / count;
    const Vec3 out = outward(twig * 137.5) * std::sqrt(1 - y * y) + Vec3(0, y, 0);
    const Vec3 centre = middle + out * radii * random.between(0.45, 0.85);
    const Vec3 along = glm::normalize(out + outward(random.between(0, 360)) * 0.7 + Vec3(0, 0.25, 0));
    const Vec3 side = glm::normalize(glm::cross(along, outward(random.between(0, 360)) + Vec3(0, 0.5, 0)));
    if (twig % every != 0) continue;
    add_patch(mesh, 1, 1, [&](double across, double up) {
      const Vec3 at = centre + (side * (across - 0.5) * bark_u + along * (up - 0.5)) * (twig_m * (0.8 + 0.2 * every));
      const Vec3 way = (at - middle) / radii;
      return Corner{
          at, way + Vec3(0, 0.7, 0), {across * (bark_u - 0.03), 1 - up}, 0.4 + 0.5 * glm::length(way) + 0.15 * way.y};
    });
  }
}

void add_limb(Mesh& mesh, const Vec3& from, const Vec3& to, const Vec3& bow, double radius, int level) {
  add_patch(mesh, level == 0 ? 7 : 4, level == 0 ? 6 : 3, [&](double round, double along) {
    const Vec3 out = outward(360 * round);
    const Vec3 middle = glm::mix(from, to, along) + bow * (4 * along * (1 - along));
    return Corner{middle + out * (radius * (1 - 0.8 * along)), out, {bark_u + 0.02 + 0.1 * round, 1 - along}};
  });
}

Mesh bush_mesh(int /*level*/) {
  Random random("bush");
  Mesh mesh;
  add_crown(mesh, {0, 0.55, 0}, {0.85, 0.7, 0.85}, 70, 0.85, 1, random);
  return mesh;
}

Mesh birch_mesh(int level) {
  Random random("birch");
  const int every = level < 2 ? 1 : 3;
  Mesh mesh;
  add_limb(mesh, {0, -0.1, 0}, {0.1, 7.6, 0}, {0.06, 0, 0.05}, 0.18, level);
  add_crown(mesh, {0.1, 7, 0}, {1.3, 1.7, 1.3}, 36, 1.7, every, random);
  for (int limb = 0; limb < 5; ++limb) {
    const Vec3 out = outward(limb * 137.5) * (1.45 - 0.1 * limb);
    const Vec3 fork(0.07, 2.3 + 0.5 * limb, 0.04);
    if (level < 2) add_limb(mesh, fork, fork + out + Vec3(0, 1.9, 0), out * 0.12, 0.07, 1);
    add_crown(mesh, fork + out + Vec3(0, 1.7, 0), {1.1, 1.2, 1.1}, 18, 1.6, every, random);
  }
  return mesh;
}

Plant make(Piece piece, const Sway& sway, bool casts_shadow, const std::string& png,
           const std::function<Mesh(int)>& mesh_of) {
  const std::shared_ptr<const Material> material = cutout_material(piece.id, png);
  Plant plant{.sway_png = sway.by == Sway::By::texture ? fern_sway_texture() : ""};
  piece.levels.clear();
  // A tree is seen from further than shadows reach.
  for (int number = 0; number < (piece.class_name == "tree" ? 3 : 2); ++number) {
    const Model& level =
        plant.made.levels.emplace_back(Model{level_node_name(piece.id, number), {{mesh_of(number), material}}});
    piece.levels.push_back({level.name, triangle_count(level), casts_shadow && number < 2});
  }
  piece.height_m = round_to(bounds_of(shape_of(plant.made.levels.front())).max.y, 100);
  piece.sway = sway;
  plant.made.piece = std::move(piece);
  return plant;
}

/// Its footprint is less than its leaves', which may brush a rock.
Piece herb(const std::string& id, double footprint_m) {
  return {.id = id, .class_name = "plant", .footprint_m = footprint_m, .slope_max_deg = 40};
}

}  // namespace

std::vector<Plant> plants() {
  using enum Sway::By;
  const std::string fronds = fern_texture();
  const Piece birch{
      .id = "birch",
      .class_name = "tree",
      .footprint_m = 0.2,
      .up = Up::world,
      .slope_max_deg = 32,
      .collision = {{.kind = CollisionShape::Kind::cylinder, .radius = 0.17, .height = 4, .at = {0.04, 2, 0.02}}}};
  return {make(herb("grass", 0.5), {uv, 0.2}, false, grass_texture(false), std::bind_front(grass_mesh, 0.5)),
          make(herb("grass_flowers", 0.5), {uv, 0.22}, false, grass_texture(true), std::bind_front(grass_mesh, 0.68)),
          make(herb("fern_low", 0.35), {texture, 0.16, "fern_low.sway.png"}, true, fronds,
               std::bind_front(fern_mesh, 0.9, 0.55)),
          make(herb("fern_tall", 0.35), {texture, 0.22, "fern_tall.sway.png"}, true, fronds,
               std::bind_front(fern_mesh, 1.15, 0.8)),
          make(herb("bush", 0.6), {height, 0.2}, true, twig_texture(false), bush_mesh),
          make(birch, {height, 0.6}, true, twig_texture(true), birch_mesh)};
}

}  // namespace underfoot::examples
