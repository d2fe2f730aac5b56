#include "formats/schemas.hpp"
#include "terminal.hpp"
#include "underfoot/pipeline/disk.hpp"
#include "verbs.hpp"

namespace underfoot::cli {

void run_schema(const SchemaOptions& options, const CommonOptions& common) {
  std::vector<OutputFile> files{
      {"world", world_schema()},     {"piece", manifest_schema()},      {"recipe", recipe_schema()},
      {"record", record_schema()},   {"kit_rules", kit_rules_schema()}, {"whitebox", whitebox_schema()},
      {"voxels", voxel_schema()},    {"map_rules", map_rules_schema()}, {"accepted", accepted_schema()},
      {"strokes", strokes_schema()}, {"state", state_schema()}};
  for (OutputFile& file : files) file.name += ".schema.json";
  write_files(options.output, files);
  const std::string count = std::to_string(files.size());
  print(common.json ? "{\"schemas\": " + count + "}\n" : "wrote " + count + " schemas in " + options.output + "\n");
}

}  // namespace underfoot::cli
