#include "underfoot/world/world.hpp"

#include <algorithm>
#include <array>

#include "geometry/triangle_surface.hpp"
#include "terrain/layers/layer_stack.hpp"
#include "world/world_surfaces.hpp"

namespace underfoot {
namespace {

/// A cost may name an area, which only a scene knows, so just those that look like a slip for another name get a
/// warning.
void warn_of_slips(const AgentProfile& agent, const Biomes& biomes, Warnings& warnings) {
  std::vector<std::string> known{"road", "water"};
  std::ranges::transform(biomes.all(), std::back_inserter(known), &Biome::name);
  for (const auto& [name, cost] : agent.costs) {
    const auto apart = [&own = name](const std::string& other) { return edit_distance(own, other); };
    const std::string& nearest = *std::ranges::min_element(known, {}, apart);
    if (apart(nearest) == 1)
      warnings.push_back({"", place_of(agent) + ".costs." + name,
                          "no biome has this name, so it counts only for an area",
                          "did you mean \"" + nearest + "\"?"});
  }
}

}  // namespace

ScatterInput scatter_input_of(const WorldDescription& description, const std::string& id,
                              std::shared_ptr<const Surface> surface, bool is_main,
                              std::shared_ptr<const LayerStack> layers) {
  const WorldRule& rule = description.rule;
  ScatterInput input{
      rule.seed,     id,     std::move(surface), Biomes(rule.biomes, rule.seed, std::move(layers)), rule.kit,
      rule.settings, is_main};
  input.settings.placed = description.placed;
  input.settings.exclusions = description.exclusions;
  input.settings.rows = description.rows;
  input.settings.removed = description.removed;
  if (is_main) input.biomes.set_source(description.game.biomes);
  return input;
}

std::shared_ptr<const Surface> surface_of(const Mesh& island) {
  return std::make_shared<TriangleSurface>(Mesh{.positions = island.positions, .indices = island.indices});
}

World::World()
    : scatter(ScatterInput()),
      description_(std::make_shared<WorldDescription>()),
      idle_edits_(std::make_shared<ScatterState>()),
      scene_solids_(std::make_shared<SceneSolidsByKey>()),
      added_layers_(std::make_shared<std::vector<Layer>>()) {
  const SurfaceEntry flat{nullptr, std::make_shared<Lazy<std::shared_ptr<const Surface>>>(ground.surface()),
                          std::make_shared<Lazy<Scatter>>(scatter)};
  surfaces_ = std::make_shared<Surfaces>(Surfaces{{scatter.surface_id(), std::make_shared<SurfaceEntry>(flat)}});
}

World::World(const WorldDescription& description) : World() { apply(edits_between(*description_, description)); }

Warnings World::warnings() const {
  Warnings warnings;
  const std::vector<Pad>& pads = description_->pads;
  for (std::size_t index = 0; index < pads.size(); ++index) {
    if (!ground.surface()->bounds().touches(
            {pads[index].at - pads[index].size_m / 2.0, pads[index].at + pads[index].size_m / 2.0}))
      warnings.push_back({"", indexed("ground.pads", index), "the pad is off the ground", "check its \"at\""});
  }
  for (const LayerStack::Entry& entry :
       ground.layers() ? ground.layers()->entries() : std::span<const LayerStack::Entry>()) {
    if (!entry.pad && entry.laid && !entry.laid->regions.empty() && !entry.laid->touches(ground.surface()->bounds()))
      warnings.push_back({"", entry.place, "the layer is off the ground", "check where it is"});
  }
  for (const AgentProfile& agent : description_->agents) warn_of_slips(agent, scatter.biomes(), warnings);
  warnings.insert(warnings.end(), scatter.warnings().begin(), scatter.warnings().end());
  return warnings;
}

std::vector<std::string> World::surface_ids() const {
  std::vector<std::string> ids{scatter.surface_id()};
  for (const auto& [id, entry] : *surfaces_) {
    if (id != ids.front()) ids.push_back(id);
  }
  return ids;
}

const Scatter& World::scatter_on(const std::string& id) const {
  const auto found = surfaces_->find(id);
  if (found == surfaces_->end()) throw Error("", "there is no surface \"" + id + "\"", "add it to the surfaces");
  return found->second->scatter->get();
}

bool World::is_built(const std::string& id) const { return has_surface(id) && surfaces_->at(id)->scatter->is_made(); }

const Scatter* World::scatter_with(const std::string& key) const {
  // An id may have a colon of its own.
  for (std::size_t colon = key.find(':'); colon != std::string::npos; colon = key.find(':', colon + 1)) {
    const std::string id = key.substr(0, colon);
    if (has_surface(id) && scatter_on(id).find(key)) return &scatter_on(id);
  }
  return nullptr;
}

ScatterInput World::scatter_input_on(const Mesh& island, const std::string& id) const {
  return scatter_input_of(*description_, id, surface_of(island), false);
}

ScatterState World::placement_edits() const {
  ScatterState state = *idle_edits_;
  for (const auto& [id, entry] : *surfaces_) state[id] = entry->edits();
  return state;
}

std::vector<std::string> World::stale_keys() const {
  std::vector<std::string> keys;
  for (const auto& [id, edits] : placement_edits()) {
    if (edits.removed.empty() && edits.added.empty()) continue;
    if (has_surface(id)) {
      std::ranges::move(scatter_on(id).stale_keys(), std::back_inserter(keys));
      continue;
    }
    for (const auto& [key, piece] : edits.removed) keys.push_back(key);
    for (const AddedPiece& added : edits.added) keys.push_back(key_of(id, added));
  }
  return keys;
}

Rect default_region(const World& world) {
  if (!world.ground.is_flat()) return world.ground.extent();
  Rect region = Rect::around({0, 0}, 256);
  region.include(world.ground.extent().grown(8));
  region.include(world.scatter.hand_placed_bounds());
  for (const WorldPart& part : world.description().parts)
    region.include(Rect::around(flatten(part.transform.origin), 1));
  return region.clipped(world.ground.surface()->bounds());
}

std::string place_of(const WorldPart& part, const World& world) {
  const std::vector<WorldPart>& parts = world.description().parts;
  const auto first = std::ranges::find(parts, part.kind, &WorldPart::kind);
  return indexed(std::array{"islands", "voxels", "maps"}.at(static_cast<std::size_t>(part.kind)),
                 std::ranges::find(parts, part.name, &WorldPart::name) - first);
}

}  // namespace underfoot
