find_package(benchmark CONFIG REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(underfoot_bench ${sources})
target_link_libraries(underfoot_bench PRIVATE underfoot::underfoot benchmark::benchmark_main hwy::hwy)

# Only scripts/bench installs OpenVDB and asks for this.
add_executable(openvdb_island EXCLUDE_FROM_ALL peers/openvdb_island.cpp)
target_link_libraries(openvdb_island PRIVATE underfoot::underfoot openvdb tbb Imath)
