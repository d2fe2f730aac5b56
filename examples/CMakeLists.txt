# The example world's heightmap and kit are built, not committed.
file(GLOB sources CONFIGURE_DEPENDS stand_ins/*.cpp plants/*.cpp)
add_executable(make_stand_ins ${sources})
target_link_libraries(make_stand_ins PRIVATE underfoot_internal)

set(world ${CMAKE_CURRENT_SOURCE_DIR}/world)
add_custom_command(OUTPUT ${world}/hills.r16 COMMAND make_stand_ins ${world} DEPENDS make_stand_ins)

file(GLOB recipes CONFIGURE_DEPENDS rocks/*.rock.json trees/*.tree.json)
set(made ${CMAKE_CURRENT_BINARY_DIR}/rocks)
list(TRANSFORM recipes REPLACE ".*/(.*)\\.(rock|tree)\\.json" "${made}/\\1.piece.json" OUTPUT_VARIABLE manifests)
add_custom_command(OUTPUT ${world}/kit/arch.record.json
  COMMAND underfoot piece make ${CMAKE_CURRENT_SOURCE_DIR}/rocks ${CMAKE_CURRENT_SOURCE_DIR}/trees -o ${made}
  COMMAND underfoot piece install ${manifests} --kit ${world}/kit
  DEPENDS underfoot ${recipes} ${world}/hills.r16)

file(GLOB spawners CONFIGURE_DEPENDS world/*.spawners)
# Godot reads only what is inside its project, and need not import any of this.
set(copy ${PROJECT_SOURCE_DIR}/godot/demo/world)
add_custom_command(OUTPUT ${copy}/.gdignore
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${copy}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${world} ${copy}
  COMMAND ${CMAKE_COMMAND} -E touch ${copy}/.gdignore
  DEPENDS ${world}/kit/arch.record.json ${world}/world.json ${spawners})

# The addon's starter world. Godot need not spend minutes importing its kit.
file(GLOB spawners CONFIGURE_DEPENDS demo/*.spawners)
set(starter ${PROJECT_SOURCE_DIR}/godot/addons/underfoot/starter)
add_custom_command(OUTPUT ${starter}/kit/.gdignore
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${starter}/kit
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${world}/kit ${starter}/kit
  COMMAND ${CMAKE_COMMAND} -E copy ${spawners} ${starter}
  COMMAND ${CMAKE_COMMAND} -E touch ${starter}/kit/.gdignore
  DEPENDS ${world}/kit/arch.record.json ${spawners})
add_custom_target(example_world ALL DEPENDS ${copy}/.gdignore ${starter}/kit/.gdignore)

# tests/outside/build_against builds it as its users would. Here it is only compiled, for the lint.
add_library(outside_example OBJECT outside/live.cpp outside/main.cpp)
target_link_libraries(outside_example PRIVATE underfoot::underfoot)
