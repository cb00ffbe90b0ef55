# orogen._native. It keeps to Python's limited API, so the headers of any version from 3.10 on will do.
set(OROGEN_PYTHON_HEADERS "" CACHE PATH "The folder of Python.h; by default the system's")
set(OROGEN_PYTHON_LIBRARY "" CACHE FILEPATH "For Windows, python3.lib")
set(headers ${OROGEN_PYTHON_HEADERS})
if(NOT headers)
  find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
  set(headers ${Python3_INCLUDE_DIRS})
endif()

# An archive of its own, since packaging/python/package links it again, with static libraries.
file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
add_library(orogen_python STATIC EXCLUDE_FROM_ALL ${sources})
target_include_directories(orogen_python SYSTEM PRIVATE ${headers})
target_link_libraries(orogen_python PRIVATE orogen_api)
set_target_properties(orogen_python PROPERTIES CXX_VISIBILITY_PRESET hidden)

add_library(orogen_python_module MODULE EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cpp)
target_link_libraries(orogen_python_module PRIVATE orogen_python)
target_link_options(orogen_python_module PRIVATE -s LINKER:--undefined=PyInit__native)
set_target_properties(orogen_python_module PROPERTIES PREFIX "" OUTPUT_NAME _native
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/module)
if(WIN32)
  target_compile_definitions(orogen_python PRIVATE MS_WIN64) # Python's headers set it only for Microsoft's compiler.
  target_link_libraries(orogen_python PRIVATE ${OROGEN_PYTHON_LIBRARY})
  set_target_properties(orogen_python_module PROPERTIES SUFFIX .pyd)
else()
  target_link_options(orogen_python_module PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/native/exports.map)
  set_target_properties(orogen_python_module PROPERTIES SUFFIX .abi3.so)
endif()
