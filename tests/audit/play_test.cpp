// Keys, buttons, rides, water and the games' conventions, in small sealed maps.

#include <fmt/format.h>

#include "audit/audit.hpp"
#include "formats/audit_file.hpp"
#include "pipeline/level_file.hpp"
#include "support/maps.hpp"
#include "support/property.hpp"

namespace underfoot::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Keys = std::vector<std::string>;

std::string point(const std::string& class_name, const Vec3& at, Keys keys = {}) {
  keys.insert(keys.end(), {"origin", fmt::format("{} {} {}", at.x, at.y, at.z)});
  return entity(class_name, "", keys);
}

/// Across the hall, from the floor to the ceiling.
std::string across(double x, const std::string& texture = "stone") {
  return box({x, 0, 0}, {x + 16, 128, 192}, texture);
}

std::string door(double x, const Keys& keys) { return entity("func_door", across(x), keys); }

std::string button(double x, const std::string& target, double z = 32) {
  return entity("func_button", box({x, 120, z}, {x + 32, 128, z + 32}), {"target", target, "wait", "-1"});
}

/// Each finding's kind, in a hall of that length from a start at one end to an exit at the other. `air` is cut out too.
Keys found(const std::string& entities, const std::string& air = "", double length = 2048,
           const std::string& rules = "{}") {
  const std::string map = subtractive(box({0, 0, 0}, {length, 128, 192}) + air) +
                          point("info_player_start", {64, 64, 24}) +
                          entity("trigger_changelevel", across(length - 64, "trigger")) + entities;
  Progress progress;
  LoadedLevel level =
      load_played_level("hall.map", {"rules.json"}, MemoryFiles{{"hall.map", map}, {"rules.json", rules}}, progress);
  const AuditSettings settings{.agents = {level.player}, .play = level.play.value()};
  Keys kinds;
  for (const Finding& finding :
       audit(level_of(level.solids, level.bounds(), audit_tile_m), level.marks, settings, progress).findings)
    kinds.emplace_back(name_of(finding.kind));
  return kinds;
}

auto is_locked() { return ElementsAre("unreachable", "locked"); }

TEST(Play, ALevelCanBeFinishedJustWhenWalkingOnAndPressingEveryButtonFinishesIt) {
  int finished = 0;
  int locked = 0;
  for_all(40, [&](Random& random) {
    // Room N is before door N. A door has some buttons, and needs all of them.
    constexpr int doors = 4;
    std::string entities;
    bool can_finish = true;
    for (int index = 0; index < doors; ++index) {
      const std::string name = fmt::format("door{}", index);
      const int count = 1 + random.below(2);
      entities += door(400.0 * (index + 1), {"targetname", name, "angle", "90"}) +
                  point("trigger_counter", {8, 8, 8},
                        {"targetname", "count_" + name, "target", name, "count", std::to_string(count)});
      for (int own = 0; own < count; ++own) {
        const int room = random.below(random.chance(0.8) ? index + 1 : doors + 1);
        entities += button(400.0 * room + random.between(100, 280), "count_" + name);
        can_finish = can_finish && room <= index;
      }
    }
    ++(can_finish ? finished : locked);
    const Keys kinds = found(entities);
    EXPECT_EQ(kinds.empty(), can_finish);
    EXPECT_EQ(std::ranges::count(kinds, "unreachable"), can_finish ? 0 : 1);
  });
  EXPECT_GT(finished, 5);
  EXPECT_GT(locked, 5);
}

TEST(Play, AKeyOpensBothLeavesOfItsDoorAndNoOther) {
  const std::string leaves = entity("func_door", box({800, 0, 0}, {816, 64, 192}), {"spawnflags", "16"}) +
                             entity("func_door", box({800, 64, 0}, {816, 128, 192}));
  EXPECT_THAT(found(leaves + point("item_key1", {400, 64, 24})), IsEmpty());
  EXPECT_THAT(found(leaves + point("item_key2", {400, 64, 24})), is_locked());
  EXPECT_THAT(found(leaves + point("item_key1", {848, 64, 24})), is_locked());
  EXPECT_THAT(found(leaves, "", 2048, R"({"game": "quake2"})"), IsEmpty());
}

