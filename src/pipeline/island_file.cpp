#include "pipeline/island_file.hpp"

#include "formats/whitebox_file.hpp"
#include "island/lint.hpp"
#include "pipeline/reading.hpp"

namespace underfoot {

Whitebox load_whitebox(const std::string& path, const FileReader& files) {
  return in_file(path, [&] {
    Whitebox whitebox = read_whitebox(read_whole(path, files, "whitebox"));
    validate(whitebox);
    return whitebox;
  });
}

Island build_island(const WorldPart& island, unsigned threads, Progress& progress) {
  return in_file(island.file, [&] { return Island(*island.whitebox, threads, progress); });
}

FinishedIsland build_island(const std::string& path, const FileReader& files, const IslandBuildSettings& settings,
                            Progress& progress) {
  return in_file(path, [&] {
    const Island island(load_whitebox(path, files), settings.threads, progress);
    FinishedIsland made =
        settings.preview ? weigh(island.mesh(), island.whitebox()) : finalize(island, settings.threads, progress);
    if (settings.preview) made.warnings = lint(island, settings.threads, progress);
    name_file(made.warnings, path);
    return made;
  });
}

}  // namespace underfoot
