# A user's project, built against the installed package.
cmake_minimum_required(VERSION 3.22)
project(model LANGUAGES CXX)

find_package(throng 0.1 REQUIRED)

add_executable(model model.cpp)
target_link_libraries(model PRIVATE throng::throng)
