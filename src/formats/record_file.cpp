#include "formats/record_file.hpp"

#include <fmt/format.h>
#include <mbedtls/md.h>

#include <array>

#include "formats/json_write.hpp"
#include "formats/schemas.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

std::vector<std::string> kind_names() { return {"work", "check", "own"}; }
std::vector<std::string> outcome_names() { return {"passed", "warned", "failed"}; }

Step read_step(const JsonValue& value) {
  JsonObject object(value);
  Step step{.kind = Step::Kind::own};
  object.require("name", "The step's name.").read(step.name);
  step.outcome = static_cast<Step::Outcome>(object.require("outcome", "How it went.").word("outcome", outcome_names()));
  if (const auto kind = object.find(
          "kind",
          "`work` made the piece, `check` is one of Underfoot's checks, and `own` is your tool's. Default: own."))
    step.kind = static_cast<Step::Kind>(kind->word("kind", kind_names()));
  object.read("result", step.result, "What it found, in words.");
  object.refuse_unknown_keys();
  return step;
}

Json steps_json(std::span<const Step> steps) {
  Json json = Json::array();
  for (const Step& step : steps) {
    json.push_back({{"name", step.name},
                    {"kind", kind_names()[static_cast<int>(step.kind)]},
                    {"outcome", outcome_names()[static_cast<int>(step.outcome)]},
                    {"result", step.result}});
  }
  return json;
}

/// Records that users have stored depend on every byte of this.
void append_canonical(const Json& value, std::string& text) {
  if (value.is_object()) {
    std::map<std::pair<std::string, std::string>, const Json*> members;
    for (const auto& [key, member] : value.get_ref<const Json::object_t&>()) members[{lower_case(key), key}] = &member;
    text += '{';
    for (const auto& [key, member] : members) {
      (text += compact_json(key.first)) += ':';
      append_canonical(*member, text);
    }
    text += '}';
  } else if (value.is_array()) {
    text += '[';
    for (const Json& item : value) append_canonical(item, text);
    text += ']';
  } else {
    text += value.is_number_float() ? fmt::format("{:.17g}", value.get<double>() + 0.0) : compact_json(value);
  }
  text += ',';
}

Record record_in(const JsonValue& file) {
  JsonObject object(file);
  require_format_1(object);
  Record record;
  object.require("id", "The piece's id.").read(record.id);
  object.require("sha256", "A hash for each of the piece's files, by name.").read(record.files);
  for (auto& [name, digest] : record.files) digest = lower_case(digest);
  for (const JsonValue& step : object.require("steps", "What made and checked the piece.").items())
    record.steps.push_back(read_step(step));
  object.read("generated", record.generated,
              "A short hash of each file and manifest key as Underfoot made it. Making the piece again uses these to "
              "keep your edits.");
  object.refuse_unknown_keys();
  return record;
}

KitRules kit_rules_in(const JsonValue& file) {
  JsonObject object(file);
  require_format_1(object);
  KitRules rules;
  object.read("steps", rules.steps,
              "The steps that every record must have, in place of the eleven checks. A failed check refuses a piece "
              "whether or not it is listed.");
  if (const auto triangles = object.find(
          "triangles", "By class, the most triangles in each LOD. The last number holds for any further LODs.")) {
    for (const auto& [name, counts] : triangles->members()) {
      rules.triangles[name] = read_counts(counts);
      if (rules.triangles[name].empty())
        throw Error(counts.place(), "no budget is given", "give one, or remove the key");
    }
  }
  object.refuse_unknown_keys();
  return rules;
}

}  // namespace

Record read_record(std::string_view text) { return record_in(JsonValue(*parse_json(text))); }

std::string write_record(const Record& record) {
  Json json{{"format", 1}, {"id", record.id}, {"sha256", record.files}, {"steps", steps_json(record.steps)}};
  if (!record.generated.empty()) json["generated"] = record.generated;
  return pretty_json(json);
}

KitRules read_kit_rules(std::string_view text) { return kit_rules_in(JsonValue(*parse_json(text))); }

std::string write_reviews(std::span<const Review> reviews) {
  Json json{{"ok", std::ranges::all_of(reviews, &Review::is_good)}, {"pieces", Json::array()}};
  for (const Review& review : reviews) {
    Json piece{
        {"id", review.id}, {"ok", review.is_good()}, {"faults", Json::array()}, {"warnings", json_of(review.warnings)}};
    for (const Fault& fault : review.faults) piece["faults"].push_back(json_of(fault));
    piece["steps"] = steps_json(review.steps);
    json["pieces"].push_back(std::move(piece));
  }
  return pretty_json(json);
}

std::string sha256_of(std::string_view bytes) {
  std::array<unsigned char, 32> digest{};
  mbedtls_md(mbedtls_md_info_from_type(MBEDTLS_MD_SHA256), reinterpret_cast<const unsigned char*>(bytes.data()),
             bytes.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string sha256_of_values(std::string_view json) {
  std::string text;
  append_canonical(*parse_json(json), text);
  return sha256_of(text);
}

std::string record_schema() { return schema_of("Piece record", record_in); }

std::string kit_rules_schema() { return schema_of("Kit rules", kit_rules_in); }

}  // namespace underfoot
