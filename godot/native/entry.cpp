#include "classes.hpp"
#include "host.hpp"

namespace underfoot::godot {
namespace {

std::vector<ClassBinding>& bindings() {
  static std::vector<ClassBinding> all{bind_native_snapshot(),  bind_native_job(),   bind_native_kit(),
                                       bind_native_field(),     bind_native_paths(), bind_native_platform(),
                                       bind_native_modifiers(), bind_native_crowd(), bind_native_world(),
                                       bind_native_island(),    bind_native_map(),   bind_native_navigation(),
                                       bind_native_strokes(),   bind_native_tools(), bind_native_ground_looks(),
                                       bind_native_voxels(),    bind_native_audit()};
  return all;
}

void initialize(void* /*data*/, GDExtensionInitializationLevel level) {
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  for (ClassBinding& binding : bindings()) register_class(binding);
  start_host();
}

void deinitialize(void* /*data*/, GDExtensionInitializationLevel level) {
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  stop_host();
  for (const ClassBinding& binding : bindings()) unregister_class(binding);
}

}  // namespace
}  // namespace underfoot::godot

#ifdef _WIN32
#define UNDERFOOT_EXPORT __declspec(dllexport)
#else
#define UNDERFOOT_EXPORT [[gnu::visibility("default")]]
#endif

extern "C" UNDERFOOT_EXPORT GDExtensionBool underfoot_library_init(GDExtensionInterfaceGetProcAddress find,
                                                                   GDExtensionClassLibraryPtr library,
                                                                   GDExtensionInitialization* initialization) {
  *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, underfoot::godot::initialize,
                     underfoot::godot::deinitialize};
  return underfoot::godot::load_engine(find, library) ? 1 : 0;
}
