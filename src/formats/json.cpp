#include "formats/json.hpp"

#include <charconv>
#include <nlohmann/json.hpp>

#include "formats/schema_slot.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

std::string joined(const std::string& place, const std::string& key) { return place.empty() ? key : place + "." + key; }

bool is_slip_for(const std::string& typed, const std::string& key) {
  const std::string lowered = lower_case(typed);
  // What other tools, or other parts of Underfoot, call the same things.
  static const std::map<std::string, std::string> synonyms{
      {"position", "at"},         {"center", "at"},
      {"centre", "at"},           {"offset", "at"},
      {"rotation", "rotate_deg"}, {"rotation_degrees", "rotate_deg"},
      {"collider", "collision"},  {"colliders", "collision"},
      {"radius", "footprint_m"},  {"radius_m", "footprint_m"},
      {"levels", "lods"},         {"type", "shape"}};
  if (const auto synonym = synonyms.find(lowered); synonym != synonyms.end() && synonym->second == key) return true;
  return key == lowered + "_m" || key == lowered + "_deg" || (key.size() > 3 && edit_distance(typed, key) <= 1);
}

/// Returns false, and reads nothing, unless the value is a probe.
bool read_sample(SchemaSlot* slot, JsonType type, auto& into) {
  if (slot != nullptr) JsonValue(slot->sample(type)).read(into);
  return slot != nullptr;
}

}  // namespace

void JsonValue::expected(std::string_view what) const {
  std::string found = value_->dump(-1, ' ', true);
  if (found.size() > 40) found = found.substr(0, 37) + "...";
  throw Error(place_, found + " does not fit here", "write " + std::string(what));
}

bool JsonValue::is_number() const {
  return slot_ != nullptr ? slot_->is(SchemaSlot::Guise::number) : value_->is_number();
}
bool JsonValue::is_null() const { return slot_ == nullptr && value_->is_null(); }
bool JsonValue::is_text() const { return slot_ != nullptr ? slot_->is(SchemaSlot::Guise::text) : value_->is_string(); }
bool JsonValue::is_object() const {
  return slot_ != nullptr ? slot_->is(SchemaSlot::Guise::object) : value_->is_object();
}

void JsonValue::read(bool& into) const {
  if (read_sample(slot_, JsonType::boolean, into)) return;
  if (!value_->is_boolean()) expected("true or false, without quotes");
  into = value_->get<bool>();
}

void JsonValue::read(double& into) const {
  if (read_sample(slot_, JsonType::number, into)) return;
  if (!is_number()) expected(is_text() ? "a number, not text" : "a number");
  into = value_->get<double>();
}

void JsonValue::read(int& into) const {
  if (read_sample(slot_, JsonType::integer, into)) return;
  const auto number = as<double>();
  if (number != std::floor(number)) expected("a whole number");
  require_within(place_, number, {-2e9, 2e9});
  into = static_cast<int>(number);
}

void JsonValue::read(std::uint64_t& into) const {
  if (read_sample(slot_, JsonType::integer, into)) return;
  if (value_->is_number_integer()) {
    into = value_->get<std::uint64_t>();
    return;
  }
  const auto number = as<double>();
  if (number != std::floor(number) || std::abs(number) > 0x1p53) expected("a whole number of at most 64 bits");
  into = static_cast<std::int64_t>(number);
}

void JsonValue::read(std::string& into) const {
  if (read_sample(slot_, JsonType::text, into)) return;
  if (!is_text()) expected("text in double quotes");
  into = value_->get<std::string>();
}

void JsonValue::read(Vec2& into) const {
  if (read_sample(slot_, JsonType::vec2, into)) return;
  if (!value_->is_array() || value_->size() != 2) expected("two numbers, [x, z]");
  for (int axis = 0; axis < 2; ++axis) JsonValue((*value_)[axis], place_).read(into[axis]);
}

void JsonValue::read(Vec3& into) const {
  if (read_sample(slot_, JsonType::vec3, into)) return;
  if (!value_->is_array() || value_->size() != 3) expected("three numbers, [x, y, z]");
  for (int axis = 0; axis < 3; ++axis) JsonValue((*value_)[axis], place_).read(into[axis]);
}

void JsonValue::read(Range& into) const {
  if (read_sample(slot_, JsonType::range, into)) return;
  if (!value_->is_array() || value_->size() != 2) expected("two numbers, [low, high]");
  if (!value_->front().is_null()) JsonValue(value_->front(), place_).read(into.low);
  if (!value_->back().is_null()) JsonValue(value_->back(), place_).read(into.high);
}

void JsonValue::read(Color& into) const {
  if (read_sample(slot_, JsonType::color, into)) return;
  std::string digits = is_text() ? as<std::string>() : "";
  if (digits.starts_with('#')) digits.erase(0, 1);
  std::uint32_t rgb = 0;
  const char* end = digits.data() + digits.size();
  if (digits.size() != 6 || std::from_chars(digits.data(), end, rgb, 16).ptr != end) {
    expected(R"(a colour such as "#6b8e4e")");
  }
  into = {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U), static_cast<std::uint8_t>(rgb)};
}

std::size_t JsonValue::word(const std::string& kind, std::vector<std::string> words) const {
  if (slot_ != nullptr) return slot_->word(std::move(words));
  return Names(kind, std::move(words)).index_of(as<std::string>(), place_);
}

