// How a World takes edits, and works out what they touch.
#include <algorithm>
#include <cassert>
#include <utility>

#include "geometry/obstacle.hpp"
#include "geometry/plan.hpp"
#include "island/island.hpp"
#include "terrain/layers/cover.hpp"
#include "underfoot/base/scheduler.hpp"
#include "underfoot/geometry/heightfield.hpp"
#include "world/scene_solids.hpp"
#include "world/touched_regions.hpp"
#include "world/world_surfaces.hpp"

namespace underfoot {
namespace {

/// Past this many regions, testing each tile against them all costs more than looking at every tile again.
constexpr std::size_t most_regions = 256;

/// Gives each mark that has no height the ground's.
Marks laid_on(Marks marks, const Ground& ground) {
  const auto lay = [&](const std::string& key, Mark& mark) {
    if (std::isnan(mark.at.y)) mark.at.y = ground.surface()->at(flatten(mark.at)).height;
    // Over a hole. The audit tells if it cannot be reached.
    if (std::isnan(mark.at.y)) mark.at.y = ground.unshaped().surface()->at(flatten(mark.at)).height;
    if (std::isnan(mark.at.y)) throw Error(key, "there is no ground at " + mark.name, "move it, or give its height");
  };
  if (marks.start) lay("marks.start", *marks.start);
  for (Mark& mark : marks.points) lay("marks.points", mark);
  for (Mark& mark : marks.goals) lay("marks.goals", mark);
  for (Mechanism& mechanism : marks.mechanisms) lay("marks", mechanism.mark);
  return marks;
}

/// Whether the surface "ground" is the description's ground, and not one of the game's.
bool has_own_ground(const WorldDescription& description) {
  return !description.game.ground &&
         (description.game.surfaces.empty() || !description.ground.is_endless() || !description.layers.empty());
}

using LazyShape = Lazy<std::shared_ptr<const Surface>>;

std::shared_ptr<const LazyShape> shape_of(const WorldPart& island) {
  return std::make_shared<LazyShape>([whitebox = island.whitebox, file = island.file] {
    Progress unwatched;
    Progress& progress = Job::current() != nullptr ? Job::current()->progress() : unwatched;
    return in_file(file, [&] { return surface_of(Island(*whitebox, 0, progress).mesh()); });
  });
}

}  // namespace

/// Changes to the description are gathered, and the world is derived from it once for them all.
class World::Editor {
 public:
  explicit Editor(World& world) : world_(world) {}

  void operator()(const SetGround& edit) { draft().ground = edit.ground; }
  void operator()(const SetPads& edit) { draft().pads = edit.pads; }
  void operator()(const SetRule& edit) { draft().rule = edit.rule; }
  void operator()(const SetHandPlacements& edit) { draft().placed = edit.placed; }
  void operator()(const SetExclusions& edit) { draft().exclusions = edit.exclusions; }
  void operator()(const SetAgents& edit) { draft().agents = edit.agents; }
  void operator()(const SetMarks& edit) { draft().marks = edit.marks; }
  void operator()(const SetParts& edit) { draft().parts = edit.parts; }
  void operator()(const SetGameSurfaces& edit) { draft().game = edit.game; }

  void operator()(const SetLayers& edit) { draft().layers = edit.layers; }
  void operator()(const SetRows& edit) { draft().rows = edit.rows; }
  void operator()(const SetRemoved& edit) { draft().removed = edit.removed; }

  void operator()(const SetAddedLayers& edit) {
    world_.added_layers_ = std::make_shared<const std::vector<Layer>>(edit.layers);
    needs_laying_ = true;
  }

