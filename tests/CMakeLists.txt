find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(underfoot_tests ${sources})
target_include_directories(underfoot_tests PRIVATE . ${PROJECT_SOURCE_DIR}/src)
# The tests' own code is quicker to build than to optimise.
target_compile_options(underfoot_tests PRIVATE -O1)
target_compile_definitions(underfoot_tests PRIVATE
  PROJECT_FOLDER="${PROJECT_SOURCE_DIR}" UNDERFOOT_PROGRAM="$<TARGET_FILE:underfoot>")
target_link_libraries(underfoot_tests PRIVATE underfoot::underfoot GTest::gtest_main GTest::gmock rapidcheck
                      hwy::hwy fmt::fmt nlohmann_json::nlohmann_json tinyexr::tinyexr PkgConfig::stb)
target_precompile_headers(underfoot_tests PRIVATE <gmock/gmock.h> <rapidcheck.h>)
add_dependencies(underfoot_tests underfoot example_world)
gtest_discover_tests(underfoot_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)

if(UNDERFOOT_GODOT)
  include(godot_tests.cmake)
endif()
