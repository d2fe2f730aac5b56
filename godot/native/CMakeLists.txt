# godot-cpp is not packaged, so the addon binds to the engine's C interface, whose header Godot writes out.
set(UNDERFOOT_GODOT_PROGRAM ${PROJECT_SOURCE_DIR}/scripts/godot CACHE FILEPATH "Godot 4")
set(interface ${CMAKE_CURRENT_BINARY_DIR}/gdextension_interface.h)
add_custom_command(OUTPUT ${interface}
  COMMAND ${UNDERFOOT_GODOT_PROGRAM} --headless --quiet --dump-gdextension-interface
  WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
# On macOS a module would be a bundle, and Godot exports and signs a dylib.
if(APPLE)
  add_library(underfoot_godot SHARED ${sources} ${interface})
else()
  add_library(underfoot_godot MODULE ${sources} ${interface})
endif()
target_include_directories(underfoot_godot SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(underfoot_godot PRIVATE underfoot_internal nlohmann_json::nlohmann_json)
set_target_properties(underfoot_godot PROPERTIES OUTPUT_NAME underfoot)
if(WIN32)
  set_target_properties(underfoot_godot PROPERTIES PREFIX "")
elseif(NOT APPLE)
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
    set_target_properties(underfoot_godot PROPERTIES SUFFIX .arm64.so)
  endif()
  # Godot has its own copies of several of our libraries, and neither may take the other's.
  target_link_options(underfoot_godot PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
if(NOT UNDERFOOT_SOURCES)
  set_target_properties(underfoot_godot PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/godot/addons/underfoot/bin)
endif()
