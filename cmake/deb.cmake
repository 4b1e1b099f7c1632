# The Debian package, which scripts/package makes with CPack from the install rules.

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Throng maintainers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Libraries and headers for agent-based models in C++, a starter project, and
the program throng, which runs the bundled models.")

# The libraries are static, so a model's build needs what Throng's own does.
file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/debian-packages.txt" packages)
list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
# This adds the versions that the runner was linked with, so a release with others refuses it.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

include(CPack)
