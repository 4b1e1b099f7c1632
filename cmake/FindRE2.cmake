include("${CMAKE_CURRENT_LIST_DIR}/find_by_pkg_config.cmake")
throng_find_by_pkg_config(RE2 re2 RE2::RE2)
