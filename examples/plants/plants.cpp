// The two levels of a plant have the same cards in the same places, and differ only in how finely each is bent.
#include "plants.hpp"

#include <functional>

#include "base/random_numbers.hpp"
#include "formats/maps.hpp"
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
  RandomNumbers random(hash_text(0, "grass"));
  Mesh mesh;
  for (int card = 0; card < 9; ++card) {
    const Vec3 root = outward(card * 137.5) * (0.26 * std::sqrt(card));
    const Mat3 turn = rotation_deg({0, random.between(0, 360), 0});
    const Vec3 size{random.between(0.6, 0.8), height_m * random.between(0.7, 1), random.between(0.06, 0.2)};
    add_patch(mesh, 1, level == 0 ? 2 : 1, [&](double across, double up) {
      // Lit as the ground is, grass does not darken as it turns.
      return Corner{root + turn * (size * Vec3(across - 0.5, up, up * up)), {0, 1, 0}, {across, 1 - up}};
    });
  }
  return mesh;
}

Mesh fern_mesh(double length_m, double rise, int level) {
  RandomNumbers random(hash_text(0, "fern"));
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

Plant make(Piece piece, const Sway& sway, bool casts_shadow, const Texels& albedo,
           const std::function<Mesh(int)>& mesh_of) {
  const std::shared_ptr<const Material> material = cutout_material(piece.id, {albedo});
  Plant plant{.sway_png = sway.by == Sway::By::texture ? fern_sway_texture() : ""};
  piece.levels.clear();
  for (int number = 0; number < 2; ++number) {
    const Model& level =
        plant.made.levels.emplace_back(Model{level_node_name(piece.id, number), {{mesh_of(number), material}}});
    piece.levels.push_back({level.name, triangle_count(level), casts_shadow});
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
  const Texels fronds = fern_texture();
  return {make(herb("grass", 0.5), {uv, 0.2}, false, grass_texture(false), std::bind_front(grass_mesh, 0.5)),
          make(herb("grass_flowers", 0.5), {uv, 0.22}, false, grass_texture(true), std::bind_front(grass_mesh, 0.68)),
          make(herb("fern_low", 0.35), {texture, 0.16, "fern_low.sway.png"}, true, fronds,
               std::bind_front(fern_mesh, 0.9, 0.55)),
          make(herb("fern_tall", 0.35), {texture, 0.22, "fern_tall.sway.png"}, true, fronds,
               std::bind_front(fern_mesh, 1.15, 0.8))};
}

}  // namespace underfoot::examples
