# library(NAME ...) makes the static library lib::NAME, and puts its licence in OROGEN_LICENCES.
#
#   SOURCE    Debian's source package, fetched into OROGEN_SOURCES. With UNPATCHED, only its maker's archive.
#   FILES     Patterns of what to compile there, less the paths that match EXCEPT.
#   INCLUDE   Its folders of headers.
#   LICENCE   Its files that go with every copy.
#   PACKAGE   For a library with no SOURCE, the installed Debian package, whose licence is taken.
#   HEADERS   Installed files or folders to copy, since a cross compiler must not see /usr/include.
#   OWN       Files beside this one, in own/.
#   USES      Other rows.
#   DEFINE    Macros for its own files; PUBLIC ones are for its users too. OPTIONS go to the compiler.
#   FOR       The targets that need it; all by default.
#
# A function configure_NAME(source generated), where there is one, writes the headers that its own build would.
function(library name)
  cmake_parse_arguments(PARSE_ARGV 1 row "UNPATCHED" "SOURCE;PACKAGE;EXCEPT"
                        "FILES;INCLUDE;LICENCE;HEADERS;OWN;USES;DEFINE;PUBLIC;OPTIONS;FOR")
  if(row_FOR AND NOT OROGEN_TARGET IN_LIST row_FOR)
    return()
  endif()
  set(source ${OROGEN_SOURCES}/${row_SOURCE})
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/${name})
  file(MAKE_DIRECTORY ${generated})

  set(licences /usr/share/doc/${row_PACKAGE}/copyright)
  if(row_SOURCE)
    execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/fetch ${OROGEN_SOURCES} ${row_SOURCE} ${row_UNPATCHED}
                    COMMAND_ERROR_IS_FATAL ANY)
    list(TRANSFORM row_LICENCE PREPEND ${source}/ OUTPUT_VARIABLE licences)
  endif()
  execute_process(COMMAND ${CMAKE_COMMAND} -E cat ${licences} OUTPUT_FILE ${OROGEN_LICENCES}/${name}.txt
                  COMMAND_ERROR_IS_FATAL ANY)

  foreach(header IN LISTS row_HEADERS)
    file(COPY /usr/include/${header} DESTINATION ${generated})
  endforeach()
  foreach(file IN LISTS row_OWN)
    file(COPY ${CMAKE_CURRENT_LIST_DIR}/own/${file} DESTINATION ${generated})
  endforeach()
  if(COMMAND configure_${name})
    cmake_language(CALL configure_${name} ${source} ${generated})
  endif()

  list(TRANSFORM row_FILES PREPEND ${source}/)
  file(GLOB files RELATIVE ${OROGEN_SOURCES} ${row_FILES} ${generated}/*.c ${generated}/*.cpp)
  if(row_EXCEPT)
    list(FILTER files EXCLUDE REGEX "^${row_SOURCE}.*(${row_EXCEPT})")
  endif()
  list(TRANSFORM files PREPEND ${OROGEN_SOURCES}/)
  list(TRANSFORM row_INCLUDE PREPEND ${source}/)
  list(TRANSFORM row_USES PREPEND lib::)

  set(target lib_${name})
  set(scope INTERFACE)
  if(files)
    set(scope PUBLIC)
    add_library(${target} STATIC ${files})
    target_compile_definitions(${target} PRIVATE ${row_DEFINE})
    target_compile_options(${target} PRIVATE ${row_OPTIONS})
  else()
    add_library(${target} INTERFACE)
  endif()
  target_include_directories(${target} SYSTEM ${scope} ${generated} ${row_INCLUDE})
  target_compile_definitions(${target} ${scope} ${row_PUBLIC})
  target_link_libraries(${target} ${scope} ${row_USES})
  add_library(lib::${name} ALIAS ${target})
endfunction()
