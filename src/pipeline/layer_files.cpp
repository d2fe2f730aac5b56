#include "pipeline/layer_files.hpp"

#include "formats/strokes_file.hpp"
#include "pipeline/heightmap_file.hpp"
#include "pipeline/reading.hpp"

namespace underfoot {

std::shared_ptr<const Heightfield> load_picture(const std::string& path, const FileReader& files) {
  return in_file(path, [&] { return std::make_shared<const Heightfield>(load_mask({}, path, {}, files)); });
}

std::shared_ptr<const Strokes> load_strokes(const std::string& path, Layer::Kind kind, const FileReader& files) {
  return in_file(path, [&] {
    return std::make_shared<const Strokes>(read_strokes(
        read_whole(path, files, "file of strokes", "restore it, or give its path from the world file's folder"), kind));
  });
}

}  // namespace underfoot
