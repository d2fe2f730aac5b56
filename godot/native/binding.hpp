#pragma once

#include <functional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "arguments.hpp"

namespace underfoot::godot {

/// How to make and call one native class, with its type erased.
struct ClassBinding {
  struct Parameter {
    const char* name;
    GDExtensionVariantType type;
    const char* class_name;
  };

  struct Method {
    const char* name;
    std::vector<Parameter> parameters;
    GDExtensionVariantType returns;
    /// The arguments have the parameters' types.
    std::function<Value(NativeObject& instance, std::span<const Value> arguments)> call;
  };

  const char* name;
  NativeObject* (*make)();
  std::vector<Method> methods;
};

template <typename Class, typename Result, typename... Parameters, typename Member, typename... Names>
ClassBinding::Method bind_member(const char* name, Member member, Names... names) {
  static_assert(sizeof...(Names) == sizeof...(Parameters), "name each parameter");
  const auto call = [member](NativeObject& instance, [[maybe_unused]] std::span<const Value> arguments) -> Value {
    const auto invoke = [&]<std::size_t... Index>(std::index_sequence<Index...>) -> Result {
      if constexpr (std::is_void_v<Class>) {
        return member(Argument<Parameters>::read(arguments[Index])...);
      } else {
        return (static_cast<Class&>(instance).*member)(Argument<Parameters>::read(arguments[Index])...);
      }
    };
    if constexpr (std::is_void_v<Result>) {
      invoke(std::index_sequence_for<Parameters...>());
      return {};
    } else {
      return invoke(std::index_sequence_for<Parameters...>());
    }
  };
  return {name,
          {{names, Argument<Parameters>::variant_type, Argument<Parameters>::class_name}...},
          Argument<Result>::variant_type,
          call};
}

/// Declares a method to Godot with its types, and with `names` for its parameters. If one that returns a Dictionary
/// throws, that is `{"error": message}`. Any other logs an error.
template <typename Class, typename Result, typename... Parameters, typename... Names>
ClassBinding::Method bind_method(const char* name, Result (Class::*method)(Parameters...), Names... names) {
  return bind_member<Class, Result, std::remove_cvref_t<Parameters>...>(name, method, names...);
}

template <typename Class, typename Result, typename... Parameters, typename... Names>
ClassBinding::Method bind_method(const char* name, Result (Class::*method)(Parameters...) const, Names... names) {
  return bind_member<Class, Result, std::remove_cvref_t<Parameters>...>(name, method, names...);
}

/// The same for a function that needs no instance.
template <typename Result, typename... Parameters, typename... Names>
ClassBinding::Method bind_method(const char* name, Result (*function)(Parameters...), Names... names) {
  return bind_member<void, Result, std::remove_cvref_t<Parameters>...>(name, function, names...);
}

template <typename Class>
ClassBinding bind_class(std::vector<ClassBinding::Method> methods) {
  return {Class::class_name, []() -> NativeObject* { return new Class(); }, std::move(methods)};
}

/// As a RefCounted. `binding` must stay where it is until it is unregistered.
void register_class(ClassBinding& binding);
void unregister_class(const ClassBinding& binding);

}  // namespace underfoot::godot
