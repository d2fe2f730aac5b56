# The same libraries and those of the tests, built as static ones from the Debian source packages in UNDERFOOT_SOURCES.
# Debian's own builds are shared only, or not position-independent, and none is for Windows or macOS.
enable_language(C)

# `name` is what the system's package calls the target. Paths are in the source package's folder.
function(library_from_sources name package)
  cmake_parse_arguments(PARSE_ARGV 2 given "" "" "HEADERS;SOURCES;EXCEPT;LINKS;DEFINES")
  string(MAKE_C_IDENTIFIER "static_${name}" target)
  list(TRANSFORM given_HEADERS PREPEND ${UNDERFOOT_SOURCES}/${package}/)
  list(TRANSFORM given_SOURCES PREPEND ${UNDERFOOT_SOURCES}/${package}/)
  if(given_SOURCES)
    file(GLOB sources ${given_SOURCES})
    if(given_EXCEPT)
      list(FILTER sources EXCLUDE REGEX "(${given_EXCEPT})[^/]*$")
    endif()
    add_library(${target} STATIC EXCLUDE_FROM_ALL ${sources})
    target_include_directories(${target} SYSTEM PUBLIC ${given_HEADERS} PRIVATE ${UNDERFOOT_SOURCES}/${package})
    target_link_libraries(${target} PUBLIC ${given_LINKS})
    target_compile_definitions(${target} PRIVATE NDEBUG ${given_DEFINES})
    target_compile_options(${target} PRIVATE ${foreign} ${unfused})
  else()
    add_library(${target} INTERFACE)
    target_include_directories(${target} SYSTEM INTERFACE ${given_HEADERS})
  endif()
  add_library(${name} ALIAS ${target})
endfunction()