TEST(Play, WhatIsShotNeedsAClearLineAndAMonsterFiresItsTarget) {
  const std::string gate = door(800, {"targetname", "gate"});
  const auto target = [](double x) {
    return entity("func_button", box({x, 48, 184}, {x + 32, 80, 192}), {"target", "gate", "health", "1"});
  };
  EXPECT_THAT(found(gate + target(400)), IsEmpty());
  EXPECT_THAT(found(gate + target(900)), is_locked());
  EXPECT_THAT(found(gate + button(400, "gate", 150)), is_locked());
  EXPECT_THAT(found(gate + point("monster_ogre", {400, 64, 24}, {"target", "gate"})), IsEmpty());
  EXPECT_THAT(
      found(gate + point("my_lever", {400, 64, 24}, {"target", "gate"}), "", 2048, R"({"play": {"my_*": "button"}})"),
      IsEmpty());
  const std::string wall = entity("func_wall", across(800), {"targetname", "wall"});
  EXPECT_THAT(found(wall + entity("trigger_once", across(400, "trigger"), {"killtarget", "wall"})), IsEmpty());
}

TEST(Play, AKeyThatIsLeftBehindAOneWayDropIsASoftLock) {
  // The hall is walled off, and the way on is down a shaft and along a cellar, whose stairs lead up past the wall.
  std::string air = box({600, 0, -256}, {700, 128, 0}) + box({600, 0, -256}, {1000, 128, -128});
  for (int step = 1; step < 16; ++step)
    air += box({968 + 32.0 * step, 0, -256 + 16.0 * step}, {1000 + 32.0 * step, 128, 0});
  const std::string rest = entity("func_wall", across(704)) + door(1700, {"spawnflags", "8"});
  EXPECT_THAT(found(rest + point("item_key2", {300, 64, 24}), air), ElementsAre("soft_lock"));
  EXPECT_THAT(found(rest + point("item_key2", {1600, 64, 24}), air), IsEmpty());
}

TEST(Play, AButtonThatOpensTheOnlyBridgeIsASoftLock) {
  const std::string pit = box({600, 0, -300}, {1400, 128, 0});
  const std::string bridge =
      entity("trigger_hurt", box({600, 0, -300}, {1400, 128, -250}, "trigger")) +
      entity("func_door_secret", box({600, 0, -16}, {1400, 128, 0}), {"targetname", "gate", "wait", "-1"});
  EXPECT_THAT(found(bridge + button(200, "gate"), pit), ElementsAre("soft_lock"));
  EXPECT_THAT(found(bridge + button(1600, "gate"), pit), IsEmpty());
  const std::string rest = bridge + button(1600, "gate") + door(1700, {"targetname", "exit"});
  EXPECT_THAT(found(rest + entity("trigger_once", across(300, "trigger"), {"target", "exit"}), pit), IsEmpty());
  EXPECT_THAT(found(rest + button(300, "exit"), pit), ElementsAre("soft_lock"));
}

TEST(Play, AKeyFromWhichNoWayLeadsOnFailsTheGoal) {
  const std::string pit = box({400, 0, -300}, {500, 128, 0});
  const std::string gate = door(1700, {"spawnflags", "8"});
  EXPECT_THAT(found(gate + point("item_key2", {450, 64, -276}), pit), ElementsAre("trap", "unreachable"));
  EXPECT_THAT(found(gate + point("item_key2", {1400, 64, 24}), pit), ElementsAre("trap"));
}

