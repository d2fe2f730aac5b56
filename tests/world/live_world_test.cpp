// A world that has been edited, cancelled and moved through equals one that is loaded afresh.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <nlohmann/json.hpp>

#include "base/checksum.hpp"
#include "formats/state.hpp"
#include "pipeline/world_loader.hpp"
#include "support/files.hpp"
#include "support/live_scene.hpp"
#include "underfoot/pipeline/disk.hpp"
#include "world/nav_stream.hpp"
#include "world/scene_solids.hpp"

namespace underfoot::test {
namespace {

using nlohmann::json;

constexpr double ground_m = 330;

template <typename Item>
std::uint64_t sum_of(const std::vector<Item>& items) {
  return checksum({reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)});
}

json first_file() {
  return json::parse(R"({
    "ground": {"kind": "generated", "form": "land", "size_m": 330, "height_m": 9, "water": true, "pads": [], "layers": []},
    "biomes": [{"name": "high", "height_m": [3, null], "color": "#806040", "spawners": [{"entities": ["fern"], "density": 0.02}]}],
    "scatter": {"classes": {"rock": {"chance": 0.3, "levels_m": [30, 90]}, "plant": {"levels_m": [20, 40]}}, "placed": [], "exclusions": [], "rows": [], "avoid_solids": true},
    "islands": [{"file": "sky.json", "at": [150, 30, 150]}]})");
}

/// A world on its files, with an engine's copy of it.
struct Running {
  Running(const ScratchFolder& folder, TaskSystem& tasks, bool is_tiled) : scheduler(tasks) {
    request = {folder / "w.json", std::make_shared<DiskReader>(),
               std::make_shared<GroundCache>(
                   is_tiled ? GroundCache::Settings{.folder = folder / "cache", .least_samples = 0, .whole_samples = 0}
                            : GroundCache::Settings())};
    loader.load(request, false);
    loader.wait(WorldLoader::Until::ground_is_made);
    live.apply(own_pieces());
    live.set_settings({.exact_within_m = 30,
                       .error_per_m = 0.02,
                       .solid_ground_within_m = 40,
                       .solid_pieces_within_m = 24,
                       .parts_within_m = 120,
                       .navigation_within_m = 4});
  }

  void settle(std::span<const Viewer> viewers) {
    loader.wait(WorldLoader::Until::ground_is_made);
    scene.settle(live, viewers);
  }

  Scheduler scheduler;
  LiveWorld live{scheduler};
  WorldLoader loader{scheduler, live};
  WorldRequest request;
  LiveScene scene;
};

/// Each thing that the engine holds, by what it is and where, with a hash of all its bits.
using Contents = std::multimap<std::string, std::uint64_t>;

Contents contents_of(const Running& world) {
  Contents contents;
  const auto name = [](const std::string& kind, const Vec3& at) { return fmt::format("{} {} {}", kind, at.x, at.z); };
  for (const auto& [id, chunk] : world.scene.meshes) {
    const Mesh& mesh = chunk.mesh;
    contents.emplace(name(chunk.is_water ? "drawn water" : "drawn ground", chunk.origin + Vec3(mesh.positions[0])),
                     sum_of(mesh.positions) + sum_of(mesh.normals) + sum_of(mesh.colors) + sum_of(mesh.indices) +
                         (chunk.is_shown ? 1 : 0));
  }
  for (const auto& [id, placed] : world.scene.batches) {
    contents.emplace(
        name(fmt::format("drawn {} {} {}", placed.surface, placed.piece, placed.batch.lod), placed.batch.origin),
        sum_of(placed.batch.transforms));
  }
  for (const auto& [id, solid] : world.scene.solids)
    contents.emplace(name("solid", {solid.bounds.min.x, 0, solid.bounds.min.y}), sum_of(solid.heights_m.values));
  for (const auto& [id, body] : world.scene.bodies) {
    std::uint64_t sum = 0;
    for (const Placement& placement : body.placements)
      sum = hash(hash_text(sum, body.scatter.key_of(placement)),
                 sum_of(std::vector{body.scatter.transform_of(placement)}));
    contents.emplace(name(fmt::format("body {} {}", body.scatter.surface_id(), body.piece_class), body.origin), sum);
  }
  world.live.navigation("")->entries.for_each([&](const Cell& cell, const NavTiles::Entry& entry) {
    std::uint64_t sum = entry.fingerprint;
    for (const NavPolygon& poly : entry.tiles->front().mesh.polys) sum = hash(sum, sum_of(poly.polygon));
    contents.emplace(name("navigation", Vec3(cell.column, 0, cell.row)), sum);
  });
  return contents;
}