std::vector<double> JsonValue::numbers(const Range& count, const std::string& what, const std::string& form) const {
  if (slot_ != nullptr) {
    slot_->types.insert(JsonType::numbers);
    slot_->count = count;
    std::vector<double> samples(static_cast<std::size_t>(count.high), 2);
    return samples;
  }
  if (!value_->is_array() || !count.contains(static_cast<double>(value_->size())))
    throw Error(place_, "this is not " + what, "write " + form);
  return as<std::vector<double>>();
}

std::vector<JsonValue> JsonValue::items() const {
  if (slot_ != nullptr) {
    SchemaSlot* item = slot_->probe_item();
    return item != nullptr ? std::vector{JsonValue(item)} : std::vector<JsonValue>();
  }
  if (is_text() || value_->is_object()) return {*this};
  if (!value_->is_array()) expected("a list in square brackets");
  std::vector<JsonValue> items;
  for (const Json& item : *value_) items.emplace_back(item, indexed(place_, items.size()));
  return items;
}

std::vector<std::pair<std::string, JsonValue>> JsonValue::members() const {
  std::vector<std::pair<std::string, JsonValue>> members;
  if (slot_ != nullptr) {
    if (SchemaSlot* member = slot_->probe_member()) members.emplace_back("a", JsonValue(member));
    return members;
  }
  if (!value_->is_object()) expected("an object in curly brackets");
  for (const auto& [key, member] : value_->get_ref<const Json::object_t&>()) {
    if (!member.is_null()) members.emplace_back(key, JsonValue(member, joined(place_, key)));
  }
  return members;
}

std::vector<std::pair<std::string, JsonValue>> JsonValue::members(std::span<const KeyHelp> keys) const {
  if (slot_ == nullptr) return members();
  JsonObject object(*this);
  for (const auto& [key, help] : keys) object.find(key, help);
  object.refuse_unknown_keys();
  return {};
}

Names names_of(std::string kind, std::span<const KeyHelp> keys) {
  std::vector<std::string> names;
  names.reserve(keys.size());
  for (const KeyHelp& one : keys) names.emplace_back(one.key);
  return {std::move(kind), std::move(names)};
}

JsonObject::JsonObject(const JsonValue& value) : slot_(value.slot_), place_(value.place()) {
  if (slot_ != nullptr) slot_->types.insert(JsonType::object);
  if (slot_ == nullptr) unread_ = value.members();
}

void JsonObject::note_default(const JsonDefault& value) { slot_->note_default(value); }

std::optional<JsonValue> JsonObject::find(const std::string& key, std::string_view help) {
  if (slot_ != nullptr && !help.empty()) {
    if (SchemaSlot* slot = slot_->probe_key(key, help, false)) return JsonValue(slot);
  }
  asked_.push_back(key);
  auto found = std::ranges::find(unread_, key, &std::pair<std::string, JsonValue>::first);
  if (found == unread_.end()) {
    found = std::ranges::find_if(unread_, [&](const auto& member) { return lower_case(member.first) == key; });
  }
  if (found == unread_.end()) {
    missed_.push_back(key);
    return std::nullopt;
  }
  JsonValue value = std::move(found->second);
  unread_.erase(found);
  return value;
}

JsonValue JsonObject::require(const std::string& key, std::string_view help) {
  if (slot_ != nullptr && !help.empty()) return JsonValue(slot_->probe_key(key, help, true));
  if (std::optional<JsonValue> value = find(key)) return *value;
  for (const auto& [typed, value] : unread_) {
    if (is_slip_for(typed, key)) throw Error(value.place(), "unknown key", "did you mean \"" + key + "\"?");
  }
  throw Error(joined(place_, key), "the key is missing", "add it");
}

void JsonObject::refuse_unknown_keys() const {
  if (slot_ != nullptr) slot_->end_reading(true);
  for (const auto& [key, value] : unread_) {
    if (key.find_first_of("_$/") == 0) continue;
    const Names known("key", asked_);
    if (known.find(key)) throw Error(value.place(), "the key is given twice, in different letter cases", "keep one");
    throw Error(value.place(), "unknown key", known.suggest(key));
  }
}

void JsonObject::warn_of_slips(Warnings& warnings) const {
  if (slot_ != nullptr) slot_->end_reading(false);
  for (const auto& [typed, value] : unread_) {
    for (const std::string& key : missed_) {
      if (is_slip_for(typed, key))
        warnings.push_back({"", value.place(), "this key is not read", "did you mean \"" + key + "\"?"});
    }
  }
}

std::vector<std::size_t> read_counts(const JsonValue& value) {
  std::vector<std::size_t> counts;
  for (const JsonValue& item : value.is_number() ? std::vector{value} : value.items()) {
    require_within(item.place(), item.as<int>(), {0, 2e9});
    counts.push_back(item.as<int>());
  }
  return counts;
}

void require_format_1(JsonObject& file) {
  const std::optional<JsonValue> format =
      file.find("format", "The version of the format. Default: 1, which is the only one.");
  if (!format || format->as<int>() == 1) return;
  throw Error(format->place(), "this version of Underfoot has no format " + std::to_string(format->as<int>()),
              "write 1, or use a newer version");
}

}  // namespace underfoot
