#pragma once

#include <array>
#include <concepts>
#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float3.hpp>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine.hpp"
#include "underfoot/base/math.hpp"

namespace underfoot::godot {

/// A Variant of a single-precision Godot. Reading it as a type that it does not convert to throws an Error.
class Value {
 public:
  Value() = default;
  Value(const Value& other) { engine().variant_new_copy(get(), other.get()); }
  Value(Value&& other) noexcept { data_.swap(other.data_); }
  Value& operator=(Value other) noexcept {
    data_.swap(other.data_);
    return *this;
  }
  ~Value() { engine().variant_destroy(get()); }

  // NOLINTBEGIN(google-explicit-constructor): values convert by themselves, as Variants do.
  Value(bool value);
  template <std::integral Whole>
  Value(Whole value) : Value(of_type(GDEXTENSION_VARIANT_TYPE_INT, static_cast<std::int64_t>(value))) {}
  Value(double value);
  Value(const char* text) : Value(std::string(text)) {}
  Value(const std::string& text);
  Value(const Vec2& point);
  Value(const Vec3& point);
  Value(const Rect& rect);
  Value(const Box& box);
  Value(const Transform& transform);
  Value(std::span<const float> numbers);
  Value(std::span<const glm::vec2> points);
  Value(std::span<const glm::vec3> points);
  // NOLINTEND(google-explicit-constructor)

  static Value copy_of(GDExtensionConstVariantPtr variant);
  /// From a pointer to a value of that type, as a typed call gives it.
  static Value from_pointer(GDExtensionVariantType type, const void* pointer);
  static Value singleton(const char* name);
  static Value bytes(std::string_view bytes);
  static Value dictionary(std::initializer_list<std::pair<const char*, Value>> entries = {});
  /// An Array of `convert(item)` for each item.
  template <typename Items, typename Convert>
  static Value array(const Items& items, const Convert& convert) {
    Value list = empty(GDEXTENSION_VARIANT_TYPE_ARRAY);
    for (const auto& item : items) list.call("append", {convert(item)});
    return list;
  }

  [[nodiscard]] bool is_null() const { return type() == GDEXTENSION_VARIANT_TYPE_NIL; }
  [[nodiscard]] bool as_bool() const;
  [[nodiscard]] std::int64_t as_int() const;
  [[nodiscard]] double as_number() const;
  [[nodiscard]] std::string as_text() const;
  [[nodiscard]] Vec2 as_vec2() const;
  [[nodiscard]] Vec3 as_vec3() const;
  [[nodiscard]] Rect as_rect() const;
  [[nodiscard]] Transform as_transform() const;
  /// Null for null.
  [[nodiscard]] GDExtensionObjectPtr as_object() const;
  /// As Godot would convert an argument. Nothing if it would not.
  [[nodiscard]] std::optional<Value> converted(GDExtensionVariantType wanted) const;
  // These point into the value.
  [[nodiscard]] std::string_view as_bytes() const;
  [[nodiscard]] std::span<const float> as_floats() const;
  [[nodiscard]] std::span<const glm::vec3> as_points() const;
  /// Of an Array or any packed array.
  [[nodiscard]] std::vector<Value> items() const;

  /// Arrays, dictionaries and objects are shared, so even a constant Value can change one.
  Value call(const char* method, std::initializer_list<Value> arguments = {}) const;  // NOLINT(modernize-use-nodiscard)
  /// Of a Dictionary. Null if it has no such key.
  Value operator[](const char* key) const { return call("get", {key}); }
  void set(const Value& key, const Value& value) const;
  [[nodiscard]] void* get() const { return data_.data(); }

 private:
  template <typename Plain>
  static Value of_type(GDExtensionVariantType type, Plain plain) {
    Value value;
    engine().get_variant_from_type_constructor(type)(value.get(), static_cast<void*>(&plain));
    return value;
  }
  static Value empty(GDExtensionVariantType type);
  template <typename Element, typename Index>
  static Value packed(GDExtensionVariantType type, std::span<const Element> elements, Index index);
  template <typename Element, typename Index>
  std::span<const Element> unpacked(GDExtensionVariantType type, Index index) const;
  template <typename Plain>
  Plain plain(GDExtensionVariantType wanted) const;

  [[nodiscard]] GDExtensionVariantType type() const { return engine().variant_get_type(get()); }
  /// The value inside, which must be of the `wanted` type.
  [[nodiscard]] void* inner(GDExtensionVariantType wanted) const;

  /// All zeros is null.
  mutable std::array<std::uint64_t, 3> data_{};
};

}  // namespace underfoot::godot
