# One test program for each module, linking only that module and what it declares.
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(orogen_test_support STATIC EXCLUDE_FROM_ALL ${support_sources})
target_include_directories(orogen_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(orogen_test_support PUBLIC orogen_core GTest::gmock GTest::gtest_main rapidcheck)
target_compile_options(orogen_test_support PUBLIC -O0) # Tests spend their time in the modules, and so build sooner.
target_precompile_headers(orogen_test_support PRIVATE ${OROGEN_COMMON_HEADERS} <gtest/gtest.h> <gmock/gmock.h>)

add_custom_target(tests)

function(add_test_program name)
  add_executable(test_${name} EXCLUDE_FROM_ALL ${ARGN})
  target_link_libraries(test_${name} PRIVATE orogen_test_support)
  target_precompile_headers(test_${name} REUSE_FROM orogen_test_support)
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_dependencies(tests test_${name})
  add_test(NAME ${name} COMMAND test_${name} --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

get_property(modules GLOBAL PROPERTY OROGEN_MODULES)
set(layers "")
foreach(folder IN LISTS modules)
  module_target(${folder} target)
  get_target_property(visible ${target} OROGEN_VISIBLE)
  string(APPEND layers "set(visible_${folder} ${visible})\n")
  module_files(tests ${folder} sources)
  if(sources)
    cmake_path(GET folder FILENAME name)
    add_test_program(${name} ${sources})
    target_link_libraries(test_${name} PRIVATE ${target})
    if(TARGET ${target}_program)
      add_dependencies(test_${name} ${target}_program orogen_cli_program)
    endif()
  endif()
endforeach()

file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/layers.cmake "${layers}")
add_test(NAME layering COMMAND ${CMAKE_COMMAND} -DSOURCE_DIR=${PROJECT_SOURCE_DIR}
         -DLAYERS=${CMAKE_CURRENT_BINARY_DIR}/layers.cmake -P ${PROJECT_SOURCE_DIR}/cmake/check_layering.cmake)

if(PROJECT_IS_TOP_LEVEL AND NOT OROGEN_SANITIZE)
  add_test(NAME drivers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/drivers_test.sh ${PROJECT_BINARY_DIR}/tests
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  add_dependencies(tests orogen orogen_manual)
  add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
endif()
