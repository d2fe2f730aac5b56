#pragma once

#include <map>
#include <string>

namespace underfoot {

/// The JSON Schema of each format, by the name of its file.
std::map<std::string, std::string> schema_files();

}  // namespace underfoot
