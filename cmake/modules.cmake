# add_module(FOLDER [DEPS module...] [SYSTEM library...] [PROGRAM name])
#
# Makes src/FOLDER a static library. A module sees the headers of its DEPS and of theirs; the `layering` test compares
# every #include with that list. With PROGRAM, the folder's main.cpp becomes an executable.

set(OROGEN_COMMON_HEADERS
  <algorithm> <array> <atomic> <cmath> <cstdint> <cstring> <filesystem> <functional> <map> <memory> <mutex> <numeric>
  <optional> <set> <span> <string> <string_view> <unordered_map> <variant> <vector> <fmt/format.h> <glm/glm.hpp>)

add_library(orogen_base INTERFACE)
target_include_directories(orogen_base INTERFACE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(orogen_base INTERFACE lib::fmt lib::glm $<TARGET_NAME_IF_EXISTS:lib::fast_float> Threads::Threads)

file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(orogen_headers OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
target_link_libraries(orogen_headers PRIVATE orogen_base)
target_precompile_headers(orogen_headers PRIVATE ${OROGEN_COMMON_HEADERS})

function(module_target folder result)
  string(REPLACE "/" "_" name ${folder})
  set(${result} orogen_${name} PARENT_SCOPE)
endfunction()

# Code for some systems only lies in a folder named after them: linux, windows, web, desktop or posix.
if(EMSCRIPTEN)
  set(OROGEN_FOREIGN_FOLDERS "linux|windows|desktop")
elseif(WIN32)
  set(OROGEN_FOREIGN_FOLDERS "linux|web|posix")
else()
  set(OROGEN_FOREIGN_FOLDERS "windows|web")
endif()

# The files under ROOT/FOLDER that this system builds.
function(module_files root folder result)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/${root}/${folder}/*.cpp)
  list(FILTER found EXCLUDE REGEX "/(${OROGEN_FOREIGN_FOLDERS})/")
  list(TRANSFORM found PREPEND ${PROJECT_SOURCE_DIR}/)
  set(${result} ${found} PARENT_SCOPE)
endfunction()

function(add_module folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PROGRAM" "DEPS;SYSTEM")
  module_target(${folder} target)
  module_files(src ${folder} sources)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${target} STATIC ${sources} ${PROJECT_BINARY_DIR}/empty.cpp)
  list(TRANSFORM arg_SYSTEM PREPEND lib::)
  target_link_libraries(${target} PUBLIC orogen_base PRIVATE ${arg_SYSTEM})
  target_precompile_headers(${target} REUSE_FROM orogen_headers)
  if(OROGEN_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND NOT folder MATCHES "^(art|render|terrain)$")
    # What guides the fuzzer. Tracing comparisons finds magic numbers, but would slow the modules that loop over pixels.
    target_compile_options(${target} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
    if(folder MATCHES "^(vfs|games/|cli|console|editor)")
      target_compile_options(${target} PRIVATE -fsanitize-coverage=trace-cmp)
    endif()
  endif()

  # Highway includes a kernel file once for each instruction set, so such a file must be compiled alone.
  list(FILTER sources INCLUDE REGEX "_simd\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)

  set(visible ${folder})
  foreach(dependency IN LISTS arg_DEPS)
    module_target(${dependency} dependency_target)
    if(NOT TARGET ${dependency_target} OR dependency STREQUAL folder)
      message(FATAL_ERROR "Module ${folder} uses ${dependency}, which is not declared before it")
    endif()
    target_link_libraries(${target} PUBLIC ${dependency_target})
    get_target_property(inherited ${dependency_target} OROGEN_VISIBLE)
    list(APPEND visible ${inherited})
  endforeach()
  list(REMOVE_DUPLICATES visible)
  set_target_properties(${target} PROPERTIES OROGEN_VISIBLE "${visible}")
  set_property(GLOBAL APPEND PROPERTY OROGEN_MODULES ${folder})

  if(arg_PROGRAM AND EXISTS ${PROJECT_SOURCE_DIR}/src/${folder}/main.cpp)
    add_executable(${target}_program src/${folder}/main.cpp)
    set_target_properties(${target}_program PROPERTIES OUTPUT_NAME ${arg_PROGRAM})
    target_link_libraries(${target}_program PRIVATE ${target})
  endif()
endfunction()

# Builds files into a module, so that an installed program needs none beside it. See embed.cmake.
function(embed_files folder function)
  module_target(${folder} target)
  set(output ${PROJECT_BINARY_DIR}/embedded/${function}.cpp)
  list(JOIN ARGN "|" files)
  add_custom_command(OUTPUT ${output} DEPENDS ${ARGN} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DFUNCTION=${function} -DFILES=${files}
            -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
  target_sources(${target} PRIVATE ${output})
endfunction()