  void operator()(const SketchLayer& edit) {
    needs_laying_ = needs_laying_ || (!edit.layer && world_.sketch_);
    derive();
    if (!edit.layer) return;
    Sketch sketch = world_.sketch_ ? *world_.sketch_ : Sketch{world_.description_->layers};
    const auto own = std::ranges::find(sketch.layers.rbegin(), sketch.layers.rend(), edit.layer->name, &Layer::name);
    if (own == sketch.layers.rend()) throw Error("name", "there is no layer \"" + edit.layer->name + "\"", "");
    *own = *edit.layer;
    for (const Rect& region : lay(sketch.layers, true)) {
      merge_into(sketch.regions, region);
      result_.touched.sketched.push_back(region);
    }
    std::ignore = Biomes(world_.description_->rule.biomes, 0, world_.ground.layers());
    world_.sketch_ = std::make_shared<const Sketch>(std::move(sketch));
  }

  void operator()(const PlacePiece& edit) {
    derive();
    Scatter scatter = edit.hand.surface.empty() ? world_.scatter : world_.scatter_on(edit.hand.surface);
    HandPlacement hand = edit.hand;
    hand.surface.clear();
    result_.placement = edit.displaces ? scatter.place(hand, result_.warnings) : scatter.plant(hand);
    if (result_.placement) replace(scatter, scatter.region_changed_by(*result_.placement));
  }

  void operator()(const RemovePiece& edit) {
    derive();
    result_.placement.reset();
    const Scatter* found = world_.scatter_with(edit.key);
    if (found == nullptr) return;
    Scatter scatter = *found;
    result_.placement = scatter.remove(edit.key);
    if (result_.placement) replace(scatter, scatter.region_changed_by(*result_.placement));
  }

  void operator()(const SetPlacementEdits& edit) {
    derive();
    ScatterState idle = edit.state;
    for (const std::string& id : world_.surface_ids()) {
      const auto own = idle.extract(id);
      set_edits(id, own ? own.mapped() : PlacementEdits());
    }
    world_.idle_edits_ = std::make_shared<const ScatterState>(std::move(idle));
  }

  void operator()(const InvalidateSurface& edit) {
    derive();
    result_.touched.pieces[world_.scatter.surface_id()].push_back(world_.scatter.region_changed_by_ground(edit.region));
  }

  void operator()(const SetSceneSolids& edit) {
    if (!scene_solids_)
      world_.scene_solids_ = scene_solids_ = std::make_shared<SceneSolidsByKey>(*world_.scene_solids_);
    const auto earlier = scene_solids_->extract(edit.key);
    for (const auto& solids : {earlier ? earlier.mapped() : nullptr, edit.solids}) {
      if (solids) result_.touched.scene_solids[solids->space].push_back(solids->bounds);
      if (solids && solids->obstacle) note_obstacle(plan_of(solids->obstacle->bounds()));
    }
    if (edit.solids) (*scene_solids_)[edit.key] = edit.solids;
  }

  void note_obstacle(const Rect& region) {
    if ((draft_ ? *draft_ : *world_.description_).rule.settings.avoid_solids) obstacles_.push_back(region);
  }

  void set_edits(const std::string& id, const PlacementEdits& edits) {
    SurfaceEntry entry = *world_.surfaces_->at(id);
    if (entry.scatter->is_made()) {
      Scatter scatter = entry.scatter->get();
      scatter.set_edits(edits);
      replace(scatter, Rect::everywhere());
      return;
    }
    for (const AddedPiece& added : edits.added) validate(added.hand, "");
    grow_later(entry, id, false, edits);
    surfaces()[id] = std::make_shared<const SurfaceEntry>(std::move(entry));
    result_.touched.pieces[id] = {Rect::everywhere()};
  }

  void release(const WorldPart& island) {
    SurfaceEntry entry{island.whitebox, shape_of(island)};
    grow_later(entry, island.name, false, world_.surfaces_->at(island.name)->edits());
    surfaces()[island.name] = std::make_shared<const SurfaceEntry>(std::move(entry));
  }

  EditResult finish() {
    derive();
    return std::move(result_);
  }

 private:
  WorldDescription& draft() {
    if (!draft_) draft_ = std::make_shared<WorldDescription>(*world_.description_);
    return *draft_;
  }

