# orogen-bench measures the product beside its peers; see harness.h. The peers are needed only here.
find_package(benchmark REQUIRED)
find_package(meshoptimizer REQUIRED)
pkg_check_modules(muparser REQUIRED IMPORTED_TARGET muparser)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(orogen-bench EXCLUDE_FROM_ALL ${sources})
target_include_directories(orogen-bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(orogen-bench PRIVATE orogen_editor benchmark::benchmark meshoptimizer::meshoptimizer
                      PkgConfig::muparser)

# A peer written in C++ is compiled alone, with the flags that its name gives.
list(FILTER sources INCLUDE REGEX "_(o2|fast_math)\\.cpp$")
set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "-O2;-fmath-errno")
list(FILTER sources INCLUDE REGEX "_fast_math\\.cpp$")
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "-O3;-march=native;-ffast-math;-ffp-contract=fast")

# ioquake3 loads this in the q3 benchmark.
add_library(orogen_q3_client MODULE EXCLUDE_FROM_ALL q3_client/client.cpp)
set_target_properties(orogen_q3_client PROPERTIES PREFIX "" OUTPUT_NAME cgame${CMAKE_SYSTEM_PROCESSOR}
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/q3_client)
add_dependencies(orogen-bench orogen_q3_client)
