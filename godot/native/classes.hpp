#pragma once

#include "binding.hpp"

// The addon's scripts are the public classes. These serve them, and may change in any release.
namespace underfoot::godot {

ClassBinding bind_native_snapshot();
ClassBinding bind_native_job();
ClassBinding bind_native_kit();
ClassBinding bind_native_field();
ClassBinding bind_native_paths();
ClassBinding bind_native_platform();
ClassBinding bind_native_modifiers();
ClassBinding bind_native_crowd();
ClassBinding bind_native_world();
ClassBinding bind_native_ground_looks();
ClassBinding bind_native_island();
ClassBinding bind_native_map();
ClassBinding bind_native_navigation();
ClassBinding bind_native_strokes();
ClassBinding bind_native_tools();
ClassBinding bind_native_voxels();
ClassBinding bind_native_audit();

}  // namespace underfoot::godot
