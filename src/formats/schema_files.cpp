#include "formats/schema_files.hpp"

#include "formats/schemas.hpp"

namespace underfoot {

std::map<std::string, std::string> schema_files() {
  return {{"world.schema.json", world_schema()},         {"piece.schema.json", manifest_schema()},
          {"recipe.schema.json", recipe_schema()},       {"record.schema.json", record_schema()},
          {"kit_rules.schema.json", kit_rules_schema()}, {"whitebox.schema.json", whitebox_schema()},
          {"voxels.schema.json", voxel_schema()},        {"map_rules.schema.json", map_rules_schema()},
          {"accepted.schema.json", accepted_schema()},   {"strokes.schema.json", strokes_schema()},
          {"state.schema.json", state_schema()}};
}

}  // namespace underfoot
