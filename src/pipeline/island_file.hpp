#pragma once

#include "island/finalize.hpp"
#include "underfoot/base/files.hpp"
#include "underfoot/world/description.hpp"

namespace underfoot {

/// Reads and checks a whitebox file. Throws an Error that names it.
Whitebox load_whitebox(const std::string& path, const FileReader& files);

/// Throws an Error that names its whitebox file.
Island build_island(const WorldPart& island, unsigned threads, Progress& progress);

struct IslandBuildSettings {
  /// Only the mesh with its normals, and its mass.
  bool preview = false;
  unsigned threads = 0;
};

/// The island of a whitebox file, with the linter's warnings among its own.
FinishedIsland build_island(const std::string& path, const FileReader& files, const IslandBuildSettings& settings,
                            Progress& progress);

}  // namespace underfoot
