#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "underfoot/base/color.hpp"
#include "underfoot/base/error.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {

/// Keeps the order of keys.
using Json = nlohmann::ordered_json;

/// Allows a byte-order mark and comments. Throws an Error for bad syntax, a repeated key or nesting past the limit.
std::shared_ptr<const Json> parse_json(std::string_view text);
/// The same, but the last of a repeated key counts, as glTF asks.
Json parse_gltf_json(std::string_view text);

/// With U+FFFD for each byte that is not UTF-8.
std::string as_utf8(std::string text);

class SchemaSlot;
using JsonDefault = std::variant<bool, int, std::uint64_t, double, std::string, Vec2, Vec3, Range, Color>;

struct KeyHelp {
  const char* key;
  const char* help;
};

/// `kind` is the word for one of the keys in messages.
Names names_of(std::string kind, std::span<const KeyHelp> keys);

/// A value in a user's file. It knows its place, and throws an Error there if it is not of the type asked for.
class JsonValue {
 public:
  explicit JsonValue(const Json& value, std::string place = "") : value_(&value), place_(std::move(place)) {}
  /// A probe, which finds the format's schema.
  explicit JsonValue(SchemaSlot* slot) : slot_(slot) {}

  void read(bool& into) const;
  void read(double& into) const;
  void read(int& into) const;
  void read(std::uint64_t& into) const;
  void read(std::string& into) const;
  void read(Vec2& into) const;
  void read(Vec3& into) const;
  /// `[low, high]`, where null leaves that end as it was.
  void read(Range& into) const;
  /// `"#rrggbb"`
  void read(Color& into) const;

  template <typename Value>
  void read(std::optional<Value>& into) const {
    into = as<Value>();
  }
  template <typename Value>
  void read(std::vector<Value>& into) const {
    into.clear();
    for (const JsonValue& item : items()) into.push_back(item.as<Value>());
  }
  template <typename Value>
  void read(std::map<std::string, Value>& into) const {
    for (const auto& [key, member] : members()) member.read(into[key]);
  }
  template <typename Value>
  [[nodiscard]] Value as() const {
    Value value{};
    read(value);
    return value;
  }

  /// Which of `words` it is, in any letter case.
  [[nodiscard]] std::size_t word(const std::string& kind, std::vector<std::string> words) const;
  /// A list whose length is within `count`. If it is not, the Error says that it is not `what`, and to write `form`.
  [[nodiscard]] std::vector<double> numbers(const Range& count, const std::string& what, const std::string& form) const;
  /// A lone text or object counts as a list of one.
  [[nodiscard]] std::vector<JsonValue> items() const;
  /// In the file's order, without those that are null.
  [[nodiscard]] std::vector<std::pair<std::string, JsonValue>> members() const;
  /// The same, for a reader that checks the keys itself. The schema lists `keys`, with values of any type.
  [[nodiscard]] std::vector<std::pair<std::string, JsonValue>> members(std::span<const KeyHelp> keys) const;
  [[nodiscard]] bool is_number() const;
  [[nodiscard]] bool is_null() const;
  [[nodiscard]] bool is_text() const;
  [[nodiscard]] bool is_object() const;
  [[nodiscard]] const std::string& place() const { return place_; }

 private:
  friend class JsonObject;

  [[noreturn]] void expected(std::string_view what) const;

  const Json* value_ = nullptr;
  SchemaSlot* slot_ = nullptr;
  std::string place_;
};

/// An object with a fixed set of keys, which match in any letter case. It notes the keys that it is asked for.
/// A key's `help` goes into the schema and the manual. A key that has none is left out of both.
class JsonObject {
 public:
  explicit JsonObject(const JsonValue& value);

  std::optional<JsonValue> find(const std::string& key, std::string_view help = {});
  JsonValue require(const std::string& key, std::string_view help = {});
  /// Leaves `into` as it is if the key is absent. The schema gives that as the default, unless `help` has "Default".
  template <typename Value>
  void read(const std::string& key, Value& into, std::string_view help = {}) {
    const std::optional<JsonValue> value = find(key, help);
    if constexpr (std::is_constructible_v<JsonDefault, std::in_place_type_t<Value>, Value>) {
      if (slot_ != nullptr && !help.empty()) note_default(JsonDefault(std::in_place_type<Value>, into));
    }
    if (value) value->read(into);
  }

  /// Throws for a key that was never asked for, unless it begins with `_`, `$` or `/`, as notes do.
  void refuse_unknown_keys() const;
  /// Warns of each key that was never asked for and looks like a slip for one that was missed.
  void warn_of_slips(Warnings& warnings) const;

 private:
  void note_default(const JsonDefault& value);

  SchemaSlot* slot_;
  std::string place_;
  std::vector<std::pair<std::string, JsonValue>> unread_;
  std::vector<std::string> asked_;
  std::vector<std::string> missed_;
};

/// One whole number, or a list of them. None is negative.
std::vector<std::size_t> read_counts(const JsonValue& value);

/// Throws an Error if the file's `format` is there and is not 1.
void require_format_1(JsonObject& file);

}  // namespace underfoot
