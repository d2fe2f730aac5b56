#include "underfoot/base/error.hpp"

#include <fmt/core.h>

#include <cmath>

namespace underfoot {

std::string Fault::text() const {
  std::string line;
  if (!file.empty()) line += file + ": ";
  if (!place.empty()) line += place + ": ";
  line += problem;
  if (!remedy.empty()) line += "; " + remedy;
  return line;
}

void name_file(Warnings& warnings, const std::string& file) {
  for (Fault& warning : warnings) {
    if (warning.file.empty()) warning.file = file;
  }
}

void require_within(const std::string& place, double value, const Range& allowed) {
  if (allowed.contains(value)) return;
  throw Error(place, fmt::format("{} is out of range", value),
              fmt::format("use a number from {} to {}", allowed.low, allowed.high));
}

void require_within(const std::string& place, const Range& range, const Range& allowed) {
  require_within(place, range.low, allowed);
  require_within(place, range.high, allowed);
  if (range.low > range.high) {
    throw Error(place, "the range is reversed", fmt::format("write [{}, {}]", range.high, range.low));
  }
}

void require_in_world(const std::string& place, const Vec2& point) {
  require_within(place, point.x, {-world_limit_m, world_limit_m});
  require_within(place, point.y, {-world_limit_m, world_limit_m});
}

void require_at_most(const std::string& place, double count, double limit, std::string_view things,
                     std::string remedy) {
  if (count <= limit) return;
  throw Error(place, fmt::format("{:.0f} {} is past the limit of {:.0f}", std::ceil(count), things, limit),
              std::move(remedy));
}

std::string indexed(const std::string& place, std::size_t index) { return fmt::format("{}[{}]", place, index); }

}  // namespace underfoot
