#include "engine.hpp"

namespace underfoot::godot {

Engine& engine() {
  static Engine functions;
  return functions;
}

bool load_engine(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
  bool complete = true;
  const auto load = [&]<typename Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(find(name));
    complete = complete && function != nullptr;
  };
  engine().library = library;
  load(engine().variant_get_ptr_internal_getter, "variant_get_ptr_internal_getter");
#define UNDERFOOT_LOAD(name, Type) load(engine().name, #name);
  UNDERFOOT_ENGINE_FUNCTIONS(UNDERFOOT_LOAD)
#undef UNDERFOOT_LOAD
  return complete;
}

}  // namespace underfoot::godot