  Surfaces& surfaces() {
    if (!surfaces_) world_.surfaces_ = surfaces_ = std::make_shared<Surfaces>(*world_.surfaces_);
    return *surfaces_;
  }

  void replace(const Scatter& scatter, const Rect& region) {
    const std::string& id = scatter.surface_id();
    std::shared_ptr<const SurfaceEntry>& entry = surfaces().at(id);
    entry = std::make_shared<const SurfaceEntry>(
        SurfaceEntry{entry->source, entry->shape, std::make_shared<Lazy<Scatter>>(scatter)});
    if (id == world_.scatter.surface_id()) world_.scatter = scatter;
    result_.touched.pieces[id].push_back(region);
  }

  void grow_later(SurfaceEntry& entry, const std::string& id, bool is_main, PlacementEdits edits) const {
    entry.first_edits = std::make_shared<const PlacementEdits>(std::move(edits));
    const bool is_ground = entry.source == world_.ground.surface();
    entry.scatter = std::make_shared<Lazy<Scatter>>(
        [description = world_.description_, id, is_main, shape = entry.shape, first = entry.first_edits,
         layers = is_ground ? world_.ground.layers() : nullptr, obstacle = id == "ground" ? obstacle() : nullptr] {
          ScatterInput input = scatter_input_of(*description, id, shape->get(), is_main, layers);
          input.obstacle = obstacle;
          Scatter scatter(std::move(input));
          scatter.set_edits(*first);
          return scatter;
        });
  }

  /// Null if the ground's pieces keep out of nothing.
  [[nodiscard]] std::shared_ptr<const Obstacle> obstacle() const {
    if (!world_.description_->rule.settings.avoid_solids) return nullptr;
    std::vector<PlacedObstacle> all;
    for (const WorldPart& part : world_.description_->parts) {
      if (part.obstacle) all.push_back({part.obstacle, part.transform});
    }
    for (const auto& [key, solids] : *world_.scene_solids_) {
      if (solids->obstacle) all.push_back({solids->obstacle});
    }
    return all.empty() ? nullptr : obstacle_of(std::move(all));
  }

  /// A fault on an island stops only that island's pieces, whether or not it has been built yet.
  static void grow_now(const SurfaceEntry& entry) {
    try {
      std::ignore = entry.scatter->get();
    } catch (const Error&) {
      if (entry.source == entry.shape->get()) throw;
    }
  }

  /// Returns where the ground has changed.
  std::vector<Rect> lay(std::span<const Layer> layers, bool is_sketch) {
    const WorldDescription& description = *world_.description_;
    std::vector<Layer> own(layers.begin(), layers.end());
    std::vector<Layer> added;
    for (const Layer& layer : *world_.added_layers_) {
      const auto same =
          layer.name.empty() ? own.rend() : std::ranges::find(own.rbegin(), own.rend(), layer.name, &Layer::name);
      (same != own.rend() ? *same : added.emplace_back()) = layer;
    }
    auto [ground, touched] =
        LayerStack::lay({description.ground, description.pads, own, added, is_sketch}, world_.ground);
    world_.ground = std::move(ground);
    return std::move(touched);
  }

