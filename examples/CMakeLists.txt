# Builds against an installed Orogen:
#   cmake -S examples -B build-examples -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build-examples
# With -DOROGEN_GIT_URL=URL, the library is fetched and built instead.
cmake_minimum_required(VERSION 3.25)
project(orogen_examples LANGUAGES CXX)

if(OROGEN_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(orogen GIT_REPOSITORY ${OROGEN_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(orogen)
elseif(NOT TARGET orogen::orogen)
  find_package(orogen 0.1 REQUIRED)
endif()

foreach(name probe reshape edit render shader)
  add_executable(example_${name} ${name}.cpp)
  target_link_libraries(example_${name} PRIVATE orogen::orogen)
endforeach()
