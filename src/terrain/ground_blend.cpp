#include "terrain/ground_blend.hpp"

#include <unordered_map>

#include "terrain/layers/layer_stack.hpp"
#include "terrain/layers/ribbon.hpp"

namespace underfoot {
namespace {

constexpr double least_share = 0.01;
/// Ground that is further from water is as dry as any.
constexpr double furthest_shore_m = 64;

/// Up to four biomes that triangles share. Its shares mean nothing.
using Palette = BiomeMix;

bool has(const Palette& palette, std::size_t biome) {
  return std::ranges::any_of(palette.parts, [&](const auto& part) { return part.share > 0 && part.biome == biome; });
}

/// Adds the biomes of `mix`, if there is room for them all.
bool absorb(Palette& palette, const BiomeMix& mix) {
  Palette both = palette;
  for (const BiomeMix::Part& part : mix.parts) {
    if (part.share < least_share || has(both, part.biome)) continue;
    const auto free = std::ranges::find(both.parts, 0.0, &BiomeMix::Part::share);
    if (free == both.parts.end()) return false;
    *free = part;
  }
  palette = both;
  return true;
}

void add_way(const LayerStack& layers, const Vec2& point, double blur_m, GroundBlend& blend) {
  double nearest_m = 2 * blur_m;
  for (const LayerStack::Entry* entry : layers.covering({point, point})) {
    if (!is_way(*entry->layer) || entry->layer->biome.empty()) continue;
    const auto& ribbon = dynamic_cast<const Ribbon&>(*entry->laid);
    const double outside_m = ribbon.distance_to(point, ribbon.edge_m() + 2 * blur_m);
    if (outside_m >= nearest_m) continue;
    nearest_m = outside_m;
    blend.way_right_m = static_cast<float>(ribbon.right_of(point, 2 * blur_m));
    // It narrows to nothing past its ends.
    const double past_end_m = outside_m + ribbon.edge_m() - std::abs(blend.way_right_m);
    blend.way_width_m = static_cast<float>(2 * (ribbon.edge_m() - past_end_m));
  }
}

struct Vertices {
  std::vector<BiomeMix> mixes;
  /// With no biomes yet.
  std::vector<GroundBlend> blends;
};

Vertices read_vertices(const Mesh& mesh, const Vec2& origin, const GroundLooks& looks, int lod, double blur_m) {
  const auto sample_at = [&](const Vec3& position) {
    const Vec2 at = (flatten(position) + origin - looks.field->bounds().min) * looks.field->samples_per_m();
    return glm::clamp(glm::ivec2(at + 0.5), glm::ivec2(0), looks.field->samples() - 1);
  };
  HeightPatch levels;
  HeightPatch distances;
  if (looks.water != nullptr) {
    const Box bounds = bounds_of(mesh);
    levels = looks.water->levels.read(sample_at(bounds.min), sample_at(bounds.max), lod);
    distances = looks.water->distances.read(sample_at(bounds.min), sample_at(bounds.max), lod);
  }
  Vertices vertices;
  for (std::size_t index = 0; index < mesh.positions.size(); ++index) {
    const Vec3 position = mesh.positions[index];
    const Vec2 point = flatten(position) + origin;
    GroundPoint ground{position.y, flatten(mesh.normals[index]) / -static_cast<double>(mesh.normals[index].y)};
    if (looks.water != nullptr)
      add_water_to(ground, levels.at(sample_at(position)), [&] { return distances.at(sample_at(position)); });
    vertices.mixes.push_back(looks.biomes->mix_at(point, ground, blur_m));
    GroundBlend& blend = vertices.blends.emplace_back();
    blend.shore_m = static_cast<float>(std::min(ground.water_distance_m, furthest_shore_m) - ground.water_depth_m);
    if (looks.biomes->layers()) add_way(*looks.biomes->layers(), point, blur_m, blend);
  }
  return vertices;
}

void share_out(const BiomeMix& mix, const Palette& palette, GroundBlend& blend) {
  for (std::size_t slot = 0; slot < 4; ++slot) {
    const BiomeMix::Part& part = palette.parts[slot];
    blend.biomes[slot] = static_cast<std::uint8_t>(part.biome);
    const auto own = std::ranges::find(mix.parts, part.biome, &BiomeMix::Part::biome);
    if (part.share > 0 && own != mix.parts.end())
      blend.shares[slot] = static_cast<std::uint8_t>(std::lround(255 * own->share));
  }
}

}  // namespace

std::vector<GroundBlend> blend_biomes(Mesh& mesh, const Vec2& origin, const GroundLooks& looks, int lod,
                                      double blur_m) {
  if (mesh.indices.empty()) return {};
  auto [mixes, blends] = read_vertices(mesh, origin, looks, lod, blur_m);
  constexpr std::uint32_t none = ~0U;
  std::vector<Palette> palettes;
  std::vector<std::uint32_t> palette_of(mixes.size(), none);
  std::unordered_map<std::uint64_t, std::uint32_t> copies;
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    const std::span corners = std::span(mesh.indices).subspan(first, 3);
    BiomeMix sum;
    for (const std::uint32_t corner : corners) {
      for (const BiomeMix::Part& part : mixes[corner].parts) sum.add(part.biome, part.share);
    }
    std::uint32_t own = 0;
    while (own < palettes.size() && !absorb(palettes[own], sum)) ++own;
    if (own == palettes.size()) absorb(palettes.emplace_back(), sum);
    for (std::uint32_t& corner : corners) {
      if (palette_of[corner] == none) palette_of[corner] = own;
      if (palette_of[corner] == own) continue;
      const auto [copy, is_new] = copies.try_emplace(std::uint64_t{own} << 32U | corner, palette_of.size());
      if (is_new) {
        const auto repeat = [&](auto&... lists) { (lists.push_back(lists[corner]), ...); };
        repeat(mesh.positions, mesh.normals, mesh.colors, mixes, blends);
        palette_of.push_back(own);
      }
      corner = copy->second;
    }
  }
  for (std::size_t vertex = 0; vertex < blends.size(); ++vertex) {
    if (palette_of[vertex] != none) share_out(mixes[vertex], palettes[palette_of[vertex]], blends[vertex]);
  }
  return blends;
}

}  // namespace underfoot
