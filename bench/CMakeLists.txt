find_package(benchmark CONFIG REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(underfoot_bench ${sources})
target_link_libraries(underfoot_bench PRIVATE underfoot::underfoot benchmark::benchmark_main hwy::hwy)
