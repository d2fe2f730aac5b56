#include "scatter/grow.hpp"
#include "scatter/sites.hpp"
#include "support/worlds.hpp"

namespace underfoot::test {
namespace {

struct Rolled {
  Candidate candidate;
  std::optional<Claim> claim;
};

bool within_gap(const Circle& a, const Circle& b, double gap_m) { return a.gap_to(b) < gap_m + 1e-6; }

/// The rule as the docs state it: every candidate against every other. Nothing if it gives way.
std::optional<int> slow_pose(const Rolled& own, const std::vector<Rolled>& all) {
  int pose = own.candidate.pose;
  for (const Rolled& other : all) {
    if (&other == &own || !own.claim || !other.claim) continue;
    const double gap_m = std::max(own.claim->gap_m, other.claim->gap_m);
    const bool outranked = other.claim->priority >= own.claim->priority;
    if (within_gap(own.claim->built, other.claim->built, gap_m)) {
      if (outranked) return std::nullopt;
    } else if (within_gap(own.claim->tipped, other.claim->built, gap_m) ||
               (outranked && within_gap(own.claim->tipped, other.claim->tipped, gap_m))) {
      pose = 0;
    }
  }
  return pose;
}

TEST(Gap, EqualsEveryCandidateAgainstEveryOther) {
  for_all(40, [](Random& random) {
    auto [input, region] = random_world(random);
    input.settings.placed.clear();
    input.settings.exclusions.clear();
    for (PieceClass& piece_class : input.settings.classes) piece_class.budget.reset();
    Warnings warnings;
    const Rule rule = make_rule(input, warnings);
    std::vector<Rolled> all;
    for (const Lattice& lattice : rule.lattices) {
      std::vector<Candidate> candidates;
      roll_sites(rule, lattice, sites_covering(lattice, region.grown(60)), candidates);
      for (const Candidate& candidate : candidates) {
        all.push_back({candidate});
        if (rule.pieces[candidate.piece].blocks()) all.back().claim = claim_of(rule, lattice, candidate);
      }
    }
    std::vector<Placement> expected;
    for (const Rolled& own : all) {
      const std::optional<int> pose = region.contains(own.candidate.at) ? slow_pose(own, all) : std::nullopt;
      if (!pose) continue;
      const double yaw_deg = static_cast<double>(roll(own.candidate.random, SiteSalt::yaw) % 36000) / 100;
      const Standing standing =
          stand(rule, own.candidate, stand(rule, own.candidate, *pose, 0).sound ? *pose : 0, yaw_deg);
      if (standing.sound) expected.push_back(standing.placement);
    }
    const Scatter scatter(input);
    EXPECT_TRUE(by_key(scatter, scatter.placements_in(region)) == by_key(scatter, expected));
  });
}

std::vector<Vec2> corners_from_above(const Scatter& scatter, const Placement& placement) {
  std::vector<Vec2> corners;
  for (const Polytope& solid : scatter.solids_of(placement.piece)) {
    for (const Vec3& point : transformed(solid, scatter.transform_of(placement)).points)
      corners.push_back(flatten(point));
  }
  return corners;
}

/// Also measures the turned and leaning solids themselves, corner to corner.
void expect_gap(const Scatter& scatter, const Placement& a, const Placement& b, double gap_m) {
  const double edge_to_edge = glm::distance(flatten(a.at), flatten(b.at)) - a.radius_m - b.radius_m;
  ASSERT_GE(edge_to_edge, gap_m) << scatter.key_of(a) << " and " << scatter.key_of(b);
  if (edge_to_edge > gap_m + 3) return;
  const std::vector<Vec2> of_b = corners_from_above(scatter, b);
  for (const Vec2& from : corners_from_above(scatter, a)) {
    for (const Vec2& to : of_b) ASSERT_GE(glm::distance(from, to), gap_m);
  }
}

TEST(Gap, HoldsBetweenAllSolidsAcrossQueries) {
  int pairs = 0;
  for_all(80, [&](Random& random) {
    const auto [input, region] = random_world(random);
    const Scatter scatter(input);
    const double split = random.between(region.min.x, region.max.x);
    std::vector<Placement> all = scatter.placements_in({{split, region.min.y}, region.max});
    for (const Placement& placement : scatter.placements_in({region.min, {split, region.max.y}}))
      all.push_back(placement);
    std::erase_if(all, [](const Placement& placement) { return !placement.blocks; });
    const auto gap_of = [&](const Placement& p) {
      return scatter.classes()[p.piece_class].gap_m.value_or(input.settings.gap_m);
    };
    for (std::size_t a = 0; a < all.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b, ++pairs) {
        if (!all[a].by_hand || !all[b].by_hand)
          expect_gap(scatter, all[a], all[b], std::max(gap_of(all[a]), gap_of(all[b])));
      }
    }
  });
  EXPECT_GT(pairs, 100'000);
}

TEST(Gap, IsAMinimumAndNotASpacing) {
  const std::vector<Placement> all =
      Scatter(dense_rocks({boulder("a")})).placements_in(Rect::around({-100'000, 100'000}, 120));
  double nearest = infinity;
  for (std::size_t a = 0; a < all.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      nearest = std::min(nearest, glm::distance(all[a].at, all[b].at) - all[a].radius_m - all[b].radius_m);
    }
  }
  EXPECT_THAT(nearest, testing::AllOf(testing::Ge(2.4), testing::Lt(2.42)));
}

TEST(Gap, ALandformOutlastsTheRocksRoundIt) {
  ScatterInput input = dense_rocks({boulder("tor", 7, 9, "landform")});
  const Rect region = Rect::around({0, 0}, 600);
  const ByKey alone = placements_of(input, region);
  input.kit.push_back(boulder("zrock"));
  const Scatter both(input);
  EXPECT_GT(alone.size(), 30U);
  EXPECT_TRUE(by_key(both, both.placements_in(region, 2)) == alone);
}

TEST(Tipping, UsesFivePosesAndNeverCostsAPieceItsPlace) {
  ScatterInput input = dense_rocks({boulder("tall", 0.6, 3)});
  const Rect region = Rect::around({0, 0}, 150);
  const ByKey upright = placements_of(input, region);
  input.kit[0].tip = true;
  const Scatter scatter(input);
  const ByKey tipped = by_key(scatter, scatter.placements_in(region));
  ASSERT_EQ(tipped.size(), upright.size());
  std::array<std::size_t, pose_count> counts{};
  for (const auto& [key, placement] : tipped) {
    ASSERT_EQ(placement.at, upright.at(key).at);
    ++counts.at(placement.pose);
    Box bounds;
    for (const Vec3& point : transformed(scatter.solids_of(0)[0], scatter.transform_of(placement)).points)
      bounds.include(point);
    ASSERT_NEAR(bounds.min.y, 0, 1e-9);
    ASSERT_NEAR(bounds.max.y, placement.scale * (placement.pose == 0 ? 3 : 1.2), 1e-9);
  }
  EXPECT_THAT(counts, testing::Each(testing::Gt(100U)));
  EXPECT_GT(counts[0], 2 * counts[1]) << "poses with no room fall back to the built one";
}

}  // namespace
}  // namespace underfoot::test