std::vector<std::string> differences(const Contents& one, const Contents& other) {
  const std::set<std::pair<std::string, std::uint64_t>> a(one.begin(), one.end());
  const std::set<std::pair<std::string, std::uint64_t>> b(other.begin(), other.end());
  std::vector<std::pair<std::string, std::uint64_t>> differing;
  std::ranges::set_symmetric_difference(a, b, std::back_inserter(differing));
  std::vector<std::string> names;
  names.reserve(differing.size());
  for (const auto& [name, sum] : differing) names.push_back(name);
  if (one.size() != other.size()) names.emplace_back("the number of things");
  return names;
}

/// One thing that a designer, a player or the machine does. The numbers choose what, where and how much.
struct Step {
  int kind = 0;
  int x = 0;
  int z = 0;
  int amount = 0;
};

void showValue(const Step& step, std::ostream& out) {  // NOLINT(readability-identifier-naming): RapidCheck's name.
  out << fmt::format("{{{}, {}, {}, {}}}", step.kind, step.x, step.z, step.amount);
}

constexpr int step_kinds = 22;

rc::Gen<std::vector<Step>> any_steps() {
  const auto below = [](int count) { return rc::gen::resize(100, rc::gen::inRange(0, count)); };
  const auto step =
      rc::gen::build<Step>(rc::gen::set(&Step::kind, below(step_kinds)), rc::gen::set(&Step::x, below(120)),
                           rc::gen::set(&Step::z, below(120)), rc::gen::set(&Step::amount, below(12)));
  return rc::gen::resize(40, rc::gen::container<std::vector<Step>>(step));
}

struct LiveWorldTest : testing::Test {
  LiveWorldTest() {
    folder.write(
        "kit/tor.piece.json",
        R"({"collision": [{"shape": "box", "size": [2, 2, 2], "at": [0, 1, 0]}], "lods": [{"node": "a"}, {"node": "b"}]})");
    folder.write("kit/fern.piece.json", R"({"class": "plant", "walk_over": true})");
    folder.write("sky.json", R"({"voxel_m": 1, "shapes": [{"shape": "box", "size": [40, 4, 40]}]})");
    save();
  }

  void save() const { folder.write("w.json", file.dump()); }

  static json layer_of(const Step& step) {
    const json points{{90 + step.x, 90 + step.z}, {125 + step.x, 100 + step.z}, {100 + step.x, 120 + step.z}};
    if (step.z % 5 == 0) return {{"kind", "stamp"}, {"name", "a"}, {"at", points[0]}, {"height_m", step.amount - 7}};
    return {{"kind", std::array{"road", "river", "lake", "flatten"}.at(step.z % 5 - 1)},
            {"name", "a"},
            {"points", points},
            {"biome", std::array{"", "high", "mud"}.at(step.x % 3)}};
  }

  /// Returns whether the file has changed.
  bool edit_file(const Step& step) {
    const json at{90 + step.x, 90 + step.z};
    const auto put = [&](json& list, const json& item) {
      if (step.amount < 4 && !list.empty()) list.erase(step.x % list.size());
      if (step.amount > 1) list.insert(list.begin() + step.z % (std::ssize(list) + 1), item);
    };
    if (step.kind <= 1)
      put(file["ground"]["pads"],
          {{"at", at}, {"size_m", 4 + step.amount}, {"height_m", step.amount}, {"blend_m", step.x % 9}});
    if (step.kind == 2)
      put(file["scatter"]["placed"], {{"piece", "tor"}, {"at", at}, {"scale", 1 + step.amount / 3.0}});
    if (step.kind == 3)
      put(file["scatter"]["exclusions"], {{"shape", "circle"}, {"at", at}, {"radius_m", 1 + 2 * step.amount}});
    if (step.kind == 4)
      put(file["scatter"]["placed"], {{"piece", "tor"}, {"at", {step.x % 9, step.z % 9}}, {"surface", "sky"}});
    if (step.kind == 16 || step.kind == 17) put(file["ground"]["layers"], layer_of(step));
    if (step.kind == 18) put(file["scatter"]["rows"], {{"piece", "tor"}, {"points", {at, {150, 100 + step.x}}}});
    if (step.kind != 5) return step.kind < 5 || (step.kind >= 16 && step.kind <= 18);
    if (step.amount % 6 == 0) file["seed"] = step.x % 3;
    if (step.amount % 6 == 1) file["biomes"][0]["height_m"][0] = step.x % 7;
    if (step.amount % 6 == 2) file["scatter"]["classes"]["rock"]["chance"] = step.x / 120.0;
    if (step.amount % 6 == 3) file["islands"][0]["at"] = {at[0], 30, at[1]};
    if (step.amount % 6 == 4) file["agents"]["ogre"]["radius_m"] = 0.3 + step.x / 200.0;
    if (step.amount % 6 == 5) file["ground"]["size_m"] = ground_m - step.x % 2 * 50;
    return true;
  }

