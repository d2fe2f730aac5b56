# Options for all that is compiled here, and by these names those that only some targets take:
# `unfused` keeps a multiply and an add apart, `unrolled` optimises hardest, and `foreign` is for other people's code.
if(MSVC)
  add_compile_options(/utf-8 /bigobj /permissive- /Zc:preprocessor /Zc:__cplusplus)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS)
  # Since Visual Studio 2022 this fuses nothing. clang-cl must be told.
  set(unfused /fp:precise $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
  set(unrolled /Ob3)
  set(foreign /w)
else()
  add_compile_options(-fno-math-errno -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                      -Wno-sign-conversion -Wno-missing-field-initializers)
  set(unfused -ffp-contract=off)
  set(unrolled -O3)
  # Their warnings and their undefined behaviour are their own. Debian builds stb with -fwrapv.
  set(foreign -w -fwrapv -fno-sanitize=undefined,float-cast-overflow)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_FLAGS_RELEASE MATCHES -O3)
  # At CMake's own level for a release, GCC gives pages of these, falsely, about std::string and std::variant.
  add_compile_options(-Wno-maybe-uninitialized -Wno-stringop-overflow -Wno-array-bounds -Wno-restrict)
endif()
if(WIN32)
  add_compile_definitions(NOMINMAX=1)
endif()
if(MINGW)
  # GCC counts on which registers its own copy of an inline function spares, though the linker may take another's.
  add_compile_options(-fno-ipa-ra)
endif()
