# godot-cpp is not packaged, so the addon binds to the engine's C interface, whose header Godot writes out.
set(interface ${CMAKE_CURRENT_BINARY_DIR}/gdextension_interface.h)
add_custom_command(OUTPUT ${interface}
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/godot --headless --quiet --dump-gdextension-interface
  WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(underfoot_godot MODULE ${sources} ${interface})
target_include_directories(underfoot_godot SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(underfoot_godot PRIVATE underfoot_internal)
set_target_properties(underfoot_godot PROPERTIES OUTPUT_NAME underfoot)
if(WIN32)
  set_target_properties(underfoot_godot PROPERTIES PREFIX "")
else()
  # Godot has its own copies of several of our libraries, and neither may take the other's.
  target_link_options(underfoot_godot PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
if(NOT UNDERFOOT_SOURCES)
  set_target_properties(underfoot_godot PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/godot/addons/underfoot/bin)
endif()
