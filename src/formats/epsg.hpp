#pragma once

#include <algorithm>
#include <array>

// What a GeoTIFF may say by a code alone, from the EPSG dataset.
namespace underfoot {

/// These runs of codes hold every projection that is in feet, and some that are not.
inline bool projection_may_be_in_feet(int code) {
  constexpr std::array runs{
      2155,  2155,  2194,  2204,  2222,  2289,  2867,  2930,  2964,  2968,  2992,  2994, 3080, 3102, 3359,  3365,
      3404,  3404,  3417,  3459,  3479,  3700,  3728,  3739,  3753,  3760,  3991,  3992, 4217, 4217, 4399,  4439,
      4455,  4457,  5588,  5588,  5623,  5625,  5646,  5655,  6128,  6141,  6200,  6202, 6391, 6391, 6405,  6633,
      6785,  6887,  6923,  6925,  6966,  6966,  6997,  6997,  7057,  7070,  7119,  7132, 7258, 7370, 7587,  7645,
      8035,  8036,  8065,  8068,  8091,  8226,  8312,  8348,  8380,  8387,  8518,  8540, 9748, 9749, 20050, 20050,
      26729, 26813, 26847, 26870, 32001, 32077, 32099, 32099, 32164, 32167, 32664, 32667};
  const auto end = std::ranges::lower_bound(runs, code);
  return end != runs.end() && (*end == code || (end - runs.begin()) % 2 == 1);
}

/// The two kinds of foot differ by two parts in a million, which is not told apart.
inline bool is_height_in_feet(int code) {
  return std::ranges::count(std::array{5702, 6130, 6131, 6132, 6360, 8050, 8052, 8228}, code) > 0;
}

}  // namespace underfoot
