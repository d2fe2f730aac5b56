#include <fmt/format.h>

#include "formats/output.hpp"
#include "nav_input.hpp"
#include "terminal.hpp"
#include "underfoot/pipeline/disk.hpp"

namespace underfoot::cli {

void run_map(const MapOptions& options, const CommonOptions& common) {
  require_glb(options.output);
  refuse_to_overwrite(options.input.file, options.output);
  const MapModels map = build_map_models(options.input.file, settings_of(options.input, common), options.textures,
                                         DiskReader(), ProgressLine().progress());
  write_file(options.output, write_map_glb(map));
  std::size_t triangles = 0;
  std::size_t solids = 0;
  for (const MapModels::Body& body : map.bodies) {
    for (const Part& part : body.parts) triangles += part.mesh.triangle_count();
    solids += body.solids.size();
  }
  print_warnings(map.warnings);
  print(common.json
            ? write_counts({{"triangles", triangles}, {"solids", solids}, {"textures", map.textures}}, map.warnings)
            : fmt::format("{} triangles, {} solids, {} textures\nwrote {}\n", triangles, solids, map.textures,
                          options.output));
}

}  // namespace underfoot::cli
