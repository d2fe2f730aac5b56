#pragma once

#include <gdextension_interface.h>

namespace underfoot::godot {

// The parts of Godot's C interface that the addon uses: each one's name, and its type less the prefix.
#define UNDERFOOT_ENGINE_FUNCTIONS(X)                                                \
  X(classdb_construct_object2, ClassdbConstructObject2)                              \
  X(classdb_register_extension_class4, ClassdbRegisterExtensionClass4)               \
  X(classdb_register_extension_class_method, ClassdbRegisterExtensionClassMethod)    \
  X(classdb_unregister_extension_class, ClassdbUnregisterExtensionClass)             \
  X(get_variant_from_type_constructor, GetVariantFromTypeConstructor)                \
  X(get_variant_to_type_constructor, GetVariantToTypeConstructor)                    \
  X(global_get_singleton, GlobalGetSingleton)                                        \
  X(object_get_instance_binding, ObjectGetInstanceBinding)                           \
  X(object_set_instance_binding, ObjectSetInstanceBinding)                           \
  X(print_error, PrintError)                                                         \
  X(register_main_loop_callbacks, RegisterMainLoopCallbacks)                         \
  X(variant_can_convert_strict, VariantCanConvertStrict)                             \
  X(worker_thread_pool_add_native_task, WorkerThreadPoolAddNativeTask)               \
  X(object_set_instance, ObjectSetInstance)                                          \
  X(packed_byte_array_operator_index, PackedByteArrayOperatorIndex)                  \
  X(packed_byte_array_operator_index_const, PackedByteArrayOperatorIndexConst)       \
  X(packed_float32_array_operator_index, PackedFloat32ArrayOperatorIndex)            \
  X(packed_float32_array_operator_index_const, PackedFloat32ArrayOperatorIndexConst) \
  X(packed_vector2_array_operator_index, PackedVector2ArrayOperatorIndex)            \
  X(packed_vector3_array_operator_index, PackedVector3ArrayOperatorIndex)            \
  X(packed_vector3_array_operator_index_const, PackedVector3ArrayOperatorIndexConst) \
  X(string_name_new_with_utf8_chars, StringNameNewWithUtf8Chars)                     \
  X(string_new_with_utf8_chars_and_len2, StringNewWithUtf8CharsAndLen2)              \
  X(string_to_utf8_chars, StringToUtf8Chars)                                         \
  X(variant_call, VariantCall)                                                       \
  X(variant_construct, VariantConstruct)                                             \
  X(variant_destroy, VariantDestroy)                                                 \
  X(variant_get_ptr_destructor, VariantGetPtrDestructor)                             \
  X(variant_get_type, VariantGetType)                                                \
  X(variant_new_copy, VariantNewCopy)                                                \
  X(variant_set, VariantSet)

struct Engine {
  GDExtensionClassLibraryPtr library = nullptr;
  GDExtensionInterfaceGetVariantGetInternalPtrFunc variant_get_ptr_internal_getter = nullptr;
#define UNDERFOOT_DECLARE(name, Type) GDExtensionInterface##Type name = nullptr;
  UNDERFOOT_ENGINE_FUNCTIONS(UNDERFOOT_DECLARE)
#undef UNDERFOOT_DECLARE
};

/// Filled in once, when Godot loads the library.
Engine& engine();

/// False if this Godot lacks one of the functions.
bool load_engine(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

/// A String or a StringName, each of which is one pointer.
template <GDExtensionVariantType Type>
class Text {
 public:
  explicit Text(const char* text, GDExtensionInt size = -1) {
    if constexpr (Type == GDEXTENSION_VARIANT_TYPE_STRING) {
      engine().string_new_with_utf8_chars_and_len2(get(), text, size);
    } else {
      engine().string_name_new_with_utf8_chars(get(), text);
    }
  }
  Text(const Text&) = delete;
  Text& operator=(const Text&) = delete;
  ~Text() { engine().variant_get_ptr_destructor(Type)(get()); }

  void* get() { return static_cast<void*>(&data_); }

 private:
  void* data_ = nullptr;
};

using String = Text<GDEXTENSION_VARIANT_TYPE_STRING>;
using StringName = Text<GDEXTENSION_VARIANT_TYPE_STRING_NAME>;

}  // namespace underfoot::godot
