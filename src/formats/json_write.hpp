#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "formats/json.hpp"

namespace underfoot {

inline Json json_of(const Vec2& point) { return Json::array({point.x, point.y}); }
inline Json json_of(const Vec3& point) { return Json::array({point.x, point.y, point.z}); }
inline Json json_of(const Fault& fault) {
  return {{"file", fault.file},
          {"place", fault.place},
          {"problem", fault.problem},
          {"remedy", fault.remedy},
          {"message", fault.text()}};
}
inline Json json_of(const Warnings& warnings) {
  Json texts = Json::array();
  for (const Fault& warning : warnings) texts.push_back(warning.text());
  return texts;
}

/// On one line. Bytes that are not UTF-8, as a file's name may have, become U+FFFD.
std::string compact_json(const Json& value);
/// For people: indented, with anything short on one line, and a final LF.
std::string pretty_json(const Json& value);

}  // namespace underfoot
