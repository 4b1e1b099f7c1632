# throng_test_protos: every .proto under test/, which a test includes as "NAME.pb.h".

file(GLOB_RECURSE protos CONFIGURE_DEPENDS *.proto)
set(output_dir "${CMAKE_CURRENT_BINARY_DIR}/protos")
file(MAKE_DIRECTORY "${output_dir}")

set(generated "")
foreach(proto IN LISTS protos)
  cmake_path(GET proto STEM LAST_ONLY name)
  cmake_path(GET proto PARENT_PATH folder)
  set(outputs "${output_dir}/${name}.pb.cc" "${output_dir}/${name}.pb.h")
  add_custom_command(OUTPUT ${outputs} DEPENDS "${proto}" VERBATIM
    COMMAND protobuf::protoc "--cpp_out=${output_dir}" "--proto_path=${folder}" "${proto}")
  list(APPEND generated ${outputs})
endforeach()

if(generated)
  add_library(throng_test_protos STATIC ${generated})
  target_compile_options(throng_test_protos PRIVATE -O0)
  # The core passes on the language standard and the sanitizers, and the system include keeps our
  # warnings out of generated code.
  target_link_libraries(throng_test_protos PUBLIC throng::core protobuf::libprotobuf)
  target_include_directories(throng_test_protos SYSTEM PUBLIC "${output_dir}")
else()
  add_library(throng_test_protos INTERFACE)
endif()
add_custom_target(throng_test_headers DEPENDS ${generated})
add_dependencies(throng_test_protos throng_test_headers)
