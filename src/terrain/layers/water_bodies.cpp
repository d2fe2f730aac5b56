#include "terrain/layers/water_bodies.hpp"

#include <set>

#include "terrain/layers/layer_stack.hpp"

namespace underfoot {
namespace {

using glm::ivec2;

/// All the samples that are joined to `seeds` under water of that level, in order.
std::set<Cell> samples_under(const Ground& ground, float level_m, const std::set<Cell>& seeds) {
  const Heightfield& field = *ground.heightfield();
  std::set<Cell> found;
  for (std::vector<Cell> open(seeds.begin(), seeds.end()); !open.empty();) {
    const Cell cell = open.back();
    open.pop_back();
    const ivec2 at(cell.column, cell.row);
    if (!CellBlock{{}, field.samples().x, field.samples().y}.contains(cell) ||
        ground.water()->levels.height(at.x, at.y) != level_m || !(field.height(at.x, at.y) < level_m) ||
        !found.insert(cell).second)
      continue;
    for (const ivec2& step : {ivec2(-1, 0), {1, 0}, {0, -1}, {0, 1}, {1, -1}, {-1, 1}})
      open.push_back({at.x + step.x, at.y + step.y});
  }
  return found;
}

void add_lake(const Ground& ground, double level_m, const std::set<Cell>& seeds, std::vector<Lake>& lakes) {
  const Heightfield& field = *ground.heightfield();
  Lake lake{level_m, 0, Vec3(infinity)};
  for (const Cell& cell : samples_under(ground, static_cast<float>(level_m), seeds)) {
    const Vec3 bed = field.sample(static_cast<int>(cell.column), static_cast<int>(cell.row));
    lake.area_m2 += 1 / (field.samples_per_m().x * field.samples_per_m().y);
    if (bed.y < lake.deepest.y) lake.deepest = bed;
  }
  if (lake.area_m2 > 0) lakes.push_back(lake);
}

void add_own_lake(const Ground& ground, const Lake& lake, std::vector<Lake>& lakes) {
  const Ground& base = ground.unshaped();
  const Heightfield& field = *base.heightfield();
  const Cell deepest = Cell::holding((flatten(lake.deepest) - field.bounds().min) * field.samples_per_m() + 0.5, 1);
  const std::set<Cell> before = samples_under(base, static_cast<float>(lake.level_m), {deepest});
  Rect bounds;
  for (const Cell& cell : before) bounds.include(field.position(ivec2(cell.column, cell.row)));
  const auto is_near = [&](const Rect& region) { return region.touches(bounds.grown(2 * spacing_of(field))); };
  std::ranges::any_of(ground.layers()->regions(), is_near) ? add_lake(ground, lake.level_m, before, lakes)
                                                           : lakes.push_back(lake);
}

/// Each stretch that is still wet is a river.
void add_stretches(const Ground& ground, const River& river, bool is_own, std::vector<River>& rivers) {
  River stretch;
  const auto finish = [&](River::End end) {
    stretch.end = end;
    if (stretch.points.size() > 1) rivers.push_back(stretch);
    stretch = {};
  };
  for (std::size_t index = 0; index < river.points.size(); ++index) {
    Vec3 point = river.points[index];
    const GroundPoint now = ground.surface()->at(flatten(point));
    if (!is_own || now.height != ground.unshaped().surface()->at(flatten(point)).height) {
      if (!(now.water_depth_m > 0)) {
        finish(River::End::dry);
        continue;
      }
      if (is_own) point.y = now.height + now.water_depth_m;
    }
    stretch.points.push_back(point);
    stretch.widths_m.push_back(river.widths_m[index]);
  }
  finish(river.end);
}

River river_of(const Ground& ground, const LayerStack::Entry& entry, std::span<const Lake> lakes) {
  River river{entry.laid->line()};
  river.widths_m.assign(river.points.size(), entry.layer->width_m);
  const Vec3& mouth = river.points.back();
  const auto is_level = [&](double level_m) { return std::abs(level_m - mouth.y) < 0.01; };
  const Rect inland = ground.surface()->bounds().grown(-entry.layer->width_m);
  const auto find_end = [&] {
    if (is_level(ground.water()->sea_level_m.value_or(infinity))) return River::End::sea;
    if (std::ranges::any_of(lakes, is_level, &Lake::level_m)) return River::End::lake;
    if (ground.unshaped().surface()->at(flatten(mouth)).water_depth_m > 0) return River::End::river;
    return inland.contains(flatten(mouth)) ? River::End::dry : River::End::edge;
  };
  river.end = find_end();
  return river;
}

}  // namespace

WaterBodies water_bodies_of(const Ground& ground) {
  if (!ground.water()) return {};
  if (!ground.layers()) return {ground.water()->lakes, ground.water()->rivers};
  WaterBodies bodies;
  if (const std::shared_ptr<const Water>& own = ground.unshaped().water()) {
    for (const Lake& lake : own->lakes) add_own_lake(ground, lake, bodies.lakes);
    for (const River& river : own->rivers) add_stretches(ground, river, true, bodies.rivers);
  }
  const Heightfield& field = *ground.heightfield();
  for (const LayerStack::Entry& entry : ground.layers()->entries()) {
    if (!entry.laid || !entry.laid->level_m) continue;
    const CellBlock near = field.samples_round(entry.laid->bounds);
    std::set<Cell> inside;
    for (std::size_t index = 0; index < near.count(); ++index) {
      if (entry.laid->distance_to(field.position(ivec2(near[index].column, near[index].row)), 0.001) < 0)
        inside.insert(near[index]);
    }
    add_lake(ground, *entry.laid->level_m, inside, bodies.lakes);
  }
  for (const LayerStack::Entry& entry : ground.layers()->entries()) {
    if (entry.laid && entry.layer->kind == Layer::Kind::river)
      add_stretches(ground, river_of(ground, entry, bodies.lakes), false, bodies.rivers);
  }
  return bodies;
}

}  // namespace underfoot
