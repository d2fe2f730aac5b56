#include "underfoot/pipeline/load.hpp"

#include "pipeline/world_reader.hpp"

namespace underfoot {

LoadedWorld load_world(const std::string& path, const FileReader& files) {
  Progress unwatched;
  return load_world(path, files, 0, unwatched);
}

LoadedWorld load_world(const std::string& path, const FileReader& files, unsigned threads, Progress& progress) {
  return load_world({.path = path, .files = borrowed(files), .threads = threads}, progress);
}

LoadedWorld load_world(const WorldRequest& request, Progress& progress) {
  ReadWorld read;
  read_world(request, {}, SlowGround::make, progress, read);
  LoadedWorld loaded{request.path, in_file(request.path, [&] { return World(read.description); }),
                     std::move(read.piece_paths), std::move(read.warnings)};
  std::ranges::move(loaded.world.warnings(), std::back_inserter(loaded.warnings));
  name_file(loaded.warnings, request.path);
  for (const Source& source : read.sources) {
    if (!source.is_folder) loaded.inputs.insert(source.path);
  }
  loaded.surface_fingerprint = read.surface_fingerprint;
  return loaded;
}

std::vector<Model> load_levels(const LoadedWorld& loaded, std::size_t piece, const FileReader& files) {
  const Piece& wanted = loaded.world.scatter.kit().at(piece);
  return load_levels(wanted, loaded.piece_paths.at(wanted.id), files);
}

}  // namespace underfoot
