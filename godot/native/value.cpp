#include "value.hpp"

#include <cstring>

#include "underfoot/base/error.hpp"

namespace underfoot::godot {

Value::Value(bool value) : Value(of_type<GDExtensionBool>(GDEXTENSION_VARIANT_TYPE_BOOL, value ? 1 : 0)) {}
Value::Value(double value) : Value(of_type(GDEXTENSION_VARIANT_TYPE_FLOAT, value)) {}
Value::Value(const Vec2& point) : Value(of_type(GDEXTENSION_VARIANT_TYPE_VECTOR2, glm::vec2(point))) {}
Value::Value(const Vec3& point) : Value(of_type(GDEXTENSION_VARIANT_TYPE_VECTOR3, glm::vec3(point))) {}
Value::Value(const Rect& rect)
    : Value(of_type(GDEXTENSION_VARIANT_TYPE_RECT2, std::array<glm::vec2, 2>{rect.min, rect.size()})) {}
Value::Value(const Box& box)
    : Value(of_type(GDEXTENSION_VARIANT_TYPE_AABB, std::array<glm::vec3, 2>{box.min, box.size()})) {}

Value::Value(const Transform& transform) {
  const auto row = [&](int index) {
    return glm::vec3(transform.basis[0][index], transform.basis[1][index], transform.basis[2][index]);
  };
  *this =
      of_type(GDEXTENSION_VARIANT_TYPE_TRANSFORM3D, std::array<glm::vec3, 4>{row(0), row(1), row(2), transform.origin});
}

Value::Value(const std::string& text) {
  String string(text.data(), static_cast<GDExtensionInt>(text.size()));
  engine().get_variant_from_type_constructor(GDEXTENSION_VARIANT_TYPE_STRING)(get(), string.get());
}

template <typename Element, typename Index>
Value Value::packed(GDExtensionVariantType type, std::span<const Element> elements, Index index) {
  Value list = empty(type);
  if (elements.empty()) return list;
  if (list.call("resize", {elements.size()}).as_int() != 0) throw std::bad_alloc();
  std::memcpy(index(list.inner(type), 0), elements.data(), elements.size_bytes());
  return list;
}

Value::Value(std::span<const float> numbers)
    : Value(packed(GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY, numbers,
                   engine().packed_float32_array_operator_index)) {}
Value::Value(std::span<const glm::vec2> points)
    : Value(packed(GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY, points,
                   engine().packed_vector2_array_operator_index)) {}
Value::Value(std::span<const glm::vec3> points)
    : Value(packed(GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY, points,
                   engine().packed_vector3_array_operator_index)) {}

Value Value::bytes(std::string_view bytes) {
  return packed<char>(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, bytes, engine().packed_byte_array_operator_index);
}

Value Value::copy_of(GDExtensionConstVariantPtr variant) {
  Value value;
  engine().variant_new_copy(value.get(), variant);
  return value;
}

Value Value::from_pointer(GDExtensionVariantType type, const void* pointer) {
  Value value;
  engine().get_variant_from_type_constructor(type)(value.get(), const_cast<void*>(pointer));
  return value;
}

Value Value::singleton(const char* name) {
  return of_type(GDEXTENSION_VARIANT_TYPE_OBJECT, engine().global_get_singleton(StringName(name).get()));
}

std::optional<Value> Value::converted(GDExtensionVariantType wanted) const {
  if (type() == wanted) return *this;
  if (engine().variant_can_convert_strict(type(), wanted) == 0) return std::nullopt;
  const GDExtensionConstVariantPtr own = get();
  Value value;
  GDExtensionCallError error{};
  engine().variant_construct(wanted, value.get(), &own, 1, &error);
  return error.error == GDEXTENSION_CALL_OK ? std::optional(value) : std::nullopt;
}

Value Value::empty(GDExtensionVariantType type) {
  Value value;
  GDExtensionCallError error{};
  engine().variant_construct(type, value.get(), nullptr, 0, &error);
  return value;
}

Value Value::dictionary(std::initializer_list<std::pair<const char*, Value>> entries) {
  Value dictionary = empty(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
  for (const auto& [key, value] : entries) dictionary.set(key, value);
  return dictionary;
}

void* Value::inner(GDExtensionVariantType wanted) const {
  if (type() != wanted) {
    throw Error("", "a value is of Variant type " + std::to_string(type()),
                "pass one of type " + std::to_string(wanted));
  }
  return engine().variant_get_ptr_internal_getter(wanted)(get());
}

template <typename Plain>
Plain Value::plain(GDExtensionVariantType wanted) const {
  return *static_cast<const Plain*>(inner(wanted));
}

bool Value::as_bool() const { return plain<bool>(GDEXTENSION_VARIANT_TYPE_BOOL); }
std::int64_t Value::as_int() const { return plain<std::int64_t>(GDEXTENSION_VARIANT_TYPE_INT); }
Vec2 Value::as_vec2() const { return plain<glm::vec2>(GDEXTENSION_VARIANT_TYPE_VECTOR2); }

double Value::as_number() const {
  return type() == GDEXTENSION_VARIANT_TYPE_INT ? static_cast<double>(as_int())
                                                : plain<double>(GDEXTENSION_VARIANT_TYPE_FLOAT);
}

Rect Value::as_rect() const {
  const auto [position, size] = plain<std::array<glm::vec2, 2>>(GDEXTENSION_VARIANT_TYPE_RECT2);
  return {position, Vec2(position) + Vec2(size)};
}

Vec3 Value::as_vec3() const { return plain<glm::vec3>(GDEXTENSION_VARIANT_TYPE_VECTOR3); }

Transform Value::as_transform() const {
  const auto [x, y, z, origin] = plain<std::array<glm::vec3, 4>>(GDEXTENSION_VARIANT_TYPE_TRANSFORM3D);
  return {Mat3(x.x, y.x, z.x, x.y, y.y, z.y, x.z, y.z, z.z), origin};
}

GDExtensionObjectPtr Value::as_object() const {
  GDExtensionObjectPtr object = nullptr;
  if (type() == GDEXTENSION_VARIANT_TYPE_OBJECT)
    engine().get_variant_to_type_constructor(type())(static_cast<void*>(&object), get());
  return object;
}

std::string Value::as_text() const {
  const void* string = inner(GDEXTENSION_VARIANT_TYPE_STRING);
  std::string text(engine().string_to_utf8_chars(string, nullptr, 0), '\0');
  engine().string_to_utf8_chars(string, text.data(), static_cast<GDExtensionInt>(text.size()));
  return text;
}

template <typename Element, typename Index>
std::span<const Element> Value::unpacked(GDExtensionVariantType type, Index index) const {
  const void* list = inner(type);
  const auto size = static_cast<std::size_t>(call("size").as_int());
  if (size == 0) return {};
  return {reinterpret_cast<const Element*>(index(list, 0)), size};
}

std::string_view Value::as_bytes() const {
  const auto bytes =
      unpacked<char>(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, engine().packed_byte_array_operator_index_const);
  return {bytes.data(), bytes.size()};
}

std::span<const float> Value::as_floats() const {
  return unpacked<float>(GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY,
                         engine().packed_float32_array_operator_index_const);
}

std::span<const glm::vec3> Value::as_points() const {
  return unpacked<glm::vec3>(GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY,
                             engine().packed_vector3_array_operator_index_const);
}

std::vector<Value> Value::items() const {
  std::vector<Value> items(call("size").as_int());
  for (std::size_t index = 0; index < items.size(); ++index) items[index] = call("get", {index});
  return items;
}

Value Value::call(const char* method, std::initializer_list<Value> arguments) const {
  std::vector<GDExtensionConstVariantPtr> pointers;
  for (const Value& argument : arguments) pointers.push_back(argument.get());
  Value result;
  GDExtensionCallError error{};
  engine().variant_call(get(), StringName(method).get(), pointers.data(), std::ssize(pointers), result.get(), &error);
  if (error.error != GDEXTENSION_CALL_OK) throw Error(method, "the method cannot be called on this value", "");
  return result;
}

void Value::set(const Value& key, const Value& value) const {
  GDExtensionBool valid = 0;
  engine().variant_set(get(), key.get(), value.get(), &valid);
}

}  // namespace underfoot::godot
