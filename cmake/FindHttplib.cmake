include("${CMAKE_CURRENT_LIST_DIR}/find_by_pkg_config.cmake")
throng_find_by_pkg_config(Httplib cpp-httplib Httplib::httplib)
