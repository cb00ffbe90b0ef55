# The library that other programs link, orogen::orogen, and what `cmake --install` and CPack give.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# One shared library holds every module up to `api`, so that its users need none of its dependencies' headers.
add_library(orogen SHARED $<TARGET_OBJECTS:orogen_api> $<TARGET_OBJECTS:orogen_formula>
                          $<TARGET_OBJECTS:orogen_map> $<TARGET_OBJECTS:orogen_terrain> $<TARGET_OBJECTS:orogen_core>)
add_library(orogen::orogen ALIAS orogen)
target_link_libraries(orogen PRIVATE orogen_api)
target_compile_features(orogen PUBLIC cxx_std_20)
target_include_directories(orogen INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                            $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(orogen PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

if(NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(orogen_cli_program orogen_cli orogen_console PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()

# The program writes its own manual page and completion, from its table of commands.
set(generated ${PROJECT_BINARY_DIR}/share)
add_custom_command(OUTPUT ${generated}/orogen.1 ${generated}/orogen ${generated}/orogen.fish DEPENDS orogen_cli_program
  COMMAND ${CMAKE_COMMAND} -E make_directory ${generated}
  COMMAND orogen_cli_program manual > ${generated}/orogen.1
  COMMAND orogen_cli_program completion bash > ${generated}/orogen
  COMMAND orogen_cli_program completion fish > ${generated}/orogen.fish)
add_custom_target(orogen_manual ALL DEPENDS ${generated}/orogen.1)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/orogen)
write_basic_package_version_file(orogen-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS orogen EXPORT orogen)
install(EXPORT orogen NAMESPACE orogen:: FILE orogen-config.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/orogen-config-version.cmake DESTINATION ${package_folder})
install(DIRECTORY include/orogen TYPE INCLUDE)
install(TARGETS orogen_cli_program)
if(OROGEN_VIEWER)
  install(TARGETS orogen_viewer_program)
endif()
install(FILES ${generated}/orogen.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${generated}/orogen DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${generated}/orogen.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
install(FILES README.md LICENSE TYPE DOC)
# The DejaVu fonts are built in, and their licence goes with every copy.
install(FILES /usr/share/doc/fonts-dejavu-core/copyright TYPE DOC RENAME LICENSE.fonts OPTIONAL)
install(DIRECTORY docs gallery TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Orogen project")
set(CPACK_PACKAGE_DESCRIPTION "Opens, draws, reshapes and converts the maps of four classic games.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libegl-mesa0, libopengl0, libgl1, libgl1-mesa-dri") # Loaded at run time.
include(CPack)