TEST(Play, AButtonIsPressedFromTheFurtherSideIfTheNearerIsADeadEnd) {
  // It fills a slot in the floor, from a cellar with no way out to the hall far from the start.
  const std::string air =
      box({100, 0, -100}, {164, 128, 0}) + box({100, 0, -100}, {1000, 128, -32}) + box({900, 0, -32}, {916, 16, 0});
  const std::string lever = entity("func_button", box({900, 0, -80}, {916, 16, 40}), {"target", "gate", "wait", "-1"});
  const std::string bends = entity("func_wall", box({300, 0, 0}, {316, 80, 192}) + box({400, 48, 0}, {416, 128, 192}) +
                                                    box({500, 0, 0}, {516, 80, 192}));
  EXPECT_THAT(
      found(door(1700, {"targetname", "gate"}) + lever + bends + entity("func_wall", box({700, 0, 0}, {716, 128, 40})),
            air),
      ElementsAre("trap"));
}

TEST(Play, AGoalIsNotHiddenInTheFindingOfAnItemBesideIt) {
  const std::string items = point("item_health", {1200, 64, 24}) + point("item_health", {1400, 64, 24});
  EXPECT_THAT(found(entity("func_wall", across(800)) + items), ElementsAre("unreachable", "unreachable"));
}

TEST(Play, AnAcceptedFindingHidesNoSecondGoalAndNoNewItem) {
  const std::string exit = entity("trigger_changelevel", across(1000, "trigger"));
  EXPECT_THAT(found(entity("func_wall", across(800)) + exit), ElementsAre("unreachable", "unreachable"));
  for (const std::size_t count : {1, 2, 3}) {
    std::vector findings{Finding{FindingKind::unreachable, {Vec3(0)}, "coin", "", "", count}};
    const Warnings warnings =
        accept(findings, read_accepted(R"([{"kind": "unreachable", "subject": "coin", "count": 2}])", {}));
    EXPECT_EQ(findings[0].is_accepted, count <= 2);
    EXPECT_EQ(warnings.empty(), count <= 2);
  }
}

TEST(Play, AnAcceptedFindingMayHaveANoteAsItsCount) {
  std::vector findings{Finding{FindingKind::unreachable, {Vec3(0)}, "coin", "", "", 5}};
  accept(findings, read_accepted(R"([{"kind": "unreachable", "subject": "coin", "count": "a few"}])", {}));
  EXPECT_TRUE(findings[0].is_accepted);
}

TEST(Play, AKeyInMidAirLeavesTheBodyWhereItComesDown) {
  // It hangs over a pit beside the hall, which has no way out.
  const auto found_with_key_at = [](double y, double z, double pit_end = 900) {
    const std::string pit = box({400, 128, -300}, {528, pit_end, 192}) + box({400, pit_end, 0}, {528, 1000, 192});
    return found(door(1700, {"targetname", "gate"}) +
                     entity("trigger_once", box({448, y, z}, {480, y + 8, z + 8}, "trigger"), {"target", "gate"}),
                 pit);
  };
  EXPECT_THAT(found_with_key_at(200, 40), ElementsAre("trap"));
  EXPECT_THAT(found_with_key_at(330, 40), ElementsAre("trap", "unreachable"));
  EXPECT_THAT(found_with_key_at(330, 40, 360), ElementsAre("trap"));
  EXPECT_THAT(found_with_key_at(200, -120), ElementsAre("trap", "unreachable"));
}

