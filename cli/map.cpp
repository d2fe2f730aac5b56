#include <fmt/format.h>

#include "nav_input.hpp"
#include "terminal.hpp"
#include "underfoot/formats/output.hpp"
#include "underfoot/pipeline/disk.hpp"

namespace underfoot::cli {

void run_map(const MapOptions& options, const CommonOptions& common) {
  require_glb(options.output);
  refuse_to_overwrite(options.input.file, options.output);
  MapModel model = build_map_model(options.input.file, settings_of(options.input, common), options.textures,
                                   DiskReader(), ProgressLine().progress());
  write_file(options.output, std::move(model.glb));
  print_warnings(model.warnings);
  print(common.json
            ? write_counts({{"triangles", model.triangles}, {"solids", model.solids}, {"textures", model.textures}},
                           model.warnings)
            : fmt::format("{} triangles, {} solids, {} textures\nwrote {}\n", model.triangles, model.solids,
                          model.textures, options.output));
}

}  // namespace underfoot::cli
