#include "terrain/layers/cover.hpp"

#include "terrain/layers/kinds.hpp"

namespace underfoot {
namespace {

double painted(const StrokeGrid& grid, const Vec2& position) {
  return std::clamp(StrokeGrid::Reader(grid).between(position) / Strokes::full, 0.0, 1.0);
}

}  // namespace

LayerNames names_in(const LayerStack* stack) {
  LayerNames names;
  if (stack == nullptr) return names;
  for (const LayerStack::Entry& entry : stack->entries()) {
    const Layer& layer = *entry.layer;
    if (!layer.enabled) continue;
    if (!layer.biome.empty()) names.biomes.insert(lower_case(layer.biome));
    if (layer.kind != Layer::Kind::paint) continue;
    for (const auto& [name, grid] : layer.strokes->biomes) names.biomes.insert(name);
    for (const auto& [name, grid] : layer.strokes->covers) names.densities.insert(name);
    for (const std::string& name : layer.only) names.densities.insert(lower_case(name));
  }
  return names;
}

void for_each_biome(const LayerStack& stack, const Vec2& point, double blur_m,
                    const std::function<void(const std::string&, double)>& visit) {
  for (const LayerStack::Entry* entry : stack.covering({point, point})) {
    const Layer& layer = *entry->layer;
    if (layer.kind != Layer::Kind::paint) {
      const double reach_m = std::max(blur_m / 2, 1e-6);
      const double share = layer.biome.empty() ? 0 : 0.5 - entry->laid->distance_to(point, reach_m) / (2 * reach_m);
      if (share > 0) visit(layer.biome, share);
      continue;
    }
    const Vec2 position = cell_position(*layer.strokes, LayerSpace(layer), point);
    // Each is laid over the one before, so it is told as a share of what the later ones leave.
    std::vector<std::pair<const std::string*, double>> shares;
    double left = 1;
    for (const auto& [name, grid] : layer.strokes->biomes) {
      const double share = std::min(painted(grid, position), left);
      if (share > 0) shares.emplace(shares.begin(), &name, share / left);
      left -= share;
    }
    for (const auto& [name, share] : shares) visit(*name, share);
  }
}

double density_at(const LayerStack& stack, const Vec2& point, const std::string& name, double usual) {
  for (const LayerStack::Entry* entry : stack.covering({point, point})) {
    const Layer& layer = *entry->layer;
    if (layer.kind != Layer::Kind::paint) continue;
    if (std::ranges::any_of(layer.only, [&](const std::string& own) { return lower_case(own) == name; })) usual = 0;
    const Strokes& strokes = *layer.strokes;
    const Vec2 position = cell_position(strokes, LayerSpace(layer), point);
    const auto value_in = [&](const std::map<std::string, StrokeGrid>& grids) {
      const auto found = grids.find(name);
      return found != grids.end() ? painted(found->second, position) : 0;
    };
    if (const double cover = value_in(strokes.covers); cover > 0)
      usual = std::min(usual * (1 - cover) + value_in(strokes.densities), 1.0);
  }
  return usual;
}

bool is_cleared(const LayerStack& stack, const Vec2& centre, double radius_m, bool blocks) {
  return std::ranges::any_of(stack.covering(Rect::around(centre, radius_m)), [&](const LayerStack::Entry* entry) {
    return clears(*entry->layer) && (blocks || is_way(*entry->layer)) &&
           entry->laid->distance_to(centre, radius_m + 0.01) <= radius_m;
  });
}

}  // namespace underfoot
