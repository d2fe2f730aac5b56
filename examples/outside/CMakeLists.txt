# A program of someone else's. It takes an installed Underfoot, or fetches the one at UNDERFOOT_URL.
cmake_minimum_required(VERSION 3.25)
project(build_my_world LANGUAGES CXX)

if(UNDERFOOT_URL)
  include(FetchContent)
  FetchContent_Declare(underfoot GIT_REPOSITORY ${UNDERFOOT_URL} GIT_TAG ${UNDERFOOT_COMMIT})
  FetchContent_MakeAvailable(underfoot)
else()
  find_package(underfoot REQUIRED)
endif()

add_executable(build_my_world main.cpp)
target_link_libraries(build_my_world PRIVATE underfoot::underfoot)

add_executable(stream_my_world live.cpp)
target_link_libraries(stream_my_world PRIVATE underfoot::underfoot)
