find_package(benchmark CONFIG REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(underfoot_bench ${sources})
target_compile_definitions(underfoot_bench PRIVATE PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")
target_link_libraries(underfoot_bench PRIVATE underfoot_internal benchmark::benchmark_main hwy::hwy)

# Only scripts/bench installs OpenVDB and Recast, and asks for these.
add_executable(openvdb_island EXCLUDE_FROM_ALL peers/openvdb_island.cpp)
target_link_libraries(openvdb_island PRIVATE underfoot_internal openvdb tbb Imath)
add_executable(recast_nav EXCLUDE_FROM_ALL peers/recast_nav.cpp)
target_link_libraries(recast_nav PRIVATE underfoot_internal Recast)
add_executable(detour_paths EXCLUDE_FROM_ALL peers/detour_paths.cpp)
target_link_libraries(detour_paths PRIVATE underfoot_internal Recast Detour)
