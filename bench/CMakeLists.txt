# The yardsticks share none of Throng's options. bench/run builds them when it needs them.

add_executable(loops yardsticks/loops.cpp)
add_executable(ring_caf yardsticks/ring_caf.cpp)
target_link_libraries(ring_caf PRIVATE CAF::core)
throng_enable_warnings(ring_caf)
add_executable(remote_caf yardsticks/remote_caf.cpp)
target_link_libraries(remote_caf PRIVATE CAF::core CAF::io CAF::openssl)
throng_enable_warnings(remote_caf)

add_executable(trail_loop yardsticks/trail_loop.cpp)
throng_enable_warnings(trail_loop)

foreach(yardstick loops trail_loop ring_caf remote_caf)
  target_compile_features(${yardstick} PRIVATE cxx_std_20)
  target_compile_options(${yardstick} PRIVATE -O3)
endforeach()

foreach(model trail mail_pile churn)
  add_executable(${model} ${model}.cpp)
  target_link_libraries(${model} PRIVATE throng::throng)
  throng_enable_warnings(${model})
endforeach()

add_executable(edge_list edge_list.cpp)
target_link_libraries(edge_list PRIVATE throng::io fmt::fmt)
throng_enable_warnings(edge_list)

if(TARGET throng_examples)
  throng_glob_sources(sources features)
  list(REMOVE_ITEM sources features/main.cpp)
  throng_add_models(feature_models STATIC ${sources})
  add_executable(features_runner features/main.cpp)
  target_link_libraries(features_runner PRIVATE feature_models)
  throng_enable_warnings(features_runner)

  add_executable(repeat repeat.cpp)
  target_link_libraries(repeat PRIVATE throng_examples feature_models)
  throng_enable_warnings(repeat)
endif()

add_executable(read_netcdf yardsticks/read_netcdf.cpp)
target_link_libraries(read_netcdf PRIVATE NetCDF::headers "${NetCDF_LIBRARY}")
target_compile_features(read_netcdf PRIVATE cxx_std_20)
throng_enable_warnings(read_netcdf)
