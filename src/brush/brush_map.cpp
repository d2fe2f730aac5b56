#include "brush/brush_map.hpp"

#include <sstream>

#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

std::istringstream numbers_in(std::string text) {
  std::ranges::replace(text, ',', ' ');
  std::istringstream stream(text);
  stream.imbue(std::locale::classic());
  return stream;
}

}  // namespace

std::string Entity::text(const std::string& key) const {
  const auto found = properties.find(key);
  if (found == properties.end()) return "";
  const std::size_t first = found->second.find_first_not_of(" \t");
  return first == std::string::npos ? ""
                                    : found->second.substr(first, found->second.find_last_not_of(" \t") + 1 - first);
}

std::optional<double> Entity::number(const std::string& key) const {
  double value = 0;
  return numbers_in(text(key)) >> value && std::abs(value) <= 1e10 ? std::optional(value) : std::nullopt;
}

std::optional<Vec3> Entity::vector(const std::string& key) const {
  Vec3 value(0);
  return numbers_in(text(key)) >> value.x >> value.y >> value.z && glm::length(value) <= 2 * map_limit_units
             ? std::optional(value)
             : std::nullopt;
}

bool Entity::is_set(const std::string& key) const {
  return number(key).value_or(0) != 0 || lower_case(text(key)) == "true" || lower_case(text(key)) == "yes";
}

std::string Entity::class_name() const { return lower_case(text("classname")); }

std::uint64_t Entity::spawnflags() const {
  return static_cast<std::uint64_t>(std::min(std::abs(number("spawnflags").value_or(0)), 1e18));
}

std::string at_line(std::size_t line) { return "line " + std::to_string(line); }

}  // namespace underfoot