TEST(Play, AKeyThatATeleporterDropsOneOntoMustLeadOn) {
  const std::string cell = box({400, 400, 0}, {600, 600, 192});
  const auto teleporter = [](const Vec3& from, const std::string& name, const Vec3& to) {
    return entity("trigger_teleport", box(from, from + Vec3(32, 32, 64), "trigger"), {"target", name}) +
           point("info_teleport_destination", to, {"targetname", name});
  };
  const std::string there = door(1700, {"spawnflags", "8"}) + point("item_key2", {450, 450, 24}) +
                            entity("trigger_once", box({434, 434, 0}, {466, 466, 64}, "trigger"), {"target", "gate"}) +
                            teleporter({400, 0, 0}, "in", {450, 450, 24});
  const std::string gate = door(1500, {"targetname", "gate"});
  const std::string out = teleporter({560, 560, 0}, "out", {200, 64, 24});
  EXPECT_THAT(found(there + gate + out, cell), IsEmpty());
  const std::string lava = entity("trigger_hurt", box({400, 400, 0}, {600, 600, 8}, "trigger"));
  EXPECT_THAT(found(entity("trigger_once", box({434, 434, 100}, {466, 466, 164}, "trigger"), {"target", "gate"}) +
                        gate + lava + teleporter({400, 0, 0}, "in", {450, 450, 124}),
                    cell),
              is_locked());
  const std::string alone = entity("trigger_once", box({434, 434, 0}, {466, 466, 64}, "trigger"), {"target", "gate"});
  EXPECT_THAT(found(alone + gate + teleporter({400, 0, 0}, "in", {450, 450, 24}), cell),
              ElementsAre("trap", "unreachable"));
}

TEST(Play, APadThrowsNobodyThroughAFire) {
  const std::string air = box({400, 0, 0}, {1000, 128, 700});
  const std::string pad = entity("func_wall", box({700, 0, 0}, {716, 128, 300})) +
                          entity("trigger_push", box({500, 32, 0}, {564, 96, 16}, "trigger"), {"target", "top"}) +
                          point("info_notnull", {700, 64, 450}, {"targetname", "top"});
  EXPECT_THAT(found(pad, air), IsEmpty());
  EXPECT_THAT(found(pad + entity("trigger_hurt", box({700, 0, 300}, {716, 128, 700}, "trigger")), air),
              ElementsAre("unreachable"));
}

TEST(Play, ALiftOrADoorCarriesNobodyThroughAGrate) {
  // The hall is walled off, and the way on is up a shaft and along a loft.
  const std::string air =
      box({400, 0, -320}, {528, 128, 500}) + box({400, 0, 300}, {1000, 128, 500}) + box({900, 0, 0}, {1000, 128, 500});
  const std::string wall = entity("func_wall", across(528));
  const std::string grate = entity("func_wall", box({400, 0, 150}, {528, 128, 154}));
  const std::string clear = wall + entity("trigger_hurt", box({400, 0, -320}, {528, 128, -300}, "trigger"));
  const std::string barred = clear + grate;
  for (const std::string& mover : {entity("func_plat", box({400, 0, 284}, {528, 128, 300}), {"height", "300"}),
                                   entity("func_door", box({400, 0, -308}, {528, 128, 0}), {"angle", "-1"})}) {
    EXPECT_THAT(found(mover + clear, air), IsEmpty());
    EXPECT_THAT(found(mover + barred, air), ElementsAre("unreachable"));
  }
}

TEST(Play, AHatchThatStaysOpenIsAsAHoleOfItsSize) {
  int barred = 0;
  for_all(24, [&](Random& random) {
    const double length = std::array{64, 200, 400, 600}[random.below(4)];
    const double ledge = std::array{0, 0, 24, 64}[random.below(4)];
    const std::string pit = box({600, ledge, -300}, {600 + length, 128, 0});
    const std::string rest = entity("trigger_hurt", box({600, 0, -300}, {600 + length, 128, -250}, "trigger")) +
                             button(200, "gate") + door(1700, {"targetname", "gate"});
    const auto hatch = [&](const std::string& wait) {
      return entity("func_door_secret", box({600, ledge, -16}, {600 + length, 128, 0}),
                    {"targetname", "gate", "wait", wait});
    };
    const Keys with_hole = found(rest, pit);
    barred += with_hole.empty() ? 0 : 1;
    EXPECT_EQ(found(rest + hatch("-1"), pit), with_hole) << length << " " << ledge;
    EXPECT_THAT(found(rest + hatch("3"), pit), IsEmpty());
  });
  EXPECT_GT(barred, 2);
  EXPECT_LT(barred, 22);
}

