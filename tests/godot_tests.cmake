# Each godot/tests/*_test.gd is a test. Its name says how it runs: *_physics_test.gd once on each physics engine,
# *_render_test.gd once on each renderer, and any other headless. game_* run in a project with only the addon.
set(addon_project ${CMAKE_CURRENT_BINARY_DIR}/addon_project)
add_test(NAME Godot.make_addon_project COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/addon/make_project ${addon_project})
add_test(NAME Godot.exported_game COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/addon/export_game ${addon_project})
add_test(NAME Godot.export_presets COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/addon/export_presets)
add_test(NAME Godot.platformer COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/addon/platformer ${PROJECT_BINARY_DIR}/pictures)
set_tests_properties(Godot.export_presets Godot.platformer PROPERTIES SKIP_REGULAR_EXPRESSION "ALL SKIPPED")
set(drive_editor ${CMAKE_CURRENT_SOURCE_DIR}/addon/drive_editor ${addon_project} ${PROJECT_BINARY_DIR}/pictures)
add_test(NAME Godot.editor COMMAND ${drive_editor} scatter_driver.gd set_up reopen)
add_test(NAME Godot.editor_island COMMAND ${drive_editor} island_driver.gd make_island reopen_island)
add_test(NAME Godot.editor_navigation COMMAND ${drive_editor} navigation_driver.gd make_navigation reopen_navigation)
add_test(NAME Godot.editor_voxels COMMAND ${drive_editor} voxel_driver.gd fit_voxel reopen_voxel)
add_test(NAME Godot.editor_audit COMMAND ${drive_editor} audit_driver.gd make_audit reopen_audit)
add_test(NAME Godot.newcomer COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/addon/newcomer ${PROJECT_BINARY_DIR}/pictures)
add_test(NAME Manual.examples COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual/run_examples ${addon_project})
add_test(NAME Godot.step_rule_alone COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/addon/step_rule_alone)
set_tests_properties(Godot.make_addon_project PROPERTIES FIXTURES_SETUP addon_project)
set_tests_properties(Godot.exported_game Godot.editor Godot.editor_island Godot.editor_navigation Godot.editor_voxels
                     Godot.editor_audit Manual.examples
                     PROPERTIES FIXTURES_REQUIRED addon_project SKIP_REGULAR_EXPRESSION "ALL SKIPPED")

# Godot only warns when it cannot merge a navigation mesh, with the words "edge error".
function(add_godot_test name script environment)
  set(project ${PROJECT_SOURCE_DIR}/godot)
  if(name MATCHES "^game_")
    set(project ${addon_project})
    set(fixture addon_project)
  endif()
  add_test(NAME Godot.${name} COMMAND ${PROJECT_SOURCE_DIR}/scripts/lib/checked_godot ${ARGN} --path ${project}
           --fixed-fps 60 --script res://tests/run.gd -- ${script})
  set_tests_properties(Godot.${name} PROPERTIES ENVIRONMENT "${environment}" SKIP_REGULAR_EXPRESSION "ALL SKIPPED"
                       FIXTURES_REQUIRED "${fixture}" FAIL_REGULAR_EXPRESSION "edge error")
endfunction()

set(folder ${PROJECT_SOURCE_DIR}/godot/tests)
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*_test.gd)
foreach(script ${scripts})
  string(REPLACE "_test.gd" "" name ${script})
  if(name MATCHES "_physics$")
    add_godot_test(${name}.jolt ${script} "" --headless)
    add_godot_test(${name}.godot_physics ${script} GODOT_EDITOR_CUSTOM_FEATURES=godot_physics --headless)
  elseif(name MATCHES "_render$")
    add_godot_test(${name}.compatibility ${script} RENDERER=gl_compatibility --render)
    add_godot_test(${name}.forward_plus ${script} RENDERER=forward_plus --render)
  else()
    add_godot_test(${name} ${script} "" --headless)
  endif()
endforeach()
