find_package(Threads REQUIRED)
include(${CMAKE_CURRENT_LIST_DIR}/system_libraries.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/underfoot-targets.cmake)
