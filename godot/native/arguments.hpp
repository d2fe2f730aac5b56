#pragma once

#include <concepts>
#include <string>
#include <string_view>

#include "underfoot/base/error.hpp"
#include "value.hpp"

// The C++ types that a native method may take and return, and the Godot type of each.

namespace underfoot::godot {

/// What every native class derives from.
class NativeObject {
 public:
  virtual ~NativeObject() = default;
};

/// The native object of that class behind a Variant. Throws an Error if it holds anything else.
template <std::derived_from<NativeObject> Class>
Class& native_of(const Value& value) {
  GDExtensionObjectPtr object = value.as_object();
  void* bound = object != nullptr ? engine().object_get_instance_binding(object, engine().library, nullptr) : nullptr;
  auto* native = dynamic_cast<Class*>(static_cast<NativeObject*>(bound));
  if (native == nullptr) throw Error("", std::string("a value is no ") + Class::class_name, "");
  return *native;
}

/// A Value that is known to be of one type.
template <GDExtensionVariantType Type>
class Typed : public Value {
 public:
  static constexpr GDExtensionVariantType variant_type = Type;
  Typed(Value value) : Value(std::move(value)) {}  // NOLINT(google-explicit-constructor): it is only a label.
};

using Array = Typed<GDEXTENSION_VARIANT_TYPE_ARRAY>;
using Callable = Typed<GDEXTENSION_VARIANT_TYPE_CALLABLE>;
using Dictionary = Typed<GDEXTENSION_VARIANT_TYPE_DICTIONARY>;
using Strings = Typed<GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY>;
/// One of the addon's scripts.
using ScriptObject = Typed<GDEXTENSION_VARIANT_TYPE_OBJECT>;

// These point into the argument, and last as long as the call.
using Bytes = std::string_view;
using Floats = std::span<const float>;
using Points = std::span<const glm::vec3>;

/// Says which Godot type stands for `Type`, and reads it from a Value.
template <typename Type>
struct Argument {
  static constexpr GDExtensionVariantType variant_type = Type::variant_type;
  static constexpr const char* class_name = variant_type == GDEXTENSION_VARIANT_TYPE_OBJECT ? "RefCounted" : "";
  static Type read(const Value& value) { return Type(value); }
};

template <std::derived_from<NativeObject> Class>
struct Argument<Class> {
  static constexpr GDExtensionVariantType variant_type = GDEXTENSION_VARIANT_TYPE_OBJECT;
  static constexpr const char* class_name = Class::class_name;
  static Class& read(const Value& value) { return native_of<Class>(value); }
};

template <GDExtensionVariantType Type, auto Read>
struct PlainArgument {
  static constexpr GDExtensionVariantType variant_type = Type;
  static constexpr const char* class_name = "";
  static auto read(const Value& value) { return (value.*Read)(); }
};

// clang-format off
template <> struct Argument<void> : PlainArgument<GDEXTENSION_VARIANT_TYPE_NIL, &Value::is_null> {};
template <> struct Argument<bool> : PlainArgument<GDEXTENSION_VARIANT_TYPE_BOOL, &Value::as_bool> {};
template <> struct Argument<std::int64_t> : PlainArgument<GDEXTENSION_VARIANT_TYPE_INT, &Value::as_int> {};
template <> struct Argument<double> : PlainArgument<GDEXTENSION_VARIANT_TYPE_FLOAT, &Value::as_number> {};
template <> struct Argument<std::string> : PlainArgument<GDEXTENSION_VARIANT_TYPE_STRING, &Value::as_text> {};
template <> struct Argument<Vec2> : PlainArgument<GDEXTENSION_VARIANT_TYPE_VECTOR2, &Value::as_vec2> {};
template <> struct Argument<Vec3> : PlainArgument<GDEXTENSION_VARIANT_TYPE_VECTOR3, &Value::as_vec3> {};
template <> struct Argument<Rect> : PlainArgument<GDEXTENSION_VARIANT_TYPE_RECT2, &Value::as_rect> {};
template <> struct Argument<Transform> : PlainArgument<GDEXTENSION_VARIANT_TYPE_TRANSFORM3D, &Value::as_transform> {};
template <> struct Argument<Bytes> : PlainArgument<GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, &Value::as_bytes> {};
template <> struct Argument<Floats> : PlainArgument<GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY, &Value::as_floats> {};
template <> struct Argument<Points> : PlainArgument<GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY, &Value::as_points> {};
// clang-format on

}  // namespace underfoot::godot
