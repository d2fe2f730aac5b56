#pragma once

#include "underfoot/pipeline/build.hpp"

namespace underfoot {

struct WorldUpdate {
  Report report;
  /// The parts that had changed. None if the output was current.
  std::vector<std::string> rebuilt;
};

/// Builds a world file into `folder`, and redoes only the parts that have changed since a program with the same
/// `stamp` last did. They are kept in `folder/.cache`. Throws an Error for bad input, and then changes nothing.
WorldUpdate update_world(const std::string& path, const std::string& folder, const BuildSettings& settings,
                         std::uint64_t stamp, Progress& progress);

}  // namespace underfoot
