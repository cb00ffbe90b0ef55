# Every library that a package carries, for all targets. library.cmake explains the columns. The versions are Debian's,
# so that each package reads and writes what the Linux build does.

library(fmt SOURCE fmtlib FILES src/format.cc INCLUDE include LICENCE LICENSE.rst)
library(glm PACKAGE libglm-dev HEADERS glm)
library(json PACKAGE nlohmann-json3-dev HEADERS nlohmann)
library(fast_float PACKAGE libfast-float-dev HEADERS fast_float FOR web)
library(cli11 PACKAGE libcli11-dev HEADERS CLI FOR windows)
library(fonts PACKAGE fonts-dejavu-core)
library(hwy SOURCE highway FILES hwy/targets.cc hwy/per_target.cc hwy/aligned_allocator.cc INCLUDE . LICENCE LICENSE
        PUBLIC HWY_STATIC_DEFINE)

library(zlib SOURCE zlib FILES *.c EXCEPT "/gz" INCLUDE . LICENCE LICENSE)
library(deflate SOURCE libdeflate FILES lib/*.c lib/x86/*.c INCLUDE . LICENCE COPYING)
library(bzip2 SOURCE bzip2 FILES blocksort.c bzlib.c compress.c crctable.c decompress.c huffman.c randtable.c
        INCLUDE . LICENCE LICENSE)
library(zip SOURCE libzip FILES lib/*.c EXCEPT "crypto|aes|_xz|_uwp|${zip_foreign_files}" INCLUDE lib LICENCE LICENSE
        USES zlib bzip2 OPTIONS -Wno-error=incompatible-pointer-types)
library(storm SOURCE stormlib INCLUDE src LICENCE LICENSE USES zlib bzip2 DEFINE __SYS_ZLIB __SYS_BZLIB _7ZIP_ST
        FILES src/SCompression.cpp src/adpcm/adpcm.cpp src/huffman/huff.cpp src/sparse/sparse.cpp src/pklib/*.c
              src/lzma/C/LzFind.c src/lzma/C/Lzma*.c OWN storm_errors.cpp)

library(spng SOURCE libspng FILES spng/spng.c INCLUDE spng LICENCE LICENSE USES zlib PUBLIC SPNG_STATIC)
library(jpeg SOURCE libjpeg-turbo INCLUDE . LICENCE LICENSE.md README.ijg
        FILES j*.c turbojpeg.c transupp.c rdbmp.c rdppm.c wrbmp.c wrppm.c ${jpeg_simd_files}
        EXCEPT "ext|565|stdhuff|jpegtran|jcstest|${jpeg_foreign_files}" DEFINE BMP_SUPPORTED PPM_SUPPORTED)
library(webp SOURCE libwebp FILES src/dec/*.c src/dsp/*.c src/utils/*.c EXCEPT "enc|cost|ssim|mips|msa|neon"
        INCLUDE src . LICENCE COPYING PATENTS)
library(squish SOURCE libsquish FILES *.cpp INCLUDE . LICENCE LICENSE.txt)
library(stb PACKAGE libstb-dev HEADERS stb/stb_image.h stb/stb_truetype.h OWN stb_image.c stb_truetype.c)
library(tiff SOURCE tiff FILES libtiff/tif_*.c EXCEPT "${tiff_foreign_files}" INCLUDE libtiff LICENCE LICENSE.md
        USES zlib deflate jpeg)
library(exr SOURCE openexr FILES src/lib/OpenEXRCore/*.c INCLUDE src/lib/OpenEXRCore LICENCE LICENSE.md USES zlib
        HEADERS OpenEXR/OpenEXRConfig.h OpenEXR/IlmThreadConfig.h OWN ImathConfig.h)
library(tinygltf PACKAGE libtinygltf-dev HEADERS tiny_gltf.h OWN tinygltf.cpp USES json OPTIONS -O1
        PUBLIC TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)

# Debian's changes to epoxy cannot be fetched, and touch no code.
library(epoxy SOURCE libepoxy UNPATCHED FILES src/dispatch_common.c ${epoxy_system_files} INCLUDE include src
        LICENCE COPYING PUBLIC EPOXY_PUBLIC=extern OPTIONS -O0 FOR linux windows)
library(sdl SOURCE libsdl2 INCLUDE include LICENCE LICENSE.txt OWN SDL_config.h FOR windows
        DEFINE SDL_USE_BUILTIN_OPENGL_DEFINITIONS PUBLIC SDL_MAIN_HANDLED
        FILES src/*.c src/atomic/*.c src/audio/*.c src/cpuinfo/*.c src/dynapi/*.c src/events/*.c src/file/*.c
              src/haptic/*.c src/hidapi/*.c src/joystick/*.c src/libm/*.c src/locale/*.c src/misc/*.c src/power/*.c
              src/render/*.c src/render/software/*.c src/render/direct3d*/SDL_render_*.c src/sensor/*.c src/stdlib/*.c
              src/thread/*.c src/timer/*.c src/video/*.c src/video/yuv2rgb/*.c src/thread/generic/SDL_syscond.c
              src/*/dummy/*.c src/*/windows/*.c
        EXCEPT "(joystick|haptic|sensor|hidapi)/windows|(filesystem|loadso|locale|misc|timer)/dummy")
library(sdl SOURCE libsdl2 INCLUDE include LICENCE LICENSE.txt FOR web) # Only its names for events and keys.
library(imgui SOURCE imgui INCLUDE . LICENCE LICENSE.txt FOR windows web
        FILES imgui*.cpp backends/imgui_impl_opengl3.cpp ${imgui_system_files} EXCEPT demo)
