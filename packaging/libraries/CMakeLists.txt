# Static libraries from source, for the packages that need nothing installed. A cross build of Orogen includes this
# folder; it also builds alone.
cmake_minimum_required(VERSION 3.25)
project(orogen_libraries VERSION 1.0.0 LANGUAGES C CXX)

set(OROGEN_SOURCES "" CACHE PATH "Where the libraries' sources are kept between builds")
if(NOT OROGEN_SOURCES)
  message(FATAL_ERROR "Set OROGEN_SOURCES, or use scripts/package")
endif()
set(OROGEN_LICENCES ${CMAKE_BINARY_DIR}/licences)
file(MAKE_DIRECTORY ${OROGEN_LICENCES})

if(EMSCRIPTEN)
  set(OROGEN_TARGET web)
elseif(WIN32)
  set(OROGEN_TARGET windows)
else()
  set(OROGEN_TARGET linux)
endif()

set(CMAKE_UNITY_BUILD OFF)
if(NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-w;-ffp-contract=off>")

include(library.cmake)
include(configure.cmake)
include(table.cmake)

if(WIN32)
  target_link_libraries(lib_imgui PUBLIC lib::sdl)
  target_link_libraries(lib_epoxy PUBLIC gdi32 opengl32)
  target_link_libraries(lib_sdl PUBLIC gdi32 imm32 ole32 oleaut32 setupapi shell32 uuid version winmm)
elseif(EMSCRIPTEN)
  target_compile_definitions(lib_imgui PUBLIC IMGUI_IMPL_OPENGL_ES3)
  # Highway has no vectors of doubles there.
  target_compile_definitions(lib_hwy PUBLIC HWY_COMPILE_ONLY_SCALAR)
else()
  target_link_libraries(lib_epoxy PUBLIC ${CMAKE_DL_LIBS})
endif()