  static void play(const Step& step, LiveWorld& live) {
    const Vec2 at(90 + step.x, 90 + step.z);
    if (step.kind == 6) live.apply(PlacePiece{{"tor", at, 0, 1 + step.amount / 4.0}, step.amount % 2 == 0});
    if (step.kind == 7 && step.amount < 3)
      live.apply(PlacePiece{{.piece = "tor", .at = {step.x % 9, -step.z % 9}, .surface = "sky"}});
    if (step.kind == 7 && step.amount == 3) live.apply(SetPlacementEdits());
    const std::vector<Placement> near = live.world()->scatter.placements_in(Rect::around(at, 12));
    if (step.kind == 8 && !near.empty())
      live.apply(RemovePiece{live.world()->scatter.key_of(near[step.amount % near.size()])});
    const Layer crater{.name = step.kind == 19 ? "crater" : "a", .at = at, .shape = Layer::Shape::crater};
    if (step.kind == 19) live.apply(SetAddedLayers{std::vector<Layer>(step.amount % 2, crater)});
    if (step.kind == 20 && !live.world()->description().layers.empty()) live.apply(SketchLayer{crater});
    if (step.kind != 9 && step.kind != 21) return;
    const Polytope crate =
        transformed(box_polytope(Vec3(2, 40, 2)), {.origin = {140 + step.x / 6, 0, 140 + step.z / 6}});
    SceneSolids solids{.solids = {.scenes = {std::make_shared<NavScene>(NavScene{{{crate}}})}}};
    if (step.kind == 21) solids.obstacle = obstacle_of(solids.solids);
    live.apply(SetSceneSolids{2U + step.amount % 3, step.amount > 9 ? nullptr : prepared(solids)});
  }

  /// `work` lets the workers do that many turns.
  void check(const std::vector<Step>& steps, TaskSystem& tasks, const std::function<void(int)>& work) {
    file = first_file();
    save();
    Running world(folder, tasks, steps.size() % 2 == 0);
    const std::vector<Viewer> home{{{150, 10, 150}}, {{110, 5, 170}}};
    std::vector<Viewer> viewers = home;
    world.settle(viewers);
    // A tile stays a while after its viewer has left, so viewers only make jumps that are longer than that.
    const auto jump = [&](const Step& step) {
      return Viewer{{step.x * 3, 10, 4000 * (1 + step.amount % 2)}, static_cast<Viewer::Wants>(step.z % 4)};
    };
    for (const Step& step : steps) {
      const bool has_changed = edit_file(step);
      if (has_changed) save();
      // A load cancels the one before it.
      if (has_changed || step.kind == 10) world.loader.load(world.request, false);
      play(step, world.live);
      if (step.kind == 11) viewers = step.amount < 4 ? std::vector{jump(step)} : home;
      if (step.kind == 12) world.live.restart(all_outputs.at(step.amount % all_outputs.size()));
      if (step.kind == 13) world.settle(viewers);
      world.loader.update();
      world.live.follow(viewers);
      work(step.amount);
      for (const Output output : all_outputs) {
        for (int count = step.x % 8; count > 0; --count) {
          if (std::optional<Change> change = world.live.next_change(output)) world.scene.apply(std::move(*change));
        }
      }
    }
    // It ends any sketch.
    world.loader.load(world.request, false);
    world.settle(home);

    ThreadPool pool(1);
    Running fresh(folder, pool, steps.size() % 2 == 0);
    fresh.live.apply(SetAddedLayers{world.live.world()->added_layers()});
    fresh.live.apply(SetPlacementEdits{read_state(write_state(world.live.world()->placement_edits()))});
    for (const auto& [key, solids] : world.live.world()->scene_solids()) fresh.live.apply(SetSceneSolids{key, solids});
    fresh.settle(home);
    RC_ASSERT(world.scene.problems.empty() && fresh.scene.problems.empty());
    RC_ASSERT(world.live.world()->scatter.fingerprint() == fresh.live.world()->scatter.fingerprint());
    RC_ASSERT(differences(contents_of(world), contents_of(fresh)) == std::vector<std::string>());
  }

