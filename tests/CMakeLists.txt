if(NOT UNDERFOOT_SOURCES)
  find_package(GTest CONFIG REQUIRED)
  find_package(rapidcheck CONFIG REQUIRED)
endif()
include(GoogleTest)

set(program $<TARGET_FILE:underfoot>)
if(CMAKE_CROSSCOMPILING AND NOT WIN32)
  # QEMU does not follow a program into those that it starts.
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
  file(GENERATE OUTPUT emulated_underfoot CONTENT "#!/bin/sh\nexec ${emulator} '${program}' \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  set(program ${CMAKE_CURRENT_BINARY_DIR}/emulated_underfoot)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(underfoot_tests ${sources})
target_include_directories(underfoot_tests PRIVATE .)
# The tests' own code is quicker to build than to optimise.
target_compile_options(underfoot_tests PRIVATE -O1)
target_compile_definitions(underfoot_tests PRIVATE
  PROJECT_FOLDER="${PROJECT_SOURCE_DIR}" UNDERFOOT_PROGRAM="${program}")
target_link_libraries(underfoot_tests PRIVATE underfoot_internal GTest::gtest_main GTest::gmock rapidcheck
                      hwy::hwy fmt::fmt nlohmann_json::nlohmann_json tinyexr::tinyexr PkgConfig::stb ZLIB::ZLIB)
target_precompile_headers(underfoot_tests PRIVATE <gmock/gmock.h> <rapidcheck.h>)
add_dependencies(underfoot_tests underfoot)
gtest_discover_tests(underfoot_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 900)

if(UNDERFOOT_FUZZER)
  add_executable(underfoot_fuzzer EXCLUDE_FROM_ALL fuzz/entry.cpp fuzz/parsers.cpp)
  target_include_directories(underfoot_fuzzer PRIVATE .)
  target_link_libraries(underfoot_fuzzer PRIVATE underfoot_internal nlohmann_json::nlohmann_json ZLIB::ZLIB -fsanitize=fuzzer)
  # Counting branches everywhere would slow the tests of the same build several times over.
  set(readers crowd/* formats/* brush/* piece/piece pipeline/load scatter/settings scatter/spawner scatter/spawn_rule scatter/rule)
  list(TRANSFORM readers REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0.cpp")
  file(GLOB readers ${readers})
  set_property(SOURCE ${readers} TARGET_DIRECTORY underfoot_core APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
endif()

# Builds from sources are for other compilers and systems. They use the examples' files that the usual build has made.
if(UNDERFOOT_SOURCES)
  return()
endif()
add_dependencies(underfoot_tests example_world)
add_test(NAME Outside.installed COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/outside/build_against installed)
if(UNDERFOOT_GODOT)
  include(godot_tests.cmake)
endif()
