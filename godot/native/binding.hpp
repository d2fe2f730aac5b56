#pragma once

#include <functional>
#include <span>
#include <utility>

#include "value.hpp"

namespace underfoot::godot {

/// How to make, free and call one native class, with its type erased.
struct ClassBinding {
  struct Method {
    const char* name;
    std::size_t argument_count;
    std::function<Value(void* instance, std::span<const Value> arguments)> call;
  };

  const char* name;
  void* (*make)();
  void (*free)(void* instance);
  std::vector<Method> methods;
};

/// Every method takes Values and returns a Dictionary. If it throws, that is `{"error": message}`.
template <typename Class, typename... Arguments>
ClassBinding::Method bind_method(const char* name, Value (Class::*method)(Arguments...)) {
  return {name, sizeof...(Arguments), [method](void* instance, std::span<const Value> arguments) {
            return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
              return (static_cast<Class*>(instance)->*method)(arguments[Index]...);
            }(std::index_sequence_for<Arguments...>());
          }};
}

template <typename Class>
ClassBinding bind_class(const char* name, std::vector<ClassBinding::Method> methods) {
  return {name, []() -> void* { return new Class(); }, [](void* instance) { delete static_cast<Class*>(instance); },
          std::move(methods)};
}

/// As a RefCounted. `binding` must stay where it is until it is unregistered.
void register_class(ClassBinding& binding);
void unregister_class(const ClassBinding& binding);

}  // namespace underfoot::godot
