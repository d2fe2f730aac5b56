cmake_minimum_required(VERSION 3.25)
project(underfoot VERSION 0.1.0 LANGUAGES CXX)

option(UNDERFOOT_GODOT "Build the Godot addon's library" OFF)
option(UNDERFOOT_TESTS "Build the tests" OFF)
option(UNDERFOOT_EXAMPLES "Build the examples' files, into the source tree" ${UNDERFOOT_TESTS})
option(UNDERFOOT_FUZZER "With Clang, add the target underfoot_fuzzer to the tests" OFF)
# The source archive has this folder, and a checkout does not.
file(GLOB packed_sources libraries)
set(UNDERFOOT_SOURCES "${packed_sources}" CACHE PATH "The libraries' sources. If empty, the system's libraries are used")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
include(cmake/compiler_options.cmake)

find_package(Threads REQUIRED)
if(UNDERFOOT_SOURCES)
  include(cmake/source_libraries.cmake)
else()
  include(cmake/system_libraries.cmake)
  find_package(CLI11 CONFIG REQUIRED)
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(underfoot_core STATIC ${core_sources})
# The short fixed loops of the rule, terrain, voxels, islands and rocks gain from unrolling. Elsewhere -O3 only lengthens the build.
file(GLOB hot_sources src/scatter/*.cpp src/geometry/heightfield*.cpp src/geometry/quickhull.cpp src/island/*.cpp
     src/crowd/*.cpp src/terrain/*.cpp src/terrain/layers/*.cpp src/voxel/*.cpp src/world/batch*.cpp src/formats/height_tile.cpp
     src/geometry/measure.cpp src/rock/bake.cpp src/rock/decimate.cpp src/rock/patterns.cpp src/rock/stone.cpp
     src/texture/*.cpp src/piece/rasterizer.cpp src/piece/impostor.cpp)
set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:${unrolled}>)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  # The kernels are written for vectors of a known size, so on Arm they use NEON and not SVE.
  target_compile_definitions(underfoot_core PRIVATE "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
endif()
add_library(underfoot::underfoot ALIAS underfoot_core)
# The project's own programs link this, and so also see the headers that are not installed.
add_library(underfoot_internal INTERFACE)
target_include_directories(underfoot_internal INTERFACE src)
target_link_libraries(underfoot_internal INTERFACE underfoot_core)
target_include_directories(underfoot_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE src)
target_compile_features(underfoot_core PUBLIC cxx_std_20)
# A fused multiply-add rounds differently, and saved games depend on every bit of a placement. It is public because
# the linker may take a user's copy of an inline function.
target_compile_options(underfoot_core PUBLIC ${unfused})
target_link_libraries(underfoot_core
  PUBLIC glm::glm Threads::Threads
  PRIVATE hwy::hwy fmt::fmt FastFloat::fast_float meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
          TinyGLTF::TinyGLTF tinyexr::tinyexr PkgConfig::stb PkgConfig::re2 ZLIB::ZLIB MbedTLS::mbedcrypto
          PkgConfig::tiff PkgConfig::draco)
if(PROJECT_IS_TOP_LEVEL AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # This takes a quarter off the build. clang-tidy works without it, and so still finds a missing include.
  target_precompile_headers(underfoot_core PRIVATE <algorithm> <array> <cmath> <functional> <map> <memory> <mutex>
    <optional> <set> <span> <string> <unordered_map> <vector> <fmt/format.h> <glm/common.hpp> <glm/geometric.hpp>
    <glm/ext/matrix_double3x3.hpp>)
endif()
if(MINGW)
  # GCC cannot align the stack for AVX on Windows (its bug 54412).
  target_compile_options(underfoot_core PRIVATE -Wa,-muse-unaligned-vector-move)
endif()

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
# A build's cache serves only the core that made it.
add_custom_command(OUTPUT core_stamp.cpp DEPENDS underfoot_core cli/stamp.cmake
  COMMAND ${CMAKE_COMMAND} -DLIBRARY=$<TARGET_FILE:underfoot_core> -DOUTPUT=core_stamp.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/cli/stamp.cmake)
add_executable(underfoot ${cli_sources} core_stamp.cpp)
target_compile_definitions(underfoot PRIVATE UNDERFOOT_VERSION="${PROJECT_VERSION}")
target_link_libraries(underfoot PRIVATE underfoot_internal CLI11::CLI11 fmt::fmt)
if(MINGW)
  enable_language(RC)
  target_sources(underfoot PRIVATE cli/manifest.rc)
  target_link_options(underfoot PRIVATE -municode)
elseif(MSVC)
  target_sources(underfoot PRIVATE cli/underfoot.manifest)
  target_link_options(underfoot PRIVATE wsetargv.obj)
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(underfoot PROPERTIES EXCLUDE_FROM_ALL ON)
elseif(NOT UNDERFOOT_SOURCES)
  include(cmake/install.cmake)
endif()
if(UNDERFOOT_GODOT)
  add_subdirectory(godot/native)
endif()
if(UNDERFOOT_EXAMPLES)
  add_subdirectory(examples)
endif()
if(UNDERFOOT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(UNDERFOOT_TESTS AND NOT UNDERFOOT_SOURCES)
  add_subdirectory(bench)
endif()
