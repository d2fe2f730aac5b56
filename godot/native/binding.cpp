#include "binding.hpp"

#include <exception>

namespace underfoot::godot {
namespace {

constexpr const char* parent_class = "RefCounted";

GDExtensionObjectPtr create(void* class_data, GDExtensionBool /*notify*/) {
  const auto& binding = *static_cast<const ClassBinding*>(class_data);
  GDExtensionObjectPtr object = engine().classdb_construct_object2(StringName(parent_class).get());
  engine().object_set_instance(object, StringName(binding.name).get(), binding.make());
  return object;
}

void destroy(void* class_data, GDExtensionClassInstancePtr instance) {
  static_cast<const ClassBinding*>(class_data)->free(instance);
}

void call(void* method_data, GDExtensionClassInstancePtr instance, const GDExtensionConstVariantPtr* variants,
          GDExtensionInt count, GDExtensionVariantPtr returned, GDExtensionCallError* error) {
  const auto& method = *static_cast<const ClassBinding::Method*>(method_data);
  const auto expected = static_cast<std::int32_t>(method.argument_count);
  if (count != expected) {
    *error = {count < expected ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
              0, expected};
    return;
  }
  Value result;
  try {
    std::vector<Value> arguments;
    for (GDExtensionConstVariantPtr variant : std::span(variants, count)) arguments.push_back(Value::copy_of(variant));
    result = method.call(instance, arguments);
  } catch (const std::exception& thrown) {
    result = Value::dictionary({{"error", thrown.what()}});
  }
  engine().variant_new_copy(returned, result.get());
}

}  // namespace

void register_class(ClassBinding& binding) {
  StringName name(binding.name);
  GDExtensionClassCreationInfo4 info{};
  info.is_exposed = 1;
  info.create_instance_func = create;
  info.free_instance_func = destroy;
  info.class_userdata = &binding;
  engine().classdb_register_extension_class4(engine().library, name.get(), StringName(parent_class).get(), &info);

  StringName no_name("");
  String no_hint("");
  GDExtensionPropertyInfo returns{
      GDEXTENSION_VARIANT_TYPE_DICTIONARY, no_name.get(), no_name.get(), 0, no_hint.get(), 0};
  for (ClassBinding::Method& method : binding.methods) {
    StringName method_name(method.name);
    GDExtensionClassMethodInfo method_info{};
    method_info.name = method_name.get();
    method_info.method_userdata = &method;
    method_info.call_func = call;
    // Godot calls a vararg method only with Variants, which spares a second, typed way in.
    method_info.method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG;
    method_info.has_return_value = 1;
    method_info.return_value_info = &returns;
    engine().classdb_register_extension_class_method(engine().library, name.get(), &method_info);
  }
}

void unregister_class(const ClassBinding& binding) {
  engine().classdb_unregister_extension_class(engine().library, StringName(binding.name).get());
}

}  // namespace underfoot::godot
