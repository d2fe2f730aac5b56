#include "pipeline/ground_cache.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <bit>

#include "pipeline/heightmap_folder.hpp"
#include "pipeline/world_loader.hpp"
#include "support/files.hpp"
#include "support/live_scene.hpp"
#include "terrain/detail.hpp"
#include "terrain/water.hpp"
#include "underfoot/base/scheduler.hpp"
#include "underfoot/pipeline/disk.hpp"
#include "world/nav_stream.hpp"

namespace underfoot::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

constexpr const char* small_island = R"({"ground": {"kind": "generated", "size_m": [300, 520], "water": true}})";

bool are_same_bits(const Grid<float>& a, const Grid<float>& b) {
  const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
  return a.columns == b.columns && std::ranges::equal(a.values, b.values, {}, bits, bits);
}

struct CachedGround : testing::Test {
  /// As a new process would, with every ground left on the disk.
  LoadedWorld load(const std::string& world, const std::string& cache_folder = "cache") {
    folder.write("w.json", world);
    cache = std::make_shared<GroundCache>(GroundCache::Settings{
        .folder = folder / cache_folder, .least_samples = 0, .whole_samples = 0, .most_grounds = 3});
    return load_world({folder / "w.json", std::make_shared<DiskReader>(), cache}, progress);
  }

  [[nodiscard]] std::vector<fs::path> cached_files() const {
    std::vector<fs::path> files;
    for (const auto& entry : fs::recursive_directory_iterator(folder.native("cache"))) {
      if (entry.is_regular_file()) files.push_back(entry);
    }
    std::ranges::sort(files);
    return files;
  }

  ScratchFolder folder;
  std::shared_ptr<GroundCache> cache;
  Progress progress;
};

TEST_F(CachedGround, ByTileIsTheWholeGroundToTheBit) {
  for_all(4, [&](Random& random) {
    const glm::ivec2 size(random.chance(0.3) ? 256 : 20 + random.below(600), 20 + random.below(600));
    const std::string world = fmt::format(
        R"({{"seed": {}, "ground": {{"kind": "generated", "size_m": [{}, {}], "origin_m": [-33.3, 7], "water": true,
        "pads": [{{"at": [{}, 250], "size_m": 30, "height_m": 9}}]}}}})",
        random.below(99), size.x, size.y, size.x - 45);
    const Ground tiled = load(world).world.ground;
    const Ground whole = load_world(folder / "w.json", DiskReader()).world.ground;
    ASSERT_TRUE(whole.heightfield()->is_whole() && !tiled.heightfield()->is_whole());
    EXPECT_EQ(tiled.surface()->fingerprint(), whole.surface()->fingerprint());
    EXPECT_EQ(tiled.water()->rivers.size(), whole.water()->rivers.size());
    for (int probe = 0; probe < 300; ++probe) {
      const Vec2 at = random.within(whole.surface()->bounds());
      const GroundPoint one = tiled.surface()->at(at);
      const GroundPoint other = whole.surface()->at(at);
      ASSERT_TRUE(one.height == other.height && one.gradient == other.gradient &&
                  one.water_depth_m == other.water_depth_m && one.water_distance_m == other.water_distance_m);
      const glm::ivec2 low(random.below(size.x + 9) - 4, random.below(size.y + 9) - 4);
      const glm::ivec2 high = low + glm::ivec2(random.below(300), random.below(300));
      const int lod = random.below(Heightfield::lod_count);
      ASSERT_TRUE(are_same_bits(tiled.heightfield()->read(low, high, lod).heights_m,
                                whole.heightfield()->read(low, high, lod).heights_m));
    }
  });
}

TEST_F(CachedGround, IsMadeOnceForEachSettingAndOnlyTheLatestAreKept) {
  const auto made_for = [&](const std::string& keys, int seed = 0) {
    load(fmt::format(R"({{"seed": {}, "ground": {{"kind": "generated", "size_m": 32 {}}}}})", seed, keys));
    return cache->made_count();
  };
  EXPECT_EQ(made_for(""), 1);
  EXPECT_EQ(made_for(R"(, "cliffs": 0.5, "pads": [{"at": [9, 9], "size_m": 4, "height_m": 1}])"), 0);
  EXPECT_EQ(made_for("", 1), 1);
  EXPECT_EQ(made_for(R"(, "cliffs": 1)"), 1);
  EXPECT_EQ(made_for(R"(, "water": true)"), 1);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.native("cache")), {}), 3);
}

