# What makes the two executables Windows programs: an icon, a manifest, a version, and no console for the editor.
enable_language(RC)
target_link_libraries(orogen_platform PRIVATE gdi32 ntdll ole32 opengl32 shell32 uuid)

set(manifest ${CMAKE_CURRENT_LIST_DIR}/orogen.manifest)
set(icon ${PROJECT_BINARY_DIR}/orogen.ico)
add_custom_command(OUTPUT ${icon} DEPENDS ${CMAKE_CURRENT_LIST_DIR}/icon.py VERBATIM
                   COMMAND /usr/bin/python3 ${CMAKE_CURRENT_LIST_DIR}/icon.py ${icon})

function(add_resources program description)
  set(script ${PROJECT_BINARY_DIR}/${program}.rc)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/resources.rc.in ${script} @ONLY)
  set_source_files_properties(${script} PROPERTIES OBJECT_DEPENDS "${icon};${manifest}")
  # A library of its own, since the resource compiler takes none of the program's include paths and options.
  add_library(${program}_resources OBJECT ${script})
  target_link_libraries(${program} PRIVATE ${program}_resources)
  target_link_options(${program} PRIVATE -Wl,--gc-sections,--no-insert-timestamp)
endfunction()

add_resources(orogen_cli_program "Orogen command line")
if(OROGEN_VIEWER)
  add_resources(orogen_viewer_program "Orogen")
  set_target_properties(orogen_viewer_program PROPERTIES WIN32_EXECUTABLE ON)
endif()
