# How Throng behaves inside another project's build. What is set here stays in Throng's folder.

throng_warn_without_build_type()
throng_lacks_build_type(lacks_build_type)
if(lacks_build_type)
  string(APPEND CMAKE_CXX_FLAGS " ${CMAKE_CXX_FLAGS_RELEASE}")
endif()

# The parent's warnings are not for our sources, nor are ours of use to it.
if(NOT THRONG_WERROR)
  add_compile_options(-w)
endif()

# Only the libraries that the parent links are built.
if(NOT THRONG_INSTALL AND NOT THRONG_BUILD_EXAMPLES AND NOT THRONG_BUILD_TESTS)
  set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL TRUE)
endif()
