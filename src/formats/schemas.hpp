#pragma once

#include <functional>
#include <string>

#include "formats/json.hpp"

namespace underfoot {

/// The JSON Schema, of draft 7, of what `read` accepts.
std::string schema_of(const std::string& title, const std::function<void(const JsonValue&)>& read);

// Each of these stands beside its reader.
std::string world_schema();
std::string manifest_schema();
std::string recipe_schema();
std::string record_schema();
std::string kit_rules_schema();
std::string whitebox_schema();
std::string voxel_schema();
std::string map_rules_schema();
std::string accepted_schema();
std::string strokes_schema();
std::string state_schema();

}  // namespace underfoot