TEST(Play, AHatchThatOpensUnderfootOrAtOnesComingIsFallenThrough) {
  const std::string pit = box({600, 0, -300}, {1400, 128, 0});
  const std::string deadly = entity("trigger_hurt", box({600, 0, -300}, {1400, 128, -250}, "trigger"));
  const auto hatch = [&](const std::string& kind, const Keys& keys) {
    return deadly + entity(kind, box({600, 0, -16}, {1400, 128, 0}), keys);
  };
  EXPECT_THAT(found(hatch("func_door", {"angle", "90", "wait", "-1"}), pit), ElementsAre("unreachable"));
  const auto opened_at = [&](double x) {
    return found(hatch("func_door_secret", {"targetname", "gate", "wait", "-1"}) + door(1700, {"targetname", "gate"}) +
                     entity("trigger_once", across(x, "trigger"), {"target", "gate"}),
                 pit);
  };
  EXPECT_THAT(opened_at(1000), ElementsAre("unreachable"));
  EXPECT_THAT(opened_at(1500), IsEmpty());
}

TEST(Play, ATeleporterThatFillsTheHallBarsTheExit) {
  const auto teleporter = [](double width) {
    return entity("trigger_teleport", box({800, 0, 0}, {832, width, 192}, "trigger"), {"target", "back"}) +
           point("info_teleport_destination", {200, 64, 24}, {"targetname", "back"});
  };
  EXPECT_THAT(found(teleporter(128)), ElementsAre("unreachable"));
  EXPECT_THAT(found(teleporter(64)), IsEmpty());
}

TEST(Play, ADoorOfOnesOwnClassOpens) {
  const std::string gate = entity("my_gate", across(800), {"targetname", "gate"});
  const std::string rules = R"({"play": {"my_gate": "sliding_door"}})";
  EXPECT_THAT(found(gate + button(400, "gate"), "", 2048, rules), IsEmpty());
  EXPECT_THAT(found(gate + button(900, "gate"), "", 2048, rules), is_locked());
}

TEST(Play, ATrainCarriesNobodyThroughAWallOrAFire) {
  const std::string pit = box({400, 0, -300}, {1400, 128, 0});
  const std::string ferry = entity("trigger_hurt", box({400, 0, -300}, {1400, 128, -250}, "trigger")) +
                            entity("func_train", box({400, 0, -16}, {528, 128, 0}), {"target", "a"}) +
                            point("path_corner", {400, 0, -16}, {"targetname", "a", "target", "b"}) +
                            point("path_corner", {1272, 0, -16}, {"targetname", "b", "target", "a"});
  // Too low to pass under, and too high to jump, though it is within a step of the jump.
  EXPECT_THAT(found(ferry + entity("func_wall", box({900, 0, 48}, {908, 128, 56})), pit), ElementsAre("unreachable"));
  for_all(30, [&](Random& random) {
    // A curtain from the ceiling, or a hurdle from the deck. The player is 56 tall, and jumps 43.
    const double x = random.between(600, 1100);
    const double edge = std::array{10, 30, 70, 100}[random.below(4)];
    const bool hangs = random.chance(0.5);
    const bool burns = random.chance(0.5);
    const std::string bar = box({x, 0, hangs ? edge : 0}, {x + random.between(2, 60), 128, hangs ? 192 : edge},
                                burns ? "trigger" : "stone");
    const Keys kinds = found(ferry + entity(burns ? "trigger_hurt" : "func_wall", bar), pit);
    EXPECT_EQ(std::ranges::count(kinds, "unreachable"), hangs == (edge > 56) ? 0 : 1)
        << x << " " << edge << " " << hangs << burns;
  });
}

