# Compiles for ZIG_TARGET with Zig's Clang and libc++, which bring macOS's C headers. `zig` must be on the PATH.
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ZIG_TARGET)
set(CMAKE_C_COMPILER zig cc -target ${ZIG_TARGET})
set(CMAKE_CXX_COMPILER zig c++ -target ${ZIG_TARGET})
set(CMAKE_AR llvm-ar-19 CACHE STRING "")
set(CMAKE_RANLIB llvm-ranlib-19 CACHE STRING "")
# Zig's Clang refuses the AVX-512 of this version of Highway.
set(CMAKE_CXX_FLAGS_INIT "-g0 -DHWY_DISABLED_TARGETS=\"(HWY_AVX3|HWY_AVX3_DL)\"")
set(CMAKE_C_FLAGS_INIT -g0)
if(ZIG_TARGET MATCHES "^(.*)-macos")
  set(CMAKE_SYSTEM_NAME Darwin)
  set(CMAKE_SYSTEM_PROCESSOR ${CMAKE_MATCH_1})
  set(CMAKE_INSTALL_NAME_TOOL llvm-install-name-tool-19)
endif()