  ScratchFolder folder;
  json file = first_file();
};

TEST_F(LiveWorldTest, EqualsAFreshLoadAfterAnyEditsHoweverWorkInterleaves) {
  check_property(30, [&] {
    SteppedTasks tasks(3);
    check(*any_steps(), tasks, [&](int turns) {
      while (turns-- > 0) tasks.step();
    });
  });
}

TEST_F(LiveWorldTest, EqualsAFreshLoadAfterAnyEditsOnRealThreads) {
  check_property(12, [&] {
    ThreadPool pool(4);
    check(*any_steps(), pool, [](int turns) { std::this_thread::sleep_for(std::chrono::milliseconds(turns / 2)); });
  });
}

TEST_F(LiveWorldTest, ACommentRebuildsNothingAndAPadOnlyItsTiles) {
  ThreadPool pool(2);
  Running world(folder, pool, true);
  const std::array viewers{Viewer{{150, 10, 150}}};
  const auto made_after = [&](const std::string& text) {
    world.settle(viewers);
    std::array<std::size_t, all_outputs.size()> made{};
    for (const Output output : all_outputs) made[static_cast<int>(output)] = world.live.tiles_made(output);
    folder.write("w.json", text);
    world.loader.load(world.request, true);
    world.settle(viewers);
    for (const Output output : all_outputs)
      made[static_cast<int>(output)] = world.live.tiles_made(output) - made[static_cast<int>(output)];
    return made;
  };
  EXPECT_THAT(made_after("// Saved again.\r\n" + file.dump(2)), testing::Each(0));
  file["ground"]["pads"] = {{{"at", {152, 152}}, {"size_m", 4}, {"height_m", 7}, {"blend_m", 2}}};
  const auto [solids, bodies, meshes, batches, navigation] = made_after(file.dump());
  EXPECT_EQ(solids, 1);
  // One chunk of ground, and one of water.
  EXPECT_EQ(meshes, 2);
  EXPECT_LE(bodies, 1);
  EXPECT_LE(batches, 2);
  EXPECT_EQ(navigation, 1);
}

TEST_F(LiveWorldTest, AwaitedSolidsComeBeforeAllElseAndNeedNoFarIsland) {
  file["islands"] = json::array();
  for (int island = 0; island < 20; ++island)
    file["islands"].push_back({{"file", "sky.json"},
                               {"name", std::to_string(island)},
                               {"at", {300 - 60 * (island % 5), 30, 60 * (island / 5)}}});
  save();
  SteppedTasks tasks;
  Running world(folder, tasks, true);
  std::vector<Viewer> viewers{{{300, 0, 300}}, {{60, 0, 0}, Viewer::Wants::solids_first}};
  const auto is_built = [&](const std::string& id) { return world.live.world()->is_built(id); };
  for (world.live.follow(viewers); !world.live.are_awaited_solids_there(); world.live.follow(viewers)) {
    tasks.step();
    const auto built = std::ranges::count_if(world.live.world()->surface_ids(), is_built);
    ASSERT_TRUE(built == 1 || is_built("4")) << "the awaited island comes first after the ground";
    for (const Output output : all_outputs) {
      while (std::optional<Change> change = world.live.next_change(output)) world.scene.apply(std::move(*change));
    }
  }
  EXPECT_TRUE(is_built("4"));
  EXPECT_FALSE(is_built("0")) << "it is beyond parts_within_m";
  EXPECT_TRUE(
      std::ranges::any_of(world.scene.solids, [](const auto& entry) { return entry.second.bounds.contains({60, 1}); }));
  EXPECT_TRUE(std::ranges::any_of(world.scene.bodies,
                                  [](const auto& entry) { return entry.second.scatter.surface_id() == "4"; }));
  viewers = {{{9000, 0, 0}}};
  world.settle(viewers);
  EXPECT_FALSE(is_built("4")) << "an island is freed when the viewers leave";
}

TEST_F(LiveWorldTest, AFaultyEditChangesNothing) {
  World world = load_world(folder / "w.json", DiskReader()).world;
  const World before = world;
  const std::array<Edit, 3> edits{PlacePiece{{"tor", {150, 150}}}, SetPads{{{.at = {150, 150}}}},
                                  SetHandPlacements{{{"troll"}}}};
  EXPECT_THAT(error_of([&] { world.apply(edits); }), testing::HasSubstr("scatter.placed[0].piece"));
  EXPECT_TRUE(world.ground == before.ground && world.placement_edits().at("ground").added.empty());
}

}  // namespace
}  // namespace underfoot::test