  void derive() {
    if (!draft_ && !needs_laying_ && obstacles_.empty()) return;
    const bool is_described = draft_ != nullptr;
    const std::shared_ptr<const WorldDescription> kept = world_.description_;
    if (is_described) world_.description_ = std::move(draft_);
    const WorldDescription& before = *kept;
    const WorldDescription& after = *world_.description_;
    Touched touched;
    touched.rule = is_described && after.rule != before.rule;
    touched.biomes = after.rule.biomes != before.rule.biomes || after.rule.seed != before.rule.seed;
    touched.agents = after.agents != before.agents;
    touched.parts = after.parts != before.parts;
    if (std::exchange(needs_laying_, false) || after.ground != before.ground || after.pads != before.pads ||
        (is_described && (world_.sketch_ || after.layers != before.layers))) {
      touched.ground = lay(after.layers, false);
      const std::shared_ptr<const Sketch> sketch = std::exchange(world_.sketch_, nullptr);
      if (sketch) touched.ground.insert(touched.ground.end(), sketch->regions.begin(), sketch->regions.end());
      if (touched.ground.size() > most_regions) touched.ground = fewer(touched.ground);
      const bool lies_on_ground = has_own_ground(after);
      touched.rule = touched.rule || (lies_on_ground && names_in(world_.ground.layers().get()) !=
                                                            names_in(world_.scatter.biomes().layers().get()));
      if (!lies_on_ground) std::ignore = Biomes(after.rule.biomes, 0, world_.ground.layers());
    }
    derive_surfaces(before, touched);
    Marks marks = laid_on(after.marks, world_.ground);
    touched.marks = marks != world_.marks;
    world_.marks = std::move(marks);
    result_.touched.add(touched);
  }

  static std::vector<Rect> fewer(std::span<const Rect> regions) {
    std::vector<Rect> merged;
    for (const Rect& region : regions) {
      merge_into(merged, region);
      if (merged.size() > most_regions) return {Rect::everywhere()};
    }
    return merged;
  }

  /// By the id that they give: "" is the main surface.
  std::map<std::string, std::vector<Rect>> regions_marked(const WorldDescription& before) {
    const WorldDescription& after = *world_.description_;
    std::map<std::string, std::vector<Rect>> marked = marked_regions(before, after);
    for (const std::string& key : differing_removals(before, after)) {
      for (const auto& [id, entry] : *world_.surfaces_) {
        if (!key.starts_with(id + ":")) continue;
        marked[id].push_back(entry->scatter->is_made() ? entry->scatter->get().region_of(key) : Rect::everywhere());
      }
    }
    std::ranges::copy(obstacle_regions(before, after), std::back_inserter(obstacles_));
    for (const Rect& region : std::exchange(obstacles_, {})) marked["ground"].push_back(region);
    return marked;
  }

  /// Each surface that the description has, with what its shape comes from. The main one is the first.
  [[nodiscard]] std::vector<std::pair<std::string, SurfaceEntry>> list_surfaces() const {
    const WorldDescription& description = *world_.description_;
    const GameSurfaces& game = description.game;
    std::vector<std::pair<std::string, SurfaceEntry>> list;
    const auto add = [&](const std::string& id, const std::shared_ptr<const Surface>& surface) {
      list.emplace_back(id, SurfaceEntry{surface, std::make_shared<LazyShape>(surface)});
    };
    if (game.surfaces.empty() || game.ground || !world_.ground.is_endless())
      add("ground", game.ground ? game.ground : world_.ground.surface());
    for (const auto& [id, surface] : game.surfaces) add(id, surface);
    for (const WorldPart& part : description.parts) {
      if (!part.whitebox) continue;
      const auto known = world_.surfaces_->find(part.name);
      const bool is_known = known != world_.surfaces_->end() && known->second->source == part.whitebox;
      list.emplace_back(part.name, SurfaceEntry{part.whitebox, is_known ? known->second->shape : shape_of(part)});
    }
    return list;
  }

  static std::vector<Rect> regions_on(const std::map<std::string, std::vector<Rect>>& marked, const std::string& id,
                                      bool is_main) {
    std::vector<Rect> regions = marked.contains(id) ? marked.at(id) : std::vector<Rect>();
    if (is_main && marked.contains("")) std::ranges::copy(marked.at(""), std::back_inserter(regions));
    return regions;
  }

