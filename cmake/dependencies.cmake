# Every library comes from the system; scripts/packages names the Debian packages.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(TBB REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(hwy REQUIRED)
find_package(TIFF REQUIRED)
find_package(BZip2 REQUIRED)
find_package(CLI11 REQUIRED)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp)
# Only its C core is linked: the C++ library would slow every start.
find_package(OpenEXR 3.1 REQUIRED)
foreach(name spng stb sleef epoxy)
  pkg_check_modules(${name} REQUIRED IMPORTED_TARGET ${name})
endforeach()

# These ship no usable package file.
foreach(name storm squish tinygltf jpeg)
  find_library(OROGEN_${name}_LIBRARY ${name} REQUIRED)
  add_library(${name} INTERFACE IMPORTED)
  target_link_libraries(${name} INTERFACE ${OROGEN_${name}_LIBRARY})
endforeach()

if(OROGEN_VIEWER)
  find_package(SDL2 REQUIRED)
  pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
endif()

find_path(OROGEN_FONTS DejaVuSans.ttf REQUIRED
          PATHS /usr/share/fonts /usr/local/share/fonts PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF)
