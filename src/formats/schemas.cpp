#include "formats/schemas.hpp"

#include <fmt/format.h>

#include "formats/json_write.hpp"
#include "formats/schema_slot.hpp"

namespace underfoot {
namespace {

using Variant = SchemaSlot::Variant;

constexpr const char* note_pattern = "^[_$/]";

Json tidy(double number) {
  return number == std::floor(number) ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

/// Null if it stands for "none".
struct DefaultWriter {
  Json operator()(const auto& value) const { return value; }
  Json operator()(double value) const { return std::abs(value) < 1e9 ? tidy(value) : Json(); }
  Json operator()(const std::string& value) const { return value.empty() ? Json() : Json(value); }
  Json operator()(const Vec2& value) const { return Json::array({tidy(value.x), tidy(value.y)}); }
  Json operator()(const Vec3& value) const { return Json::array({tidy(value.x), tidy(value.y), tidy(value.z)}); }
  Json operator()(const Color& value) const {
    return fmt::format("#{:02x}{:02x}{:02x}", value.red, value.green, value.blue);
  }
  Json operator()(const Range& value) const {
    const Json ends = Json::array({(*this)(value.low), (*this)(value.high)});
    return ends[0].is_null() && ends[1].is_null() ? Json() : ends;
  }
};

/// Null unless it is the same in every variant, and the help has nothing else to say of it.
Json default_of(const SchemaSlot& key) {
  std::set<Json> values;
  for (const auto& [variant, value] : key.defaults) values.insert(std::visit(DefaultWriter(), value));
  return values.size() == 1 && key.help.find("Default") == std::string::npos ? *values.begin() : Json();
}

Json list_of(Json item, const Range& count) {
  return {{"type", "array"}, {"items", std::move(item)}, {"minItems", tidy(count.low)}, {"maxItems", tidy(count.high)}};
}

std::string path_of(const SchemaSlot& slot) {
  const std::string outer = slot.parent != nullptr ? path_of(*slot.parent) : "";
  return outer.empty() || slot.name.empty() ? outer + slot.name : outer + "." + slot.name;
}

class SchemaWriter {
 public:
  Json definitions = Json::object();

  Json value(const SchemaSlot& slot, bool may_be_null) {
    if (slot.repeats != nullptr) return value(*slot.repeats, may_be_null);
    Json forms = Json::array();
    if (!slot.words.empty()) forms.push_back({{"enum", slot.words}});
    for (const JsonType type : slot.types) {
      if (type != JsonType::text || slot.words.empty()) forms.push_back(form(slot, type));
    }
    // A lone text or object counts as a list of one.
    for (const JsonType type : {JsonType::text, JsonType::object}) {
      if (slot.item != nullptr && slot.item->types.contains(type) && !slot.types.contains(type))
        forms.push_back(form(*slot.item, type));
    }
    if (forms.empty()) return Json::object();
    if (forms.size() == 1 && !may_be_null) return forms[0];
    if (forms.size() == 1 && forms[0].contains("type")) {
      forms[0]["type"] = Json::array({forms[0]["type"], "null"});
      return forms[0];
    }
    if (may_be_null) forms.push_back({{"type", "null"}});
    return {{"anyOf", forms}};
  }

 private:
  Json form(const SchemaSlot& slot, JsonType type) {
    Json number{{"type", "number"}};
    switch (type) {
      case JsonType::boolean:
        return {{"type", "boolean"}};
      case JsonType::integer:
        return {{"type", "integer"}};
      case JsonType::number:
        return number;
      case JsonType::text:
        return {{"type", "string"}};
      case JsonType::color:
        return {{"type", "string"}, {"format", "color-hex"}, {"pattern", "^#?[0-9a-fA-F]{6}$"}};
      case JsonType::vec2:
        return list_of(number, {2, 2});
      case JsonType::vec3:
        return list_of(number, {3, 3});
      case JsonType::range:
        return list_of({{"type", Json::array({"number", "null"})}}, {2, 2});
      case JsonType::numbers:
        return list_of(number, slot.count);
      case JsonType::list:
        return {{"type", "array"}, {"items", value(*slot.item, false)}};
      case JsonType::object:
        break;
    }
    if (slot.member != nullptr) return {{"type", "object"}, {"additionalProperties", value(*slot.member, true)}};
    if (slot.parent == nullptr) return object(slot);
    const std::string path = path_of(slot).empty() ? "item" : path_of(slot);
    if (!definitions.contains(path)) {
      // The place is taken first, since the object may hold itself.
      definitions[path] = nullptr;
      Json made = object(slot);
      definitions[path] = std::move(made);
    }
    return {{"$ref", "#/definitions/" + path}};
  }

  void add_key(Json& schema, const SchemaSlot& key, bool is_needed) {
    Json property{{"description", key.help}};
    property.update(value(key, !is_needed));
    if (const Json usual = default_of(key); !usual.is_null()) property["default"] = usual;
    schema["properties"][key.name] = std::move(property);
    if (is_needed) schema["required"].push_back(key.name);
  }

  /// What `variant` has beside the keys that all have.
  Json own_keys(const SchemaSlot& slot, const Variant& variant, const Json& common) {
    Json schema = Json::object();
    Json names = Json::array();
    for (const SchemaSlot* key : variant.keys) {
      names.push_back(key->name);
      if (!common.contains(key->name)) add_key(schema, *key, variant.required.contains(key));
    }
    if (slot.is_closed)
      schema["propertyNames"]["anyOf"] = Json::array({{{"enum", names}}, {{"pattern", note_pattern}}});
    return schema;
  }

  Json object(const SchemaSlot& slot) {
    Json schema{{"type", "object"}, {"properties", Json::object()}};
    const Variant& first = slot.variants.begin()->second;
    for (const SchemaSlot& key : slot.children) {
      const auto agrees = [&](const auto& other) {
        return std::ranges::count(other.second.keys, &key) > 0 &&
               other.second.required.contains(&key) == first.required.contains(&key);
      };
      if (std::ranges::all_of(slot.variants, agrees)) add_key(schema, key, first.required.contains(&key));
    }
    const auto has_no_more = [&](const auto& one) { return one.second.keys.size() == schema["properties"].size(); };
    if (std::ranges::all_of(slot.variants, has_no_more)) {
      if (slot.is_closed)
        schema.update({{"patternProperties", {{note_pattern, Json::object()}}}, {"additionalProperties", false}});
      return schema;
    }
    Json cases = Json::array();
    const std::string& chooser = slot.chooser->name;
    const Json has_chooser{{"required", Json::array({chooser})}};
    if (slot.variants.contains(""))
      cases.push_back(
          {{"if", {{"not", has_chooser}}}, {"then", own_keys(slot, slot.variants.at(""), schema["properties"])}});
    const auto first_word = std::ssize(cases);
    for (const std::string& word : slot.chooser->words) {
      const Json keys = own_keys(slot, slot.variants.at(word), schema["properties"]);
      auto same =
          std::find_if(cases.begin() + first_word, cases.end(), [&](const Json& one) { return one["then"] == keys; });
      if (same == cases.end()) same = cases.insert(cases.end(), Json{{"if", has_chooser}, {"then", keys}});
      (*same)["if"]["properties"][chooser]["enum"].push_back(word);
    }
    schema["allOf"] = std::move(cases);
    return schema;
  }
};

}  // namespace

std::string schema_of(const std::string& title, const std::function<void(const JsonValue&)>& read) {
  SchemaSlot root;
  root.explore(read);
  SchemaWriter writer;
  Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", title}, {"allowComments", true}};
  schema.update(writer.value(root, false));
  if (!writer.definitions.empty()) schema["definitions"] = writer.definitions;
  return pretty_json(schema);
}

}  // namespace underfoot