TEST(Play, WaterIsSwumAndATrainOrADoorIsRidden) {
  const std::string pit = box({400, 0, -300}, {1400, 128, 0});
  const auto filled = [](double top) {
    return entity("func_detail", box({400, 0, -300}, {1400, 128, top}, "*water1"));
  };
  EXPECT_THAT(found(filled(-16), pit), IsEmpty());
  EXPECT_THAT(found(filled(-100), pit), ElementsAre("trap", "unreachable"));
  const std::string deadly = entity("trigger_hurt", box({400, 0, -300}, {1400, 128, -250}, "trigger"));
  const auto train = [](double last) {
    return entity("func_train", box({400, 0, -16}, {528, 128, 0}), {"target", "a"}) +
           point("path_corner", {400, 0, -16}, {"targetname", "a", "target", "b"}) +
           point("path_corner", {last, 0, -16}, {"targetname", "b", "target", "a"});
  };
  EXPECT_THAT(found(deadly + train(1272), pit), IsEmpty());
  EXPECT_THAT(found(deadly + train(900), pit), ElementsAre("unreachable"));
  const auto halting = [](const std::string& wait) {
    return entity("func_train", box({400, 0, -16}, {528, 128, 0}), {"target", "a"}) +
           point("path_corner", {400, 0, -16}, {"targetname", "a", "target", "b"}) +
           point("path_corner", {700, 0, -16}, {"targetname", "b", "target", "c", "wait", wait}) +
           point("path_corner", {1272, 0, -16}, {"targetname", "c", "target", "a"});
  };
  EXPECT_THAT(found(deadly + halting("3"), pit), IsEmpty());
  EXPECT_THAT(found(deadly + halting("-1"), pit), ElementsAre("unreachable"));
  const auto lift = [](double x) {
    return entity("func_door", box({1272, 0, -600}, {1400, 128, -296}), {"angle", "-1", "targetname", "lift"}) +
           button(x, "lift", x < 1400 ? -270 : 32);
  };
  EXPECT_THAT(found(lift(1100), pit), IsEmpty());
  EXPECT_THAT(found(lift(1600), pit), testing::Contains("trap"));
}

TEST(Play, OnlyWhatIsInTheGameMustBeReached) {
  const std::string cell = box({0, 400, 0}, {256, 656, 192});
  const Vec3 inside{128, 528, 24};
  EXPECT_THAT(found(point("item_shells", inside), cell), ElementsAre("unreachable"));
  EXPECT_THAT(found(point("monster_dog", inside), cell), ElementsAre("unreachable"));
  for (const std::string& spare :
       {point("item_shells", inside, {"spawnflags", "512"}), point("info_player_deathmatch", inside),
        point("item_shells", inside, {"targetname", "gift"}) + point("target_give", inside, {"target", "gift"}),
        point("monster_dog", inside) +
            entity("trigger_teleport", box({96, 496, 0}, {160, 560, 64}, "trigger"), {"target", "here"}) +
            point("info_teleport_destination", {500, 64, 8}, {"targetname", "here"}),
        entity("func_killbox", across(800)), entity("func_detail", across(800, "common/monsterclip"))})
    EXPECT_THAT(found(spare, cell), IsEmpty()) << spare;
}

TEST(Play, TheRulesChooseTheSkillTheModeTheStartAndWhatFlagsMean) {
  const std::string cell = box({0, 400, 0}, {256, 656, 192});
  const auto with = [&](const std::string& entities, const std::string& rules) {
    return found(entities, cell, 2048, rules);
  };
  const std::string on_hard = point("item_shells", {128, 528, 24}, {"spawnflags", "768"});
  EXPECT_THAT(with(on_hard, "{}"), IsEmpty());
  EXPECT_THAT(with(on_hard, R"({"skill": "Hard"})"), ElementsAre("unreachable"));
  EXPECT_THAT(with(on_hard, R"({"spawnflags": {"not_normal": 1}})"), ElementsAre("unreachable"));
  const std::string second = point("info_player_coop", {128, 528, 24});
  EXPECT_THAT(with(second, "{}"), IsEmpty());
  EXPECT_THAT(with(second, R"({"mode": "coop"})"), ElementsAre("unreachable"));

  const std::string gate =
      door(800, {"spawnflags", "64"}) + point("info_player_start", {900, 64, 24}, {"targetname", "back"});
  EXPECT_THAT(with(gate, "{}"), IsEmpty());
  EXPECT_THAT(with(gate, R"({"door_keys": {"item_card": 64}})"), is_locked());
  EXPECT_THAT(with(gate + point("item_card", {1000, 64, 24}), R"({"door_keys": {"item_card": 64}, "start": "back"})"),
              IsEmpty());
  EXPECT_THAT(error_of([&] { with(gate, R"({"start": "front"})"); }), testing::HasSubstr("front"));
}

