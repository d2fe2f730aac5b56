#include "formats/spawner_keys.hpp"

#include <array>
#include <utility>

#include <fmt/format.h>

#include <fast_float/fast_float.h>

#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

constexpr std::array<KeyHelp, 13> spawner_keys{
    {{"name",
      "Seeds its random numbers, so a named spawner grows the same plants when it moves in the list. Default: its "
      "number in the biome."},
     {"entityPattern",
      "A regular expression, in RE2's syntax, that is searched for in each piece's id. Letter case counts, unless it "
      "begins with `(?i)`."},
     {"entities", "Ids of pieces. This or `entityPattern` is required. With both, it places all that either names."},
     {"weights",
      "A weight for each piece by id, or one number for each of `entities`. Default: those of `scatter.pieces`."},
     {"density", "Tries in a square metre. Default: 0.02."},
     {"block",
      "1 keeps other spawns out of the square of 1 m under each piece, and each step more adds a ring of squares. "
      "Default: 0."},
     {"scale", "A range, or one number. Default: the class's."},
     {"height", "The range of heights, in metres. Either end may be left open."},
     {"steepness", "The range of slopes, in degrees. Either end may be left open."},
     {"clusterCount", "How many pieces one try places: a range, or one number. Default: 1."},
     {"clusterRadius",
      "A range or one number, in metres. Each cluster draws a radius, and its members stand anywhere in that disc. "
      "Default: 2 for a cluster."},
     {"clusterMinDistance", "The least distance between the members of a cluster. Default: 0."},
     {"waterDepth", "The range of water depths, in metres. Default: each piece's own."}}};

/// Stands for the id of the nth entity, until all the keys are read. No id has a slash.
std::string nth_entity(std::size_t index) { return "/" + std::to_string(index); }

/// Without the space and any quotes round it.
std::string_view bare(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\f\v"), text.size()));
  text = text.substr(0, text.find_last_not_of(" \t\f\v") + 1);
  const bool is_quoted = text.size() >= 2 && text.front() == text.back() && text.find_first_of("\"'") == 0;
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

/// The parts between any of `separators` that are outside quotes, less those that are empty.
std::vector<std::string> split(std::string_view text, std::string_view separators) {
  std::vector<std::string> parts;
  bool is_quoted = false;
  for (std::size_t first = 0, at = 0; at <= text.size(); ++at) {
    if (at < text.size() && text[at] == '"') is_quoted = !is_quoted;
    if (at < text.size() && (is_quoted || separators.find(text[at]) == std::string_view::npos)) continue;
    if (const std::string_view part = bare(text.substr(first, at - first)); !part.empty()) parts.emplace_back(part);
    first = at + 1;
  }
  return parts;
}

double number_of(std::string_view text, const std::string& place) {
  const std::string digits(text.substr(text.starts_with('+') ? 1 : 0));
  double number = not_a_number;
  const char* end = digits.data() + digits.size();
  if (fast_float::from_chars(digits.data(), end, number).ptr != end || std::isnan(number)) {
    const bool is_range = digits.find('-', 1) != std::string::npos || digits.find("..") != std::string::npos;
    throw Error(place, "\"" + digits.substr(0, 40) + "\" is not a number",
                is_range ? "write a range with a comma, as in 2,5" : "write a number, such as 1 or 0.5");
  }
  return number;
}

Range range_of(std::string_view text, const std::string& place) {
  const std::vector<std::string> ends = split(bare(text), ", \t");
  if (ends.empty() || ends.size() > 2) throw Error(place, "this is not a range", "write one number, or low,high");
  const Range range{number_of(ends.front(), place), number_of(ends.back(), place)};
  if (range.low > range.high) {
    throw Error(place, "the range is reversed", fmt::format("write {},{}", ends.back(), ends.front()));
  }
  return range;
}

/// For a limit, where one number alone could be meant as either end. An end left empty keeps its value in `widest`.
Range limits_of(std::string_view text, Range widest, const std::string& place) {
  const std::vector<std::string> ends = split(bare(text), ", \t");
  if (ends.empty() && bare(text) == ",") return widest;
  if (ends.size() != 1) return range_of(text, place);
  if (bare(text).starts_with(',') == bare(text).ends_with(',')) {
    throw Error(place, "one end of the range is missing", "write low,high, or leave one side of the comma empty");
  }
  (bare(text).starts_with(',') ? widest.high : widest.low) = number_of(ends.front(), place);
  return widest;
}

std::map<std::string, double> weights_of(std::string_view text, const std::string& place) {
  std::map<std::string, double> weights;
  for (const std::string& item : split(text, ",")) {
    const std::size_t colon = item.rfind(':');
    const std::string id =
        colon == std::string::npos ? nth_entity(weights.size()) : std::string(bare(item.substr(0, colon)));
    if (!weights.emplace(id, number_of(bare(std::string_view(item).substr(colon + 1)), place)).second) {
      throw Error(place, "\"" + id + "\" is given twice", "keep one");
    }
  }
  return weights;
}

std::string text_of(const JsonValue& value) {
  if (value.is_null()) return "";
  if (value.is_number()) return fmt::format("{}", value.as<double>());
  if (value.is_text()) return "\"" + value.as<std::string>() + "\"";
  std::vector<std::string> parts;
  if (value.is_object()) {
    for (const auto& [id, weight] : value.members())
      parts.push_back(fmt::format("\"{}\": {}", id, weight.as<double>()));
  } else {
    for (const JsonValue& item : value.items()) parts.push_back(text_of(item));
  }
  return fmt::format("{}", fmt::join(parts, ","));
}

}  // namespace

