# The same libraries and those of the tests, built as static ones from the Debian source packages in UNDERFOOT_SOURCES.
# Debian's own builds are shared only, or not position-independent, and none is for Windows.
enable_language(C)

# `name` is what the system's package calls the target. Paths are in the source package's folder.
function(library_from_sources name package)
  cmake_parse_arguments(PARSE_ARGV 2 given "" "" "HEADERS;SOURCES;LINKS;DEFINES")
  string(MAKE_C_IDENTIFIER "static_${name}" target)
  list(TRANSFORM given_HEADERS PREPEND ${UNDERFOOT_SOURCES}/${package}/)
  list(TRANSFORM given_SOURCES PREPEND ${UNDERFOOT_SOURCES}/${package}/)
  if(given_SOURCES)
    file(GLOB sources ${given_SOURCES})
    add_library(${target} STATIC EXCLUDE_FROM_ALL ${sources})
    target_include_directories(${target} SYSTEM PUBLIC ${given_HEADERS} PRIVATE ${UNDERFOOT_SOURCES}/${package})
    target_link_libraries(${target} PUBLIC ${given_LINKS})
    target_compile_definitions(${target} PRIVATE NDEBUG ${given_DEFINES})
    # Their warnings and their undefined behaviour are their own. Debian builds stb with -fwrapv.
    target_compile_options(${target} PRIVATE -w -fwrapv -ffp-contract=off -fno-sanitize=undefined,float-cast-overflow)
  else()
    add_library(${target} INTERFACE)
    target_include_directories(${target} SYSTEM INTERFACE ${given_HEADERS})
  endif()
  add_library(${name} ALIAS ${target})
endfunction()

library_from_sources(glm::glm glm HEADERS .)
library_from_sources(nlohmann_json::nlohmann_json nlohmann-json3 HEADERS include)
library_from_sources(CLI11::CLI11 cli11 HEADERS include)
library_from_sources(fmt::fmt fmtlib HEADERS include SOURCES src/format.cc)
library_from_sources(hwy::hwy highway HEADERS . SOURCES hwy/aligned_allocator.cc hwy/per_target.cc hwy/targets.cc)
library_from_sources(meshoptimizer::meshoptimizer meshoptimizer HEADERS src SOURCES src/*.cpp)
library_from_sources(ZLIB::ZLIB zlib HEADERS .
  SOURCES adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c uncompr.c zutil.c)
library_from_sources(tinyexr::tinyexr tinyexr HEADERS . SOURCES tinyexr.cc LINKS ZLIB::ZLIB)
library_from_sources(MbedTLS::mbedcrypto mbedtls HEADERS include
  SOURCES library/md.c library/md5.c library/ripemd160.c library/sha*.c library/platform_util.c)
library_from_sources(PkgConfig::re2 re2 HEADERS . SOURCES re2/*.cc util/rune.cc util/strutil.cc LINKS Threads::Threads)

set(stb_headers stb_dxt.h stb_image.h stb_image_resize.h stb_image_write.h)
library_from_sources(PkgConfig::stb libstb HEADERS . SOURCES ${stb_headers}
  DEFINES STB_DXT_IMPLEMENTATION STB_IMAGE_IMPLEMENTATION STB_IMAGE_RESIZE_IMPLEMENTATION STB_IMAGE_WRITE_IMPLEMENTATION)
list(TRANSFORM stb_headers PREPEND ${UNDERFOOT_SOURCES}/libstb/)
set_source_files_properties(${stb_headers} PROPERTIES LANGUAGE C COMPILE_OPTIONS "-include;string.h")
library_from_sources(TinyGLTF::TinyGLTF tinygltf HEADERS . SOURCES tiny_gltf.cpp
  LINKS nlohmann_json::nlohmann_json PkgConfig::stb)

library_from_sources(GTest::gmock googletest HEADERS googletest/include googlemock/include googletest googlemock
  SOURCES googletest/src/gtest-all.cc googlemock/src/gmock-all.cc LINKS Threads::Threads)
library_from_sources(GTest::gtest_main googletest SOURCES googletest/src/gtest_main.cc LINKS GTest::gmock)
library_from_sources(rapidcheck rapidcheck HEADERS include SOURCES src/*.cpp src/*/*.cpp src/gen/detail/*.cpp)
