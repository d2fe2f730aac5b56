# Each godot/tests/*_test.gd is a test. Its name says how it runs: *_physics_test.gd once on each physics engine,
# *_render_test.gd once on each renderer, and any other headless.
set(project ${PROJECT_SOURCE_DIR}/godot)

function(add_godot_test name script environment)
  add_test(NAME Godot.${name} COMMAND ${PROJECT_SOURCE_DIR}/scripts/lib/checked_godot ${ARGN} --path ${project}
           --fixed-fps 60 --script res://tests/run.gd -- ${script})
  set_tests_properties(Godot.${name} PROPERTIES ENVIRONMENT "${environment}" SKIP_REGULAR_EXPRESSION "ALL SKIPPED")
endfunction()

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${project}/tests ${project}/tests/*_test.gd)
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
