#include "binding.hpp"

#include <deque>
#include <exception>

namespace underfoot::godot {
namespace {

using Method = ClassBinding::Method;

constexpr const char* parent_class = "RefCounted";
/// Godot's PROPERTY_USAGE_DEFAULT.
constexpr std::uint32_t default_usage = 6;

GDExtensionObjectPtr create(void* class_data, GDExtensionBool /*notify*/) {
  const auto& binding = *static_cast<const ClassBinding*>(class_data);
  GDExtensionObjectPtr object = engine().classdb_construct_object2(StringName(parent_class).get());
  NativeObject* native = binding.make();
  engine().object_set_instance(object, StringName(binding.name).get(), native);
  static const GDExtensionInstanceBindingCallbacks none{};
  engine().object_set_instance_binding(object, engine().library, native, &none);
  return object;
}

void destroy(void* /*class_data*/, GDExtensionClassInstancePtr instance) {
  delete static_cast<NativeObject*>(instance);
}

Value invoke(const Method& method, GDExtensionClassInstancePtr instance, std::span<const Value> arguments) {
  try {
    return method.call(*static_cast<NativeObject*>(instance), arguments);
  } catch (const std::exception& thrown) {
    if (method.returns == GDEXTENSION_VARIANT_TYPE_DICTIONARY) return Value::dictionary({{"error", thrown.what()}});
    engine().print_error(thrown.what(), method.name, __FILE__, __LINE__, 0);
    return {};
  }
}

/// Godot calls this when it does not know the arguments' types beforehand.
void call_with_variants(void* method_data, GDExtensionClassInstancePtr instance,
                        const GDExtensionConstVariantPtr* variants, GDExtensionInt count,
                        GDExtensionVariantPtr returned, GDExtensionCallError* error) {
  const auto& method = *static_cast<const Method*>(method_data);
  const auto expected = static_cast<std::int32_t>(method.parameters.size());
  if (count != expected) {
    *error = {count < expected ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
              0, expected};
    return;
  }
  std::vector<Value> arguments;
  for (std::int32_t index = 0; index < expected; ++index) {
    std::optional<Value> argument = Value::copy_of(variants[index]).converted(method.parameters[index].type);
    if (!argument) {
      *error = {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, index, method.parameters[index].type};
      return;
    }
    arguments.push_back(std::move(*argument));
  }
  engine().variant_new_copy(returned, invoke(method, instance, arguments).get());
}

/// And this when it does. `returned` already holds a value of its type.
void call_with_pointers(void* method_data, GDExtensionClassInstancePtr instance,
                        const GDExtensionConstTypePtr* pointers, GDExtensionTypePtr returned) {
  const auto& method = *static_cast<const Method*>(method_data);
  std::vector<Value> arguments;
  arguments.reserve(method.parameters.size());
  for (const ClassBinding::Parameter& parameter : method.parameters) {
    const void* pointer = pointers[arguments.size()];
    arguments.push_back(pointer != nullptr ? Value::from_pointer(parameter.type, pointer) : Value());
  }
  const Value result = invoke(method, instance, arguments);
  if (result.is_null() || returned == nullptr) return;
  if (const auto destruct = engine().variant_get_ptr_destructor(method.returns)) destruct(returned);
  engine().get_variant_to_type_constructor(method.returns)(returned, result.get());
}

void register_method(StringName& class_name, Method& method) {
  std::deque<StringName> names;
  String no_hint("");
  const auto info_of = [&](const ClassBinding::Parameter& parameter) {
    return GDExtensionPropertyInfo{parameter.type,
                                   names.emplace_back(parameter.name).get(),
                                   names.emplace_back(parameter.class_name).get(),
                                   0,
                                   no_hint.get(),
                                   default_usage};
  };
  std::vector<GDExtensionPropertyInfo> parameters;
  parameters.reserve(method.parameters.size());
  for (const ClassBinding::Parameter& parameter : method.parameters) parameters.push_back(info_of(parameter));
  std::vector metadata(parameters.size(), GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE);
  GDExtensionPropertyInfo returns = info_of({"", method.returns, ""});
  GDExtensionClassMethodInfo info{};
  info.name = names.emplace_back(method.name).get();
  info.method_userdata = &method;
  info.call_func = call_with_variants;
  info.ptrcall_func = call_with_pointers;
  info.method_flags = GDEXTENSION_METHOD_FLAG_NORMAL;
  info.has_return_value = method.returns != GDEXTENSION_VARIANT_TYPE_NIL ? 1 : 0;
  info.return_value_info = &returns;
  info.argument_count = static_cast<std::uint32_t>(parameters.size());
  info.arguments_info = parameters.data();
  info.arguments_metadata = metadata.data();
  engine().classdb_register_extension_class_method(engine().library, class_name.get(), &info);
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
  for (Method& method : binding.methods) register_method(name, method);
}

void unregister_class(const ClassBinding& binding) {
  engine().classdb_unregister_extension_class(engine().library, StringName(binding.name).get());
}

}  // namespace underfoot::godot