TEST(Play, ARideIsLeftBetweenItsStopsAndBringsItsItems) {
  const std::string shaft = box({800, 0, 0}, {928, 128, 900}) + box({800, 0, 400}, {928, 400, 480});
  const std::string prize = point("item_shells", {864, 360, 424});
  EXPECT_THAT(found(prize, shaft), ElementsAre("unreachable"));
  EXPECT_THAT(found(prize + entity("func_plat", box({800, 0, 784}, {928, 128, 800}), {"height", "796"}), shaft),
              IsEmpty());

  const std::string moat = box({400, 128, -200}, {528, 1100, 192});
  const std::string rest =
      entity("trigger_hurt", box({400, 128, -200}, {528, 1100, -150}, "trigger")) + door(1700, {"spawnflags", "16"}) +
      point("item_key1", {464, 1040, 24}) +
      entity("func_door", box({400, 980, -16}, {528, 1100, 0}), {"targetname", "raft", "angle", "270", "lip", "-730"});
  EXPECT_THAT(found(rest + button(200, "raft"), moat), IsEmpty());
  EXPECT_THAT(found(rest, moat), testing::Contains("locked"));
}

TEST(Play, WhatLiesPastAnExitOrATeleporterIsNoTrap) {
  EXPECT_THAT(found("", box({2000, 0, -300}, {2200, 128, 192}, "stone")), IsEmpty());
  const std::string shaft = box({800, 0, -600}, {928, 128, 0});
  const auto net = [](const Keys& keys) {
    return entity("trigger_teleport", box({800, 0, -310}, {928, 128, -300}, "trigger"), keys) +
           point("info_teleport_destination", {500, 64, 8}, {"targetname", "back"});
  };
  EXPECT_THAT(found(net({"target", "back"}), shaft), IsEmpty());
  EXPECT_THAT(found(net({"target", "back", "targetname", "off"}), shaft), ElementsAre("trap"));
}

TEST(Play, AShotPassesAClipAndAnItemRestsOnItsCorner) {
  const std::string niche = box({400, 128, 0}, {528, 400, 192});
  const std::string target =
      door(800, {"targetname", "gate"}) +
      entity("func_button", box({440, 392, 60}, {480, 400, 100}), {"target", "gate", "health", "1"});
  const auto screen = [](const std::string& texture) {
    return entity("func_detail", box({400, 140, 0}, {528, 156, 192}, texture));
  };
  EXPECT_THAT(found(target + screen("clip"), niche), IsEmpty());
  EXPECT_THAT(found(target + screen("stone"), niche), is_locked());

  const std::string pit = box({800, 0, -300}, {928, 128, 0});
  const std::string lava = entity("func_detail", box({800, 0, -300}, {928, 128, -200}, "*lava1"));
  EXPECT_THAT(found(lava + point("item_health", {804, 64, 8}), pit), IsEmpty());
  EXPECT_THAT(found(lava + point("item_health", {864, 64, -280}), pit), ElementsAre("unreachable"));
  EXPECT_THAT(
      found(lava + point("item_health", {864, 64, -280}) + point("item_artifact_invulnerability", {300, 64, 24}), pit),
      IsEmpty());
}

