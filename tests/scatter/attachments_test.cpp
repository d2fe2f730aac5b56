#include "base/fingerprint.hpp"
#include "support/worlds.hpp"

namespace underfoot::test {
namespace {

using testing::HasSubstr;

/// Gives every piece sockets, one of them far outside it, and adds a moss for them.
ScatterInput with_moss(ScatterInput input, double chance) {
  for (Piece& piece : input.kit) {
    piece.sockets = {{"top", {0.2, piece.height_m, 0}}, {"other"}, {"Side", {6, 0.5, 1}, {2, 0, 0}}};
  }
  input.kit.push_back({.id = "moss", .class_name = "clutter", .walk_over = true});
  input.settings.pieces["moss"].weight = 0;
  input.settings.attachments["green"] = {.sockets = {"top", "side"}, .pieces = {"moss"}, .chance = chance};
  return input;
}

std::vector<Placement> attached_in(const Scatter& scatter, const Rect& region) {
  std::vector<Placement> placements = scatter.placements_in(region);
  std::erase_if(placements, std::not_fn(&Placement::is_attached));
  return placements;
}

/// By key: where each socket of the two kinds is, found from every host far round the region.
std::map<std::string, Vec3> sockets_in(const Scatter& scatter, const Rect& region) {
  std::map<std::string, Vec3> sockets;
  for (const Placement& host : scatter.placements_in(region.grown(80))) {
    const std::vector<Socket>& own = scatter.kit()[host.piece].sockets;
    for (std::size_t index = 0; index < own.size(); index += 2) {
      const Vec3 at = scatter.transform_of(host) * own[index].at;
      const Vec2 rounded(round_to(at.x, 1000), round_to(at.z, 1000));
      if (!region.clipped(scatter.surface().bounds()).contains(rounded)) continue;
      sockets[scatter.key_of(host) + "/" + std::to_string(index)] = at;
    }
  }
  return sockets;
}

TEST(Attachments, SitOnEverySocketInTheRegionWhereverItsHostStands) {
  std::size_t count = 0;
  for_all(12, [&](Random& random) {
    const RandomWorld world = random_world(random);
    const Scatter scatter(with_moss(world.input, 1));
    const std::map<std::string, Vec3> sockets = sockets_in(scatter, world.region);
    const std::vector<Placement> attached = attached_in(scatter, world.region);
    ASSERT_EQ(attached.size(), sockets.size());
    for (const Placement& placement : attached) {
      ASSERT_LT(glm::distance(placement.at, sockets.at(scatter.key_of(placement))), 0.001);
    }
    if (!attached.empty()) {
      EXPECT_EQ(scatter.find(scatter.key_of(attached.back())), attached.back());
    }
    count += attached.size();
  });
  EXPECT_GT(count, 500U);
}

TEST(Attachments, AreTheSameInAnyQueryAndMoveNothingElse) {
  for_all(8, [](Random& random) {
    const RandomWorld world = random_world(random);
    const Scatter scatter(with_moss(world.input, 0.4));
    ByKey whole = by_key(scatter, scatter.placements_in(world.region));
    std::vector<Placement> parts;
    const double cut = random.within(world.region).x;
    for (std::size_t piece_class = 0; piece_class < scatter.classes().size(); ++piece_class) {
      for (const Rect& part :
           {Rect{{cut, world.region.min.y}, world.region.max}, {world.region.min, {cut, world.region.max.y}}}) {
        std::ranges::copy(scatter.placements_in(part, piece_class), std::back_inserter(parts));
      }
    }
    EXPECT_TRUE(by_key(scatter, parts) == whole);
    std::erase_if(whole, [](const auto& item) { return item.second.is_attached(); });
    EXPECT_TRUE(placements_of(with_moss(world.input, 0), world.region) == whole);
  });
}

TEST(Attachments, KeepToTheirChanceSlopeAndHostsAndNeverChange) {
  ScatterInput input = with_moss(dense_rocks({boulder("a"), boulder("b")}), 0.3);
  Attachment& green = input.settings.attachments["green"];
  green.slope_max_deg = 45;
  green.on = {"a"};
  green.scale = {0.5, 2};
  const Scatter scatter(input);
  const Rect region = Rect::around({0, 0}, 300);
  const auto hosts = std::ranges::count(scatter.placements_in(region), 0U, &Placement::piece);
  Fingerprint print;
  const std::vector<Placement> attached = attached_in(scatter, region);
  for (const Placement& placement : attached) {
    ASSERT_EQ(std::tie(placement.host_piece, placement.socket), std::tuple(0U, 0));
    print.add(scatter.key_of(placement), placement.at.x, placement.at.y, placement.at.z, placement.yaw_deg,
              placement.scale);
  }
  EXPECT_NEAR(static_cast<double>(attached.size()) / static_cast<double>(hosts), 0.3, 0.03);
  EXPECT_EQ(print.value(), 5516040954231549547U) << "saved games depend on this";
  green.chance = 0.31;
  EXPECT_NE(Scatter(input).fingerprint(), scatter.fingerprint());
}

TEST(Attachments, GoWithTheirHostOrAloneAndStayGoneInASavedGame) {
  const ScatterInput input = with_moss(dense_rocks({boulder("a")}), 1);
  Scatter scatter(input);
  const Rect region = Rect::around({0, 0}, 60);
  const std::vector<Placement> inner = attached_in(scatter, Rect::around({0, 0}, 30));
  const std::size_t before = scatter.placements_in(region).size();
  const std::optional<Placement> host = scatter.remove(scatter.host_key_of(inner.front()));
  EXPECT_TRUE(scatter.region_changed_by(host.value_or(Placement{})).contains(flatten(inner.front().at)));
  EXPECT_EQ(scatter.remove(scatter.key_of(inner.back())), inner.back());
  EXPECT_EQ(scatter.placements_in(region).size(), before - 4);
  Scatter loaded(input);
  loaded.set_edits(scatter.edits());
  EXPECT_EQ(loaded.placements_in(region), scatter.placements_in(region));
  EXPECT_THAT(loaded.stale_keys(), testing::IsEmpty());
}

TEST(Attachments, RefuseSolidsAndWarnOfAnUnknownKind) {
  ScatterInput input = with_moss(dense_rocks({boulder("a")}), 1);
  input.settings.attachments["green"].sockets = {"tpo"};
  EXPECT_THAT(Scatter(input).warnings().at(0).text(), HasSubstr(R"(did you mean "top"?)"));
  input.settings.attachments["green"].pieces = {"a"};
  EXPECT_THAT(error_of([&] { Scatter{input}; }), HasSubstr(R"(scatter.attachments.green.pieces: "a" has solids)"));
}

}  // namespace
}  // namespace underfoot::test
