cmake_minimum_required(VERSION 3.25)
project(underfoot VERSION 0.1.0 LANGUAGES CXX)

option(UNDERFOOT_GODOT "Build the Godot addon's library (runs scripts/godot)" OFF)
option(UNDERFOOT_TESTS "Build the tests, benchmarks and examples" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-fno-math-errno -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                    -Wno-sign-conversion -Wno-missing-field-initializers)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(ZLIB REQUIRED)
foreach(package glm hwy fmt meshoptimizer nlohmann_json TinyGLTF tinyexr CLI11)
  find_package(${package} CONFIG REQUIRED)
endforeach()
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
find_library(mbedcrypto mbedcrypto REQUIRED)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(underfoot_core STATIC ${core_sources})
# The short fixed loops of the rule, terrain, voxels, islands and rocks gain from unrolling. Elsewhere -O3 only lengthens the build.
file(GLOB hot_sources src/scatter/*.cpp src/geometry/heightfield*.cpp src/geometry/quickhull.cpp src/island/*.cpp
     src/terrain/*.cpp src/voxel/*.cpp src/geometry/measure.cpp src/rock/bake.cpp src/rock/decimate.cpp src/rock/patterns.cpp src/rock/stone.cpp)
set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
add_library(underfoot::underfoot ALIAS underfoot_core)
target_include_directories(underfoot_core PUBLIC include PRIVATE src)
target_compile_features(underfoot_core PUBLIC cxx_std_20)
# A fused multiply-add rounds differently, and saved games depend on every bit of a placement. It is public because
# the linker may take a user's copy of an inline function.
target_compile_options(underfoot_core PUBLIC -ffp-contract=off)
target_link_libraries(underfoot_core
  PUBLIC glm::glm Threads::Threads
  PRIVATE hwy::hwy fmt::fmt meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
          TinyGLTF::TinyGLTF tinyexr::tinyexr PkgConfig::stb PkgConfig::re2 ZLIB::ZLIB ${mbedcrypto})

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
# A build's cache serves only the core that made it.
add_custom_command(OUTPUT core_stamp.cpp DEPENDS underfoot_core cli/stamp.cmake
  COMMAND ${CMAKE_COMMAND} -DLIBRARY=$<TARGET_FILE:underfoot_core> -DOUTPUT=core_stamp.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/cli/stamp.cmake)
add_executable(underfoot ${cli_sources} core_stamp.cpp)
target_compile_definitions(underfoot PRIVATE UNDERFOOT_VERSION="${PROJECT_VERSION}")
target_link_libraries(underfoot PRIVATE underfoot::underfoot CLI11::CLI11 fmt::fmt)

if(UNDERFOOT_GODOT)
  add_subdirectory(godot/native)
endif()
if(UNDERFOOT_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
