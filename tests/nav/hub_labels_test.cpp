#include "nav/hub_labels.hpp"

#include <gtest/gtest.h>

#include "support/property.hpp"
#include "underfoot/base/grid.hpp"

namespace underfoot::test {
namespace {

/// By Floyd and Warshall.
Grid<double> all_distances(Grid<double> lengths) {
  for (int via = 0; via < lengths.rows; ++via) {
    for (int from = 0; from < lengths.rows; ++from) {
      for (int to = 0; to < lengths.rows; ++to)
        lengths.at(from, to) = std::min(lengths.at(from, to), lengths.at(from, via) + lengths.at(via, to));
    }
  }
  return lengths;
}

TEST(HubLabels, GiveAShortestWayBetweenEveryTwoNodes) {
  for_all(40, [](Random& random) {
    const int count = 1 + random.below(60);
    const bool is_symmetric = random.chance(0.5);
    Grid<double> lengths(count, count, infinity);
    HubLabels::Arcs arcs;
    const auto add = [&](int from, int to, float length) {
      arcs.emplace_back(from, HubLabels::Arc{static_cast<std::uint32_t>(to), length});
      lengths.at(from, to) = std::min<double>(lengths.at(from, to), length);
    };
    for (int arc = random.below(3 * count); arc > 0; --arc) {
      const std::array ends{random.below(count), random.below(count)};
      // Whole lengths make many ties, and a teleporter has none.
      const auto length = static_cast<float>(random.below(6));
      add(ends[0], ends[1], length);
      if (is_symmetric) add(ends[1], ends[0], length);
    }
    for (int node = 0; node < count; ++node) lengths.at(node, node) = 0;
    HubLabels::Builder builder(count, arcs, is_symmetric);
    while (!builder.is_done()) builder.step();
    const HubLabels labels = builder.take();
    const Grid<double> exact = all_distances(lengths);
    std::vector<float> scratch;
    std::vector<std::uint32_t> way;
    for (int pair = 0; pair < count * count; ++pair) {
      const std::array<HubLabels::Arc, 2> ends{
          {{static_cast<std::uint32_t>(pair / count)}, {static_cast<std::uint32_t>(pair % count)}}};
      ASSERT_EQ(labels.find({&ends[0], 1}, {&ends[1], 1}, scratch, way), exact.at(pair / count, pair % count));
      if (way.empty()) continue;
      double length = 0;
      for (std::size_t step = 1; step < way.size(); ++step)
        length += lengths.at(static_cast<int>(way[step - 1]), static_cast<int>(way[step]));
      EXPECT_EQ(std::tuple(way.front(), way.back(), length),
                std::tuple(ends[0].to, ends[1].to, exact.at(pair / count, pair % count)));
    }
  });
}

}  // namespace
}  // namespace underfoot::test