TEST(Play, ADoorOfAnyHeightIsShotAndAFallFromATeleporterTouchesWhatItPasses) {
  for (const double height : {64, 96, 112, 128, 160}) {
    EXPECT_THAT(found(entity("func_door", box({800, 0, 0}, {816, 128, height}), {"angle", "-1", "health", "1"}) +
                      entity("func_wall", box({800, 0, height}, {816, 128, 192}))),
                IsEmpty())
        << height;
  }
  const std::string rest = entity("func_wall", across(400)) + door(1200, {"targetname", "gate"}) +
                           entity("trigger_teleport", across(300, "trigger"), {"target", "high"}) +
                           point("info_teleport_destination", {864, 64, 600}, {"targetname", "high"});
  const std::string chimney = box({800, 0, 0}, {928, 128, 700});
  const std::string net = box({800, 0, 400}, {928, 128, 410}, "trigger");
  EXPECT_THAT(found(rest + entity("trigger_once", net, {"target", "gate"}), chimney), IsEmpty());
  EXPECT_THAT(found(rest + entity("trigger_teleport", net, {"target", "end"}) +
                        point("info_teleport_destination", {1500, 64, 8}, {"targetname", "end"}),
                    chimney),
              IsEmpty());
  EXPECT_THAT(found(rest, chimney), testing::Contains("locked"));
}

TEST(Play, ACageIsRiddenInsideAMonsterComesDownAndAWindBlowsAlongAFloor) {
  const std::string well = box({400, 0, -600}, {528, 128, 0}) + box({400, 0, -600}, {700, 128, -500});
  const std::string cage =
      entity("func_train", box({400, 0, -16}, {528, 128, 0}) + box({400, 0, 184}, {528, 128, 190}), {"target", "a"}) +
      point("path_corner", {400, 0, -16}, {"targetname", "a", "target", "b"}) +
      point("path_corner", {400, 0, -616}, {"targetname", "b", "target", "a"});
  EXPECT_THAT(found("", well), ElementsAre("trap"));
  EXPECT_THAT(found(cage, well), IsEmpty());

  const std::string loft = box({400, 0, 0}, {528, 128, 600}) + box({400, 0, 500}, {528, 900, 600});
  const std::string guard =
      door(800, {"targetname", "gate"}) + point("monster_ogre", {464, 850, 524}, {"target", "gate"});
  EXPECT_THAT(found(guard, loft), IsEmpty());
  EXPECT_THAT(found(guard + entity("func_wall", box({400, 500, 500}, {528, 516, 600})), loft),
              testing::Contains("locked"));

  // The far side is lower, as a body sinks even in a wind.
  const std::string pit = box({900, 0, -300}, {1400, 128, 0}) + box({1400, 0, -32}, {2048, 128, 0});
  const std::string deadly = entity("trigger_hurt", box({900, 0, -300}, {1400, 128, -250}, "trigger"));
  EXPECT_THAT(found(deadly, pit), ElementsAre("unreachable"));
  EXPECT_THAT(
      found(deadly + entity("trigger_push", box({400, 0, 0}, {1390, 128, 60}, "trigger"), {"angle", "360"}), pit),
      IsEmpty());
}

TEST(Play, ABridgeIsGroundOnlyOnceItsButtonHasSlidItOut) {
  const std::string pit = box({800, 0, -300}, {1200, 128, 0});
  const std::string rest =
      entity("trigger_hurt", box({800, 0, -300}, {1200, 128, -250}, "trigger")) +
      entity("func_door", box({400, 32, -16}, {800, 96, -2}), {"targetname", "bridge", "angle", "0"});
  EXPECT_THAT(found(rest + button(300, "bridge"), pit), IsEmpty());
  EXPECT_THAT(found(rest + button(1500, "bridge"), pit), is_locked());
}

}  // namespace
}  // namespace underfoot::test