TEST_F(CachedGround, FollowsItsHeightmapAndKeepsItsWarnings) {
  const std::string world = R"({"ground": {"kind": "heightmap", "file": "h.exr"}})";
  for (const float height : {0.25F, 0.5F}) {
    folder.write("h.exr", exr_of({9, 9, height}));
    for (const std::size_t made : {1, 0}) {
      const LoadedWorld loaded = load(world);
      EXPECT_EQ(cache->made_count(), made);
      EXPECT_EQ(loaded.world.ground.surface()->at({1, 1}).height, height);
      EXPECT_THAT(loaded.warnings, testing::Contains(testing::Property(&Fault::text, HasSubstr("under a metre high"))));
    }
  }
}

TEST_F(CachedGround, TellsApartHeightmapsOfOneNameSizeAndTime) {
  std::vector<double> heights;
  for (const char level : {'1', '2'}) {
    const std::string name = fmt::format("{}/height.r16", level);
    folder.write(name, std::string(std::size_t{2} * 257 * 257, level));
    fs::last_write_time(folder.native(name), fs::last_write_time(folder.native("1/height.r16")));
    const World world = load(R"({"ground": {"kind": "heightmap", "file": ")" + name + R"("}})").world;
    heights.push_back(world.ground.surface()->at({9, 9}).height);
  }
  EXPECT_LT(heights[0], heights[1]);
}

TEST_F(CachedGround, ThatIsInUseIsNotDeletedToMakeRoom) {
  load(small_island);
  const auto read = [&](const std::string& text) {
    folder.write("w.json", text);
    ReadWorld world;
    read_world({folder / "w.json", std::make_shared<DiskReader>(), cache}, {}, SlowGround::make, progress, world);
    return world;
  };
  const ReadWorld kept = read(small_island);
  for (int seed = 1; seed < 6; ++seed)
    read(fmt::format(R"({{"seed": {}, "ground": {{"kind": "generated", "size_m": 20}}}})", seed));
  EXPECT_NO_THROW(whole(kept.description.ground));
}

TEST_F(CachedGround, ThatCannotBeStoredIsAWarning) {
  folder.write("taken", "a file");
  const LoadedWorld loaded = load(small_island, "taken/cache");
  EXPECT_TRUE(loaded.world.ground.heightfield()->is_whole());
  EXPECT_THAT(loaded.warnings,
              testing::Contains(testing::Property(&Fault::text, HasSubstr("made again at every start"))));
}

TEST_F(CachedGround, IsMadeAgainWhicheverFileIsDamagedWhileItIsInUse) {
  const std::uint64_t expected = load(small_island).world.ground.surface()->fingerprint();
  std::vector<fs::path> files = cached_files();
  std::erase_if(files, [](const fs::path& file) {
    return file.filename() != "index" && !text_of(file.filename()).starts_with("height_0");
  });
  for_all(6, [&](Random& random) {
    const fs::path& file = files.at(random.below(static_cast<int>(files.size())));
    std::string bytes = read_file(text_of(file));
    bytes[random.below(static_cast<int>(bytes.size()))] ^= 16;
    write_file(text_of(file), bytes.substr(0, random.chance(0.3) ? bytes.size() / 2 : bytes.size()));
    if (random.chance(0.2)) fs::remove(file);

    ThreadPool pool(2);
    Scheduler scheduler(pool);
    LiveWorld live(scheduler);
    WorldLoader loader(scheduler, live);
    cache = std::make_shared<GroundCache>(
        GroundCache::Settings{.folder = folder / "cache", .least_samples = 0, .whole_samples = 0});
    loader.load({folder / "w.json", std::make_shared<DiskReader>(), cache}, false);
    live.set_settings({.draws_ground = false, .solid_ground_within_m = 1000, .navigation_within_m = 1});
    LiveScene scene;
    do {
      loader.wait(WorldLoader::Until::ground_is_made);
      scene.settle(live, Vec2(0));
    } while (loader.is_loading());
    EXPECT_EQ(cache->made_count(), 1);
    EXPECT_EQ(scene.solids.size(), 10 * 17);
    EXPECT_TRUE(scene.problems.empty());
    EXPECT_NE(live.navigation("")->entries.find({0, 0}), nullptr);
    EXPECT_EQ(live.world()->ground.surface()->fingerprint(), expected);
  });
}