void set_spawner_key(Spawner& spawner, const std::string& key, std::string_view value, const std::string& place) {
  const std::string known = spawner_keys[names_of("key", spawner_keys).index_of(key, place + ": " + key)].key;
  const std::string at = place + ": " + known;
  if (!spawner.places.emplace(known, place).second) throw Error(at, "the key is given twice in this block", "keep one");
  if (bare(value).empty()) throw Error(at, "the value is missing", "write it after the \"=\", on the same line");
  if (known == "name") spawner.name = bare(value);
  if (known == "entityPattern") spawner.pattern = bare(value);
  if (known == "entities") spawner.entities = split(value, ",");
  if (known == "weights") spawner.weights = weights_of(value, at);
  if (known == "density") spawner.density = number_of(bare(value), at);
  if (known == "scale") spawner.scale = range_of(value, at);
  if (known == "height") spawner.height_m = limits_of(value, spawner.height_m, at);
  if (known == "steepness") spawner.steepness_deg = limits_of(value, spawner.steepness_deg, at);
  if (known == "waterDepth") spawner.water_depth_m = limits_of(value, {}, at);
  if (known == "clusterCount") spawner.cluster_count = range_of(value, at);
  if (known == "clusterRadius") spawner.cluster_radius_m = range_of(value, at);
  if (known == "clusterMinDistance") spawner.cluster_min_distance_m = number_of(bare(value), at);
  if (known != "block") return;
  const double block = number_of(bare(value), at);
  require_within(at, block, block_limits);
  if (block != std::floor(block)) throw Error(at, "this is not a whole number", "write 0, 1, 2 or more");
  spawner.block = static_cast<int>(block);
}

void finish_spawner(Spawner& spawner) {
  const auto bare_weights =
      std::ranges::count_if(spawner.weights, [](const auto& entry) { return entry.first.starts_with('/'); });
  if (bare_weights > 0 &&
      (bare_weights != std::ssize(spawner.entities) || bare_weights != std::ssize(spawner.weights))) {
    throw Error(spawner.place_of("weights"), "there is not one weight for each of the entities",
                std::string(spawner.entities.empty() ? "with entityPattern," : "write one for each, or") +
                    " name the pieces, as in fern_a: 3, fern_b: 1");
  }
  for (std::size_t index = 0; std::cmp_less(index, bare_weights); ++index) {
    spawner.weights[spawner.entities[index]] += spawner.weights[nth_entity(index)];
    spawner.weights.erase(nth_entity(index));
  }
  validate(spawner);
}

Spawner read_spawner(const JsonValue& value) {
  Spawner spawner{.places = {{"", value.place()}}};
  for (const auto& [key, member] : value.members(spawner_keys)) {
    if (key.find_first_of("_$/") == 0) continue;
    const bool is_one_text = lower_case(key) == "name" || lower_case(key) == "entitypattern";
    set_spawner_key(spawner, key, is_one_text ? "\"" + member.as<std::string>() + "\"" : text_of(member),
                    value.place());
  }
  finish_spawner(spawner);
  return spawner;
}

}  // namespace underfoot
