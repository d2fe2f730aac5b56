#include <nlohmann/json.hpp>

#include "formats/state.hpp"
#include "support/worlds.hpp"

namespace underfoot::test {
namespace {

using testing::HasSubstr;

ByKey standing(const Scatter& scatter, const Rect& region) { return by_key(scatter, scatter.placements_in(region)); }

/// Places, plants and removes at random, and checks each step against what stood before it.
void play(Random& random, Scatter& scatter, const Rect& region) {
  for (int step = 0; step < 12; ++step) {
    ByKey expected = standing(scatter, region);
    const HandPlacement hand{scatter.kit()[random.below(static_cast<int>(scatter.kit().size()))].id,
                             random.within(region.grown(-6)), random.between(-400, 400), random.between(0.2, 1),
                             random.below(5)};
    Warnings warnings;
    if (random.chance(0.2)) {
      scatter.place(hand, warnings);
      continue;
    }
    if (random.chance(0.5)) {
      const bool can = scatter.can_place(hand);
      const std::optional<Placement> planted = scatter.plant(hand);
      EXPECT_EQ(planted.has_value(), can);
      if (planted) expected[scatter.key_of(*planted)] = *planted;
    } else if (!expected.empty()) {
      const std::string key = std::next(expected.begin(), random.below(static_cast<int>(expected.size())))->first;
      EXPECT_EQ(scatter.remove(key), expected.at(key));
      EXPECT_FALSE(scatter.remove(key));
      expected.erase(key);
    }
    ASSERT_TRUE(standing(scatter, region) == expected);
  }
}

TEST(PlacementEdits, RemovingAndPlantingMoveNothingElseAndASaveBringsAllBack) {
  for_all(30, [](Random& random) {
    const auto [input, region] = random_world(random);
    Scatter host(input);
    play(random, host, region);
    const std::string saved = write_state({{"ground", host.edits()}});
    nlohmann::json shuffled = nlohmann::json::parse(saved);
    for (const char* list : {"removed", "added"}) std::reverse(shuffled[list].begin(), shuffled[list].end());

    Scatter joiner(input);
    play(random, joiner, region);
    joiner.set_edits(read_state(shuffled.dump())["ground"]);
    EXPECT_TRUE(standing(joiner, region) == standing(host, region));
    EXPECT_EQ(write_state({{"ground", joiner.edits()}}), saved);
    EXPECT_THAT(joiner.stale_keys(), testing::IsEmpty());
    EXPECT_EQ(joiner.fingerprint(), host.fingerprint());
  });
}

TEST(PlacementEdits, CanPlaceIsTheGapToEverythingThatStands) {
  ScatterInput input = dense_rocks({boulder("a"), boulder("fire", 0.3), {.id = "rug"}});
  input.settings.pieces = {{"fire", {0}}, {"rug", {0}}};
  Scatter scatter(input);
  const std::vector<Placement> rocks = scatter.placements_in(Rect::around({0, 0}, 60));
  Random random(1);
  int allowed = 0;
  for (int trial = 0; trial < 400; ++trial) {
    const Vec2 at = glm::round(random.within(Rect::around({0, 0}, 40)) * 8.0) / 8.0;
    double room = infinity;
    for (const Placement& rock : rocks) room = std::min(room, glm::distance(at, flatten(rock.at)) - rock.radius_m);
    EXPECT_EQ(scatter.can_place({"fire", at}), room >= 2.7);
    EXPECT_EQ(scatter.can_place({"rug", at}), room >= 0.5);
    allowed += room >= 2.7 ? 1 : 0;
  }
  EXPECT_GT(allowed, 50);
  ASSERT_TRUE(scatter.remove(scatter.key_of(rocks[9])));
  const std::optional<Placement> fire = scatter.plant({"fire", flatten(rocks[9].at)});
  ASSERT_TRUE(fire);
  EXPECT_FALSE(scatter.can_place({"fire", flatten(rocks[9].at)}));
  scatter.remove(scatter.key_of(*fire));
  EXPECT_TRUE(scatter.edits().added.empty()) << "a planted piece leaves no trace";
}

TEST(PlacementEdits, AfterAPatchAStaleKeyIsReportedKeptAndNotApplied) {
  Scatter before(dense_rocks({boulder("a")}));
  const std::string key = before.key_of(before.placements_in(Rect::around({0, 0}, 20)).at(0));
  before.remove(key);
  Warnings warnings;
  before.place({"a", {500, 0}}, warnings);
  Scatter patched(dense_rocks({boulder("b")}));
  patched.set_edits(before.edits());
  EXPECT_TRUE(patched.find(key));
  EXPECT_THAT(patched.stale_keys(), testing::ElementsAre(key, "ground:a:@500000:0"));
  EXPECT_EQ(write_state({{"ground", patched.edits()}}), write_state({{"ground", before.edits()}}));
}

TEST(PlacementEdits, ASiteThatHasMovedIsStaleThoughItGrowsTheSamePiece) {
  ScatterInput input = dense_rocks({{.id = "a"}});
  Scatter before(input);
  ASSERT_TRUE(before.remove("ground:rock:3:4"));
  class_named(input, "rock").lattice_m = 7;
  Scatter patched(input);
  patched.set_edits(before.edits());
  EXPECT_TRUE(patched.find("ground:rock:3:4"));
  EXPECT_THAT(patched.stale_keys(), testing::ElementsAre("ground:rock:3:4"));
}

TEST(PlacementEdits, OnlyAWholeKeyNamesASite) {
  const Scatter scatter(dense_rocks({boulder("a")}));
  const std::string key = scatter.key_of(scatter.placements_in(Rect::around({0, 0}, 20)).at(0));
  for (std::size_t size = 0; size + 2 < key.size(); ++size) EXPECT_FALSE(scatter.find(key.substr(0, size)));
  for (const std::string& wrong :
       {key + " ", key + "#0", "x" + key, std::string(":::"), std::string("ground:rock:99999999999999:0")}) {
    EXPECT_FALSE(scatter.find(wrong)) << wrong;
  }
}

// What games have saved must open in every later release.
constexpr std::string_view stored_state =
    R"({"format":1,"removed":[{"surface":"ground","key":"ground:rock:1:-2","piece":"a",)"
    R"("x_mm":7000,"z_mm":-9000}],"added":[{"surface":"isle",)"
    R"("piece":"a","x_mm":1500,"z_mm":-250,"yaw_millideg":30000,"scale_thousandths":1200,"pose":2,"copy":0,)"
    R"("displaces":false}],"checksum":"acdb953b2f281be2"})";

TEST(State, FormatOneIsStable) {
  const ScatterState state{{"ground", {{{"ground:rock:1:-2", {"a", {7000, -9000}}}}}},
                           {"isle", {{}, {{{"a", {1.5, -0.25}, 30, 1.2, 2}, 0, false}}}}};
  EXPECT_EQ(write_state(state), stored_state);
  EXPECT_EQ(write_state(read_state(stored_state)), stored_state);
}

TEST(State, AnyChangedOrMissingByteIsRefused) {
  for (std::size_t at = 0; at < stored_state.size(); ++at) {
    std::string damaged(stored_state);
    damaged[at] = damaged[at] == '3' ? '4' : '3';
    EXPECT_NE(error_of([&] { read_state(damaged); }), "no error") << damaged;
    EXPECT_NE(error_of([&] { read_state(stored_state.substr(0, at)); }), "no error");
  }
  EXPECT_THAT(error_of([] { read_state(R"({"format": 2})"); }), HasSubstr("newer version"));
}

TEST(Fingerprint, ChangesWithWhateverChangesTheWorldAndNotWithLooks) {
  const auto print = [](const std::function<void(ScatterInput&)>& change) {
    ScatterInput input = dense_rocks({boulder("a"), boulder("b")});
    input.surface = hills(1, Rect::around({0, 0}, 100), 9);
    change(input);
    return Scatter(input).fingerprint();
  };
  const std::set<std::uint64_t> prints{
      print([](ScatterInput&) {}),
      print([](ScatterInput& in) { ++in.seed; }),
      print([](ScatterInput& in) { in.surface = hills(2, Rect::around({0, 0}, 100), 9); }),
      print([](ScatterInput& in) { in.biomes = Biomes({{.name = "high", .height_m = {4, 9}}}); }),
      print([](ScatterInput& in) { in.kit[0].collision[0].radius = 0.9; }),
      print([](ScatterInput& in) { in.kit[0].tip = true; }),
      print([](ScatterInput& in) { in.kit[0].biomes = {"elsewhere"}; }),
      print([](ScatterInput& in) { in.settings.gap_m = 2; }),
      print([](ScatterInput& in) { in.settings.pieces["a"].weight = 2; }),
      print([](ScatterInput& in) { in.settings.placed = {{"a"}}; }),
      print([](ScatterInput& in) { in.settings.exclusions = {{.points = {{0, 0}}}}; }),
      print([](ScatterInput& in) { class_named(in, "rock").budget = Budget{9, 50, true}; })};
  EXPECT_EQ(prints.size(), 12U);
  EXPECT_TRUE(prints.contains(print([](ScatterInput& in) {
    std::ranges::reverse(in.kit);
    in.kit[0].levels = {{"near"}, {"far"}};
    class_named(in, "rock").levels_m = {99};
  })));
}

}  // namespace
}  // namespace underfoot::test
