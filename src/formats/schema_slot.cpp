#include "formats/schema_slot.hpp"

#include <nlohmann/json.hpp>
#include <utility>

namespace underfoot {

void SchemaSlot::explore(const std::function<void(const JsonValue&)>& read) {
  runs_.emplace_back();
  for (probe("", true); !runs_.empty(); runs_.pop_front()) {
    try {
      read(JsonValue(this));
      end_run(true);
    } catch (const Error&) {
      end_run(false);
    }
  }
}

const Json& SchemaSlot::sample(JsonType type) {
  static const Json samples = Json::parse(R"([true, 1, 1, "a", "#808080", [1, 1], [1, 1, 1], [0, 1], [], [], {}])");
  types.insert(type);
  return samples[static_cast<std::size_t>(type)];
}

std::size_t SchemaSlot::word(std::vector<std::string> choices) {
  for (std::size_t index = 1; words.empty() && index < choices.size(); ++index) plan({choice().guise, index});
  words = std::move(choices);
  if (parent->chooser == this) parent->reading_.variant = words[choice().word];
  return choice().word;
}

SchemaSlot* SchemaSlot::probe_item() {
  types.insert(JsonType::list);
  if (item == nullptr) item = &add_child("", "");
  return item->probe("", false);
}

SchemaSlot* SchemaSlot::probe_member() {
  types.insert(JsonType::object);
  if (member == nullptr) member = &add_child("", "");
  return member->probe("", false);
}

SchemaSlot* SchemaSlot::probe_key(const std::string& key, std::string_view meaning, bool is_required) {
  const auto known = std::ranges::find_if(
      children, [&](const SchemaSlot& child) { return child.name == key && child.help == meaning; });
  SchemaSlot& slot = known != children.end() ? *known : add_child(key, meaning);
  if (chooser == nullptr && (key == "kind" || key == "shape" || key == "form")) chooser = &slot;
  reading_.keys.push_back(&slot);
  if (is_required) reading_.required.insert(&slot);
  for (const SchemaSlot* outer = this; outer != nullptr; outer = outer->parent) {
    if (outer->help == meaning && !is_required) slot.repeats = outer;
  }
  return slot.repeats != nullptr ? nullptr : slot.probe(reading_.variant, is_required);
}

void SchemaSlot::note_default(const JsonDefault& value) {
  reading_.keys.back()->defaults.emplace(reading_.variant, value);
}

void SchemaSlot::end_reading(bool refuses_others) {
  reading_.is_whole = true;
  is_closed = refuses_others;
}

SchemaSlot::Choice SchemaSlot::choice() const {
  const auto found = runs().front().find(this);
  return found != runs().front().end() ? found->second : Choice{};
}

void SchemaSlot::plan(const Choice& other) {
  Run run = runs().front();
  run[this] = other;
  runs().push_back(std::move(run));
}

SchemaSlot& SchemaSlot::add_child(std::string key, std::string_view meaning) {
  SchemaSlot& child = children.emplace_back();
  child.name = std::move(key);
  child.help = meaning;
  child.parent = this;
  return child;
}

SchemaSlot* SchemaSlot::probe(const std::string& variant, bool is_required) {
  if (planned_.insert(variant).second) {
    for (const Guise guise : {Guise::other, Guise::number, Guise::text, Guise::object}) plan({guise});
  }
  return is_required || runs().front().contains(this) ? this : nullptr;
}

void SchemaSlot::end_run(bool has_passed) {
  for (SchemaSlot& child : children) child.end_run(has_passed);
  const Reading reading = std::exchange(reading_, {});
  if (reading.keys.empty()) return;
  Variant& variant = variants[reading.variant];
  for (const SchemaSlot* key : reading.keys) {
    if (std::ranges::count(variant.keys, key) == 0) variant.keys.push_back(key);
  }
  const bool is_whole = has_passed || reading.is_whole;
  if (!variant.was_read_whole) variant.required.insert(reading.required.begin(), reading.required.end());
  if (is_whole) std::erase_if(variant.required, [&](const SchemaSlot* key) { return !reading.required.contains(key); });
  variant.was_read_whole = variant.was_read_whole || is_whole;
}

}  // namespace underfoot