TEST_F(CachedGround, OfAFolderOfTilesIsThePictureThatTheyWereCutFrom) {
  for_all(8, [&](Random& random) {
    const int shared = random.below(2);
    const glm::ivec2 step(20 + random.below(280), 20 + random.below(280));
    const glm::ivec2 counts(1 + random.below(3), 2 + random.below(2));
    // The last row may be cut short.
    Grid<int> all(counts.x * step.x + shared, counts.y * step.y + shared - random.below(10));
    for (int& sample : all.values) sample = random.below(65536);
    const std::string name = fmt::format("tiles{}", random.bits());
    const bool is_y_first = random.chance(0.5);
    for (int index = 0; index < counts.x * counts.y; ++index) {
      const glm::ivec2 at(index % counts.x, index / counts.x);
      Grid<int> tile(step.x + shared, std::min(step.y + shared, all.rows - at.y * step.y));
      for (int row = 0; row < tile.rows; ++row)
        std::copy_n(&all.at(at.x * step.x, at.y * step.y + row), tile.columns, &tile.at(0, row));
      folder.write(is_y_first ? fmt::format("{}/Alps Y{:02}_X{:02}.PNG", name, at.y + 1, at.x + 1)
                              : fmt::format("{}/alps_x{}_y{}.png", name, at.x, at.y),
                   png_of(tile, 16));
    }
    folder.write(name + "/alps_x0_y0.png.import", "Godot's");
    folder.write("all.png", png_of(all, 16));
    const auto world = [](const std::string& file) {
      return fmt::format(R"({{"ground": {{"kind": "heightmap", "file": "{}", "size_m": 900}}}})", file);
    };
    const std::uint64_t expected = load(world("all.png")).world.ground.surface()->fingerprint();
    const Ground tiled = load(world(name)).world.ground;
    EXPECT_EQ(tiled.surface()->fingerprint(), expected);
    const Ground whole = load_world(folder / "w.json", DiskReader()).world.ground;
    for (int lod = 0; lod < Heightfield::lod_count; ++lod)
      EXPECT_TRUE(are_same_bits(tiled.heightfield()->read({0, 0}, {9999, 9999}, lod).heights_m,
                                whole.heightfield()->read({0, 0}, {9999, 9999}, lod).heights_m));
  });
}

TEST_F(CachedGround, OfAFolderHasAHoleForAMissingTileAndNamesOneThatDoesNotFit) {
  const std::string world = R"({"ground": {"kind": "heightmap", "file": "tiles"}})";
  folder.write("tiles/readme.txt", "");
  EXPECT_THAT(error_of([&] { load(world); }), HasSubstr("hills_x0_y0.png"));
  for (const char* name : {"x0_y0", "x1_y0", "x1_y1"})
    folder.write(fmt::format("tiles/{}.png", name), png_of({9, 9, 30000}, 16));
  const Ground ground = load(world).world.ground;
  EXPECT_EQ(ground.heightfield()->samples(), glm::ivec2(17));
  EXPECT_TRUE(ground.surface()->at({12, 12}).exists() && !ground.surface()->at({4, 12}).exists());
  folder.write("tiles/x0_y1.png", png_of({5, 9}, 16));
  EXPECT_THAT(error_of([&] { load(world); }), HasSubstr("x0_y1.png: the tile has 5 by 9 samples"));
  folder.write("tiles/x0_y1.png", png_of({9, 9}, 16));
  folder.write("tiles/x9000_y0.png", png_of({9, 9}, 16));
  EXPECT_THAT(error_of([&] { load(world); }), HasSubstr("72009 samples along a side is past the limit of 65537"));
  folder.write("tiles/slope_x0_y0.png", png_of({9, 9}, 16));
  EXPECT_THAT(error_of([&] { load(world); }), HasSubstr("are the same tile"));
}

/// Six caches, as of six processes.
void store_at_once(const GroundCache::Settings& settings, std::uint64_t key) {
  ThreadPool threads(6);
  for (int count = 0; count < 6; ++count) {
    threads.run([&] {
      GroundCache cache(settings);
      Progress progress;
      const auto make = [](Progress& /*own*/) {
        return StoredGround{Ground(Heightfield(Grid<float>(9, 9), Rect::around({0, 0}, 4)))};
      };
      EXPECT_TRUE(cache.make(key, make, 1, progress)->warnings.empty());
    });
  }
}

TEST(GroundCaches, ThoseThatStoreOneGroundInOneFolderAtOnceAllKeepIt) {
  const ScratchFolder folder;
  for (std::uint64_t key = 1; key <= 150; ++key) store_at_once({.folder = folder / "cache", .least_samples = 0}, key);
}

TEST(GroundCaches, ThoseThatDeleteOneOldGroundAtOnceAllGoOn) {
  const ScratchFolder folder;
  for (std::uint64_t key = 1; key <= 4; ++key) {
    const std::string old = "cache/" + GroundCache::name_of(99);
    for (int tile = 0; tile < 200; ++tile) folder.write(fmt::format("{}/{}.tile", old, tile), "");
    store_at_once({.folder = folder / "cache", .least_samples = 0, .most_grounds = 0}, key);
    EXPECT_FALSE(fs::exists(folder.native(old)));
  }
}

}  // namespace
}  // namespace underfoot::test