  void derive_surfaces(const WorldDescription& before, Touched& touched) {
    const WorldDescription& after = *world_.description_;
    const std::map<std::string, std::vector<Rect>> marked = regions_marked(before);
    auto list = list_surfaces();
    const std::string main = list.front().first;
    const bool has_new_main = main != world_.scatter.surface_id();
    const auto next = std::make_shared<Surfaces>();
    ScatterState idle = *world_.idle_edits_;
    for (auto& [id, entry] : list) {
      // A game's own surface takes the place of an island of the same name.
      if (next->contains(id)) continue;
      const auto found = world_.surfaces_->find(id);
      const SurfaceEntry* known = found != world_.surfaces_->end() ? found->second.get() : nullptr;
      const bool is_main = id == main;
      const bool is_own_ground = id == "ground" && has_own_ground(before) && has_own_ground(after);
      const bool is_all_new = known == nullptr || touched.rule || has_new_main ||
                              (known->source != entry.source && !is_own_ground) ||
                              (is_main && after.game.biomes != before.game.biomes);
      std::vector<Rect> causes = regions_on(marked, id, is_main);
      if (is_own_ground) causes.insert(causes.end(), touched.ground.begin(), touched.ground.end());
      // The main surface checks the hand placements and exclusions of all.
      if (!is_all_new && causes.empty() && (!is_main || marked.empty())) {
        (*next)[id] = found->second;
        continue;
      }
      grow_later(entry, id, is_main, known != nullptr ? known->edits() : idle[id]);
      idle.erase(id);
      if (entry.shape->is_made()) grow_now(entry);
      if (is_all_new || !causes.empty())
        touched.pieces[id] = pieces_touched(is_all_new ? nullptr : known, entry, causes);
      (*next)[id] = std::make_shared<const SurfaceEntry>(std::move(entry));
    }
    for (const auto& [id, entry] : *world_.surfaces_) {
      if (next->contains(id)) continue;
      idle[id] = entry->edits();
      touched.pieces[id] = {Rect::everywhere()};
    }
    world_.surfaces_ = surfaces_ = next;
    world_.idle_edits_ = std::make_shared<const ScatterState>(std::move(idle));
    world_.scatter = world_.scatter_on(main);
  }

  static std::vector<Rect> pieces_touched(const SurfaceEntry* before, const SurfaceEntry& after,
                                          std::vector<Rect> causes) {
    if (before == nullptr || !before->scatter->is_made() || !after.scatter->is_made() || causes.size() > most_regions)
      return {Rect::everywhere()};
    for (Rect& region : causes) {
      const Rect earlier = before->scatter->get().region_changed_by_ground(region);
      region = after.scatter->get().region_changed_by_ground(region);
      region.include(earlier);
    }
    return causes;
  }

  World& world_;
  EditResult result_;
  bool needs_laying_ = false;
  /// Where the scene's obstacles have changed.
  std::vector<Rect> obstacles_;
  // The world's own, once they have been copied for it.
  std::shared_ptr<WorldDescription> draft_;
  std::shared_ptr<Surfaces> surfaces_;
  std::shared_ptr<SceneSolidsByKey> scene_solids_;
};

EditResult World::apply(std::span<const Edit> edits) {
  World next = *this;
  Editor editor(next);
  for (const Edit& edit : edits) std::visit(editor, edit);
  EditResult result = editor.finish();
  assert(next.is_built(next.scatter.surface_id()));
  *this = std::move(next);
  return result;
}

void World::release(const WorldPart& island) { Editor(*this).release(island); }

void World::catch_up(const World& before, const World& now) {
  assert(before.description_ == now.description_);
  if (std::exchange(scene_solids_, now.scene_solids_) != now.scene_solids_) {
    Editor editor(*this);
    editor.note_obstacle({});
    editor.finish();
  }
  if (now.idle_edits_ != before.idle_edits_) {
    apply(SetPlacementEdits{now.placement_edits()});
    return;
  }
  Editor editor(*this);
  for (const auto& [id, entry] : *now.surfaces_) {
    if (entry == before.surfaces_->at(id)) continue;
    if (has_surface(id)) {
      editor.set_edits(id, entry->edits());
      continue;
    }
    ScatterState idle = *idle_edits_;
    idle[id] = entry->edits();
    idle_edits_ = std::make_shared<const ScatterState>(std::move(idle));
  }
}

}  // namespace underfoot
