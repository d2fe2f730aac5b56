# What `cmake --install` gives: the command, and a package for find_package(underfoot).
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/underfoot)
set_target_properties(underfoot_core PROPERTIES EXPORT_NAME underfoot)
install(TARGETS underfoot)
install(TARGETS underfoot_core EXPORT underfoot-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/underfoot TYPE INCLUDE)
install(EXPORT underfoot-targets NAMESPACE underfoot:: DESTINATION ${package_folder})
write_basic_package_version_file(underfoot-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/underfoot-config.cmake cmake/system_libraries.cmake
        ${CMAKE_CURRENT_BINARY_DIR}/underfoot-config-version.cmake DESTINATION ${package_folder})
