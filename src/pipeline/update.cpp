#include "pipeline/update.hpp"

#include "base/fingerprint.hpp"
#include "pipeline/part_cache.hpp"
#include "pipeline/world_reader.hpp"
#include "underfoot/geometry/heightfield.hpp"

namespace underfoot {

WorldUpdate update_world(const std::string& path, const std::string& folder, const BuildSettings& settings,
                         std::uint64_t stamp, Progress& progress) {
  const DiskReader disk;
  PartCache parts(path_in(folder, ".cache"), stamp);
  const Rect region = settings.region.value_or(Rect());
  Fingerprint key;
  key.add(path, folder, region.min.x, region.min.y, region.max.x, region.max.y);
  if (const std::optional<std::string> saved = parts.find("world.glb", key.value(), disk)) {
    if (std::optional<Report> report = read_part<Report>(*saved)) return {std::move(*report)};
  }

  std::vector<Source> sources;
  const PartCache::TracingReader files(disk, sources);
  const GroundCache::Settings one_ground{
      .folder = path_in(folder, ".cache/ground"), .least_samples = 0, .most_grounds = 1};
  const WorldRequest request{path, borrowed(files), std::make_shared<GroundCache>(one_ground), settings.threads};
  const auto build = [&] { return build_world(load_world(request, progress), files, settings, progress, parts); };
  BuiltWorld built;
  try {
    built = build();
  } catch (const MissingTile&) {
    built = build();
  }
  for (const Source& source : sources) {
    for (const OutputFile& file : built.files) refuse_to_overwrite(source.path, path_in(folder, file.name));
  }
  write_files(folder, built.files);
  // Output that is lost or changed is built again.
  for (const OutputFile& file : built.files) {
    const bool can_read = static_cast<double>(file.bytes.size()) <= file_limit_bytes;
    sources.push_back({can_read ? path_in(folder, file.name) : "", false, fingerprint_of(file.bytes)});
  }
  parts.keep("world.glb", key.value(), std::move(sources), write_part(built.report));
  parts.save();
  WorldUpdate update{std::move(built.report), parts.made()};
  if (request.cache->made_count() > 0) update.rebuilt.insert(update.rebuilt.begin(), "ground");
  return update;
}

}  // namespace underfoot