library_from_sources(glm::glm glm HEADERS .)
library_from_sources(nlohmann_json::nlohmann_json nlohmann-json3 HEADERS include)
library_from_sources(FastFloat::fast_float fast-float HEADERS include)
library_from_sources(CLI11::CLI11 cli11 HEADERS include)
library_from_sources(fmt::fmt fmtlib HEADERS include SOURCES src/format.cc)
library_from_sources(hwy::hwy highway HEADERS . SOURCES hwy/aligned_allocator.cc hwy/per_target.cc hwy/targets.cc)
library_from_sources(meshoptimizer::meshoptimizer meshoptimizer HEADERS src SOURCES src/*.cpp)
# Unless fdopen is a macro, this version of zlib takes macOS for the classic Mac OS, which had none.
library_from_sources(ZLIB::ZLIB zlib HEADERS . DEFINES fdopen=fdopen
  SOURCES adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c uncompr.c zutil.c)
library_from_sources(tinyexr::tinyexr tinyexr HEADERS . SOURCES tinyexr.cc LINKS ZLIB::ZLIB)
library_from_sources(PkgConfig::re2 re2 HEADERS . SOURCES re2/*.cc util/rune.cc util/strutil.cc LINKS Threads::Threads)

set(configured ${CMAKE_CURRENT_BINARY_DIR}/configured)
library_from_sources(PkgConfig::draco draco HEADERS src EXCEPT "_test|encoder|encode\\.|symbol_encoding|kd_tree|cycle_timer"
  SOURCES src/draco/attributes/*.cc src/draco/compression/*.cc src/draco/compression/*/*.cc src/draco/core/*.cc
          src/draco/mesh/*.cc src/draco/metadata/*.cc src/draco/point_cloud/*.cc)
# What glTF's extension allows.
file(CONFIGURE OUTPUT ${configured}/draco/draco_features.h CONTENT "#define DRACO_MESH_COMPRESSION_SUPPORTED
#define DRACO_NORMAL_ENCODING_SUPPORTED\n#define DRACO_STANDARD_EDGEBREAKER_SUPPORTED\n")
target_include_directories(static_PkgConfig__draco SYSTEM PUBLIC ${configured})

library_from_sources(MbedTLS::mbedcrypto mbedtls HEADERS include DEFINES "MBEDTLS_CONFIG_FILE=<mbedtls_features.h>"
  SOURCES library/base64.c library/constant_time.c library/md.c library/sha256.c library/platform_util.c)
file(CONFIGURE OUTPUT ${configured}/mbedtls_features.h CONTENT "#define MBEDTLS_BASE64_C\n#define MBEDTLS_MD_C
#define MBEDTLS_SHA256_C\n")
target_include_directories(static_MbedTLS__mbedcrypto PRIVATE ${configured})

library_from_sources(zstd::zstd libzstd HEADERS lib SOURCES lib/common/*.c lib/compress/*.c lib/decompress/*.c
  DEFINES ZSTD_DISABLE_ASM ZSTDLIB_VISIBLE= ZSTDERRORLIB_VISIBLE=)
library_from_sources(PkgConfig::tiff tiff HEADERS libtiff SOURCES libtiff/tif_*.c EXCEPT "tif_win32"
  LINKS ZLIB::ZLIB zstd::zstd)
block()
  foreach(feature HAVE_ASSERT_H HAVE_FCNTL_H HAVE_IEEEFP HAVE_SYS_TYPES_H LZW_SUPPORT PACKBITS_SUPPORT
                  STRIPCHOP_DEFAULT ZIP_SUPPORT ZSTD_SUPPORT)
    set(${feature} ON)
  endforeach()
  foreach(bits 8 16 32 64)
    set(TIFF_INT${bits}_T int${bits}_t)
    set(TIFF_UINT${bits}_T uint${bits}_t)
  endforeach()
  set(HAVE_IO_H ${WIN32})
  set(HAVE_UNISTD_H ${UNIX})
  set(TIFF_SSIZE_T int64_t)
  set(SIZEOF_SIZE_T 8)
  set(HOST_FILLORDER FILLORDER_LSB2MSB)
  set(HOST_BIG_ENDIAN 0)
  set(STRIP_SIZE_DEFAULT 8192)
  set(TIFF_MAX_DIR_COUNT 1048576)
  foreach(header tif_config tiffconf)
    configure_file(${UNDERFOOT_SOURCES}/tiff/libtiff/${header}.h.cmake.in ${configured}/${header}.h)
  endforeach()
endblock()
target_include_directories(static_PkgConfig__tiff SYSTEM PUBLIC ${configured})

set(stb_headers stb_dxt.h stb_image.h stb_image_resize.h stb_image_write.h)
library_from_sources(PkgConfig::stb libstb HEADERS . SOURCES ${stb_headers}
  DEFINES STB_DXT_IMPLEMENTATION STB_IMAGE_IMPLEMENTATION STB_IMAGE_RESIZE_IMPLEMENTATION STB_IMAGE_WRITE_IMPLEMENTATION)
list(TRANSFORM stb_headers PREPEND ${UNDERFOOT_SOURCES}/libstb/)
set_source_files_properties(${stb_headers} PROPERTIES LANGUAGE C COMPILE_OPTIONS "$<IF:$<BOOL:${MSVC}>,/FI,-include>string.h")
library_from_sources(TinyGLTF::TinyGLTF tinygltf HEADERS . SOURCES tiny_gltf.cpp
  LINKS nlohmann_json::nlohmann_json PkgConfig::stb)

library_from_sources(GTest::gmock googletest HEADERS googletest/include googlemock/include googletest googlemock
  SOURCES googletest/src/gtest-all.cc googlemock/src/gmock-all.cc LINKS Threads::Threads)
library_from_sources(GTest::gtest_main googletest SOURCES googletest/src/gtest_main.cc LINKS GTest::gmock)
library_from_sources(rapidcheck rapidcheck HEADERS include SOURCES src/*.cpp src/*/*.cpp src/gen/detail/*.cpp)
