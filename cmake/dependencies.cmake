# Each library is a target lib::NAME. A cross build compiles them from source; any other takes the system's, for which
# scripts/packages names the Debian packages.
find_package(Threads REQUIRED)
find_path(OROGEN_FONTS DejaVuSans.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH
          PATHS /usr/share/fonts /usr/local/share/fonts PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF)

function(name_library name)
  add_library(lib::${name} INTERFACE IMPORTED)
  target_link_libraries(lib::${name} INTERFACE ${ARGN})
endfunction()

if(CMAKE_CROSSCOMPILING)
  add_subdirectory(packaging/libraries libraries EXCLUDE_FROM_ALL)
  name_library(sleef) # Its source is not to be had, so formulas use the system's functions.
  if(EMSCRIPTEN)
    name_library(epoxy)
  endif()
  return()
endif()

foreach(package PkgConfig fmt glm nlohmann_json hwy TIFF BZip2 CLI11)
  find_package(${package} REQUIRED)
endforeach()
find_package(OpenEXR 3.1 REQUIRED)
name_library(fmt fmt::fmt)
name_library(glm glm::glm)
name_library(json nlohmann_json::nlohmann_json)
name_library(hwy hwy::hwy)
name_library(tiff TIFF::TIFF)
name_library(bzip2 BZip2::BZip2)
name_library(cli11 CLI11::CLI11)
name_library(exr OpenEXR::OpenEXRCore) # Only its C core: the C++ library would slow every start.

function(name_pkg_config_library name)
  pkg_check_modules(${name} REQUIRED IMPORTED_TARGET ${ARGN})
  name_library(${name} PkgConfig::${name})
endfunction()
name_pkg_config_library(zip libzip)
name_pkg_config_library(deflate libdeflate)
name_pkg_config_library(jpeg libturbojpeg libjpeg)
name_pkg_config_library(webp libwebp)
foreach(name spng stb sleef epoxy)
  name_pkg_config_library(${name} ${name})
endforeach()
target_compile_definitions(lib::sleef INTERFACE OROGEN_SLEEF)

# These ship no usable package file.
foreach(name storm squish tinygltf)
  find_library(OROGEN_${name}_LIBRARY ${name} REQUIRED)
  name_library(${name} ${OROGEN_${name}_LIBRARY})
endforeach()
# As packaging/libraries builds it, since the Python wheel links these same objects with that copy.
target_compile_definitions(lib::tinygltf INTERFACE TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)

if(OROGEN_VIEWER)
  find_package(SDL2 REQUIRED)
  name_library(sdl SDL2::SDL2)
  name_pkg_config_library(imgui imgui)
endif()
